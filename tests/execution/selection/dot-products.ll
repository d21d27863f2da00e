; CPUS: gfx906
; LAUNCH: b32[4] b32:0x40003c00 b32:0x01ff0203
; EXPECT: 0=0x40c00000,0x00007801,0x00803800,0xffffffff

define amdgpu_kernel void @dot(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %halves = bitcast i32 %x to <2 x half>
  %shorts = bitcast i32 %x to <2 x i16>
  %others = bitcast i32 %y to <2 x i16>
  %swapped = shufflevector <2 x i16> %others, <2 x i16> poison, <2 x i32> <i32 1, i32 0>
  %float = call float @llvm.amdgcn.fdot2(<2 x half> %halves, <2 x half> %halves, float 1.0, i1 false)
  %bytes = call i32 @llvm.amdgcn.sdot4(i32 %x, i32 %y, i32 30537, i1 false)
  %words = call i32 @llvm.amdgcn.udot2(<2 x i16> %shorts, <2 x i16> %swapped, i32 -7883776, i1 false)
  %clamped = call i32 @llvm.amdgcn.udot4(i32 %x, i32 %y, i32 -2, i1 true)
  %r0 = insertvalue {float, i32, i32, i32} poison, float %float, 0
  %r1 = insertvalue {float, i32, i32, i32} %r0, i32 %bytes, 1
  %r2 = insertvalue {float, i32, i32, i32} %r1, i32 %words, 2
  %r3 = insertvalue {float, i32, i32, i32} %r2, i32 %clamped, 3
  store {float, i32, i32, i32} %r3, ptr addrspace(1) %out
  ret void
}
