; An i1 that inline assembly gives in SGPRs is a lane mask, so a branch on it diverges.
; CPUS: tahiti hawaii fiji gfx900 gfx90a gfx942
; LAUNCH: --global 4 i32[4]
; EXPECT: 0=1,0,1,0

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is_even = call i1 asm "s_mov_b64 $0, 5", "=s"()
  br i1 %is_even, label %even, label %end

even:
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 1, ptr addrspace(1) %to
  br label %end

end:
  ret void
}
