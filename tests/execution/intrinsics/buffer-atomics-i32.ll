; Each operation has an element of its own, which starts as 12. The second compare-and-swap fails, and the last
; addition is out of range. Only some of the old values are used.
; LAUNCH: --check i32[15]:12 i32[1]
; EXPECT: 0=5,17,7,-5,12,12,-5,4,13,9,0,5,3,12,12
; EXPECT: 1=36

define amdgpu_kernel void @k(ptr addrspace(1) %elements, ptr addrspace(1) %out) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %elements, i16 0, i64 56, i32 u0x30027000)
  %swap = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.swap(i32 5, ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  %add = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add(i32 5, ptr addrspace(8) %buffer, i32 4, i32 0, i32 2)
  %sub = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.sub(i32 5, ptr addrspace(8) %buffer, i32 8, i32 0, i32 0)
  %smin = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.smin(i32 -5, ptr addrspace(8) %buffer, i32 12, i32 0, i32 2)
  %umin = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.umin(i32 -5, ptr addrspace(8) %buffer, i32 16, i32 0, i32 0)
  %smax = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.smax(i32 -5, ptr addrspace(8) %buffer, i32 20, i32 0, i32 2)
  %umax = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.umax(i32 -5, ptr addrspace(8) %buffer, i32 24, i32 0, i32 0)
  %and = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.and(i32 5, ptr addrspace(8) %buffer, i32 28, i32 0, i32 2)
  %or = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.or(i32 5, ptr addrspace(8) %buffer, i32 32, i32 0, i32 0)
  %xor = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.xor(i32 5, ptr addrspace(8) %buffer, i32 36, i32 0, i32 2)
  %inc = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.inc(i32 12, ptr addrspace(8) %buffer, i32 40, i32 0, i32 0)
  %dec = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.dec(i32 5, ptr addrspace(8) %buffer, i32 44, i32 0, i32 2)
  %equal = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap(i32 3, i32 12, ptr addrspace(8) %buffer, i32 48, i32 0, i32 0)
  %unequal = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap(i32 12, i32 3, ptr addrspace(8) %buffer, i32 52, i32 0, i32 0)
  %outside = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add(i32 1, ptr addrspace(8) %buffer, i32 56, i32 0, i32 0)

  %two = add i32 %swap, %sub
  %three = add i32 %two, %equal
  %sum = add i32 %three, %outside
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
