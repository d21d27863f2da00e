; RDNA runs a kernel in waves of either size, as its descriptor says.
;
; CPUS: gfx1030 gfx1100 gfx1201
; LAUNCH: --global 64 u32[1]
; EXPECT: 0=32
; LAUNCH: -mattr=+wavefrontsize64 --global 64 u32[1]
; EXPECT: 0=64
define amdgpu_kernel void @count_lanes(ptr addrspace(1) %out) {
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %count = call i64 @llvm.ctpop.i64(i64 %lanes)
  %narrow = trunc i64 %count to i32
  store i32 %narrow, ptr addrspace(1) %out
  ret void
}
