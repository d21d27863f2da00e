; Constant offsets below and beyond the reach of an immediate, on a variable part that is negative in the first lane.
; LAUNCH: --check --global 2 i32[8] i32[1100]:0..
; EXPECT: 0=1,1029,1027,0,2,1030,1027,1

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %in, i16 0, i64 4400, i32 u0x30027000)
  %own = shl i32 %id, 2
  %base = sub i32 %own, 4
  %near = add i32 %base, 8
  %a = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %from, i32 %near, i32 0, i32 0)
  %far = add i32 %base, 4120
  %b = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %from, i32 %far, i32 0, i32 0)
  %c = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %from, i32 4100, i32 8, i32 0)
  %d = call i32 @llvm.amdgcn.raw.ptr.atomic.buffer.load(ptr addrspace(8) %from, i32 %own, i32 0, i32 -2147483648)
  %with.a = insertelement <4 x i32> poison, i32 %a, i32 0
  %with.b = insertelement <4 x i32> %with.a, i32 %b, i32 1
  %with.c = insertelement <4 x i32> %with.b, i32 %c, i32 2
  %all = insertelement <4 x i32> %with.c, i32 %d, i32 3
  %at = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %id
  store <4 x i32> %all, ptr addrspace(1) %at
  ret void
}
