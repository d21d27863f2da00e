; Each operation has an element of its own, which starts as 12. The second compare-and-swap fails, and the last
; addition is out of range. Only some of the old values are used.
; LAUNCH: --check i64[15]:12 i64[1]
; EXPECT: 0=5,17,7,-5,12,12,-5,4,13,9,0,5,3,12,12
; EXPECT: 1=36

define amdgpu_kernel void @k(ptr addrspace(1) %elements, ptr addrspace(1) %out) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %elements, i16 0, i64 112, i32 u0x30027000)
  %swap = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.swap(i64 5, ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  %add = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.add(i64 5, ptr addrspace(8) %buffer, i32 8, i32 0, i32 2)
  %sub = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.sub(i64 5, ptr addrspace(8) %buffer, i32 16, i32 0, i32 0)
  %smin = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.smin(i64 -5, ptr addrspace(8) %buffer, i32 24, i32 0, i32 2)
  %umin = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.umin(i64 -5, ptr addrspace(8) %buffer, i32 32, i32 0, i32 0)
  %smax = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.smax(i64 -5, ptr addrspace(8) %buffer, i32 40, i32 0, i32 2)
  %umax = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.umax(i64 -5, ptr addrspace(8) %buffer, i32 48, i32 0, i32 0)
  %and = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.and(i64 5, ptr addrspace(8) %buffer, i32 56, i32 0, i32 2)
  %or = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.or(i64 5, ptr addrspace(8) %buffer, i32 64, i32 0, i32 0)
  %xor = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.xor(i64 5, ptr addrspace(8) %buffer, i32 72, i32 0, i32 2)
  %inc = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.inc(i64 12, ptr addrspace(8) %buffer, i32 80, i32 0, i32 0)
  %dec = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.dec(i64 5, ptr addrspace(8) %buffer, i32 88, i32 0, i32 2)
  %equal = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap(i64 3, i64 12, ptr addrspace(8) %buffer, i32 96, i32 0, i32 0)
  %unequal = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap(i64 12, i64 3, ptr addrspace(8) %buffer, i32 104, i32 0, i32 0)
  %outside = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.add(i64 1, ptr addrspace(8) %buffer, i32 112, i32 0, i32 0)

  %two = add i64 %swap, %sub
  %three = add i64 %two, %equal
  %sum = add i64 %three, %outside
  store i64 %sum, ptr addrspace(1) %out
  ret void
}
