; The two sums round to nearest, though they are packed while the mode rounds up. 2048 + 0.5 would then give 2050.
; CPUS: gfx900 gfx1100
; LAUNCH: --global 1 b32[1] b32:0x68006800 b32:0x38003800
; EXPECT: 0=0x68006800

define amdgpu_kernel void @k(ptr addrspace(1) %out, <2 x half> %a, <2 x half> %b) {
  %a0 = extractelement <2 x half> %a, i32 0
  %a1 = extractelement <2 x half> %a, i32 1
  %b0 = extractelement <2 x half> %b, i32 0
  %b1 = extractelement <2 x half> %b, i32 1
  %low = fadd half %a0, %b0
  %high = fadd half %a1, %b1
  call void @llvm.set.rounding(i32 2)
  %one = insertelement <2 x half> poison, half %low, i32 0
  %both = insertelement <2 x half> %one, half %high, i32 1
  store <2 x half> %both, ptr addrspace(1) %out
  ret void
}
