; Values just above a tie, which a first rounding to nearest would put on the tie.
;
; LAUNCH: --kernel integers b16[2] i64[]:0x4040000000000001 i64[]:0x1010001
; EXPECT: 0=0x5e81,0x4b81
; LAUNCH: --kernel fma b16[1] b16[]:0x3f83 b16[]:0x0001
; EXPECT: 0=0x3fc5

define amdgpu_kernel void @integers(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i64, ptr addrspace(1) %xs, i32 %id
  %x = load i64, ptr addrspace(1) %x.at
  %y.at = getelementptr i64, ptr addrspace(1) %ys, i32 %id
  %y = load i64, ptr addrspace(1) %y.at
  %low = trunc i64 %y to i32
  %wide = uitofp i64 %x to bfloat
  %wide.at = getelementptr [2 x bfloat], ptr addrspace(1) %out, i32 %id, i32 0
  store bfloat %wide, ptr addrspace(1) %wide.at
  %narrow = sitofp i32 %low to bfloat
  %narrow.at = getelementptr [2 x bfloat], ptr addrspace(1) %out, i32 %id, i32 1
  store bfloat %narrow, ptr addrspace(1) %narrow.at
  ret void
}

define amdgpu_kernel void @fma(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr bfloat, ptr addrspace(1) %xs, i32 %id
  %x = load bfloat, ptr addrspace(1) %x.at
  %y.at = getelementptr bfloat, ptr addrspace(1) %ys, i32 %id
  %y = load bfloat, ptr addrspace(1) %y.at
  %sum = call bfloat @llvm.fma.bf16(bfloat %x, bfloat 1.5, bfloat %y)
  %sum.at = getelementptr [1 x bfloat], ptr addrspace(1) %out, i32 %id, i32 0
  store bfloat %sum, ptr addrspace(1) %sum.at
  ret void
}
