; A kernel whose callee needs no stack must not enable scratch memory.
;
; The objects beside this file do enable it. gcnc's first release (commit 39784e1) wrote them for gfx900, with
; -filetype=hsaco, with -filetype=obj, and with -filetype=obj followed by ld.lld -shared.
;
; LAUNCH: i32[1] i32:21
; EXPECT: 0=42
define internal i32 @twice(i32 %x) noinline norecurse {
  %y = shl i32 %x, 1
  ret i32 %y
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %y = call i32 @twice(i32 %x)
  store i32 %y, ptr addrspace(1) %out
  ret void
}
