; A uniform offset, which the scalar unit takes, a constant one past the buffer's end, and a divergent one.
; LAUNCH: --check --global 2 i32[7] i32[2]:-1 i32[2] i32[12]:100.. i32:8
; EXPECT: 0=102,103,104,105,106,107,108
; EXPECT: 1=109,0
; EXPECT: 2=100,101

define amdgpu_kernel void @k(
    ptr addrspace(1) %uniform, ptr addrspace(1) %clipped, ptr addrspace(1) %divergent, ptr addrspace(1) %in, i32 %offset) {
  %pointer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %in, i16 0, i64 40, i32 u0x30027000)
  %bits = ptrtoint ptr addrspace(8) %pointer to i128
  %from = bitcast i128 %bits to <4 x i32>
  %seven = call <7 x i32> @llvm.amdgcn.s.buffer.load(<4 x i32> %from, i32 %offset, i32 0)
  store <7 x i32> %seven, ptr addrspace(1) %uniform, align 4
  %two = call <2 x i32> @llvm.amdgcn.s.buffer.load(<4 x i32> %from, i32 36, i32 1)
  store <2 x i32> %two, ptr addrspace(1) %clipped

  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = shl i32 %id, 2
  %one = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %from, i32 %own, i32 0)
  %at = getelementptr i32, ptr addrspace(1) %divergent, i32 %id
  store i32 %one, ptr addrspace(1) %at
  ret void
}
