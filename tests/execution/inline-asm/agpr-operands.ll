; Operands in AGPRs: free, tied and fixed. The free ones stay clear of the clobbered a0.
; CPUS: gfx908 gfx90a gfx942
; LAUNCH: --global 4 i32[4]
; EXPECT: 0=7,9,11,13

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %copy = call i32 asm "v_accvgpr_write_b32 a0, 0\0As_nop 4\0Av_accvgpr_read_b32 $0, $1", "=v,a,~{a0}"(i32 %id)
  %kept = call i32 asm "", "=a,0"(i32 %id)
  %seven = call i32 asm "v_accvgpr_write_b32 a3, 7", "={a3}"()
  %double = add i32 %copy, %kept
  %sum = add i32 %double, %seven
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %at
  ret void
}
