; Lanes that a statement has switched off between two `if`s stay off after the second.
; CPUS: tahiti gfx900 gfx942
; LAUNCH: --global 4 i32[4]
; EXPECT: 0=7,7,0,0
define amdgpu_kernel void @k(ptr addrspace(1) %o) {
e:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %o, i32 %t
  %c = icmp eq i32 %t, 0
  br i1 %c, label %a, label %j
a:
  store volatile i32 1, ptr addrspace(1) %p
  br label %j
j:
  call void asm sideeffect "s_and_b64 exec, exec, 3", "~{exec},~{scc}"()
  %d = icmp eq i32 %t, 1
  br i1 %d, label %b, label %z
b:
  store volatile i32 2, ptr addrspace(1) %p
  br label %z
z:
  store volatile i32 7, ptr addrspace(1) %p
  ret void
}
