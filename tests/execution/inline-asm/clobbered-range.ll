; A clobber may name more registers than any operand can.
; LAUNCH: --global 2 i32[2]
; EXPECT: 0=0,1
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call void asm sideeffect "v_mov_b32 v0, 3\0Av_mov_b32 v39, 3\0As_mov_b64 s[4:5], 0", "~{v[0:39]},~{SGPR4_SGPR5},~{memory}"()
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %id, ptr addrspace(1) %at
  ret void
}
