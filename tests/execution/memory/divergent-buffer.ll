; Each lane has its own descriptor, and each pair of lanes its own scalar offset.
; LAUNCH: --global 4 i32[8] i32[16]:100..
; EXPECT: 0=100,101,106,107

define amdgpu_kernel void @gather(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %source = call <4 x i32> @descriptor(ptr addrspace(1) %from)
  %pair = lshr i32 %id, 1
  %offset = shl i32 %pair, 4
  %value = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %source, i32 0, i32 %offset, i32 0)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %target = call <4 x i32> @descriptor(ptr addrspace(1) %to)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %value, <4 x i32> %target, i32 0, i32 0, i32 0)
  ret void
}

define internal <4 x i32> @descriptor(ptr addrspace(1) %base) {
  %address = ptrtoint ptr addrspace(1) %base to i64
  %halves = insertelement <2 x i64> <i64 0, i64 u0x3000f000ffffffff>, i64 %address, i32 0
  %descriptor = bitcast <2 x i64> %halves to <4 x i32>
  ret <4 x i32> %descriptor
}
