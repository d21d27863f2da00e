; A load outside its range is poison, which `freeze` makes some number. The mask must then stay.
; LAUNCH: i32[1] i32[]:1000
; EXPECT: 0=0

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %value = load i32, ptr addrspace(1) %in, !range !{i32 0, i32 256}
  %frozen = freeze i32 %value
  %low = and i32 %frozen, 255
  %word = call i32 @llvm.amdgcn.ubfe.i32(i32 %low, i32 8, i32 8)
  store i32 %word, ptr addrspace(1) %out
  ret void
}
