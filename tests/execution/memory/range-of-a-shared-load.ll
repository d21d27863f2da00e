; A range holds only where its load runs, though an earlier load of the place gives the value.
; LAUNCH: i32[2] i32[]:1000,1 i32:0
; EXPECT: 0=232,0

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %is_small) {
  %both = load <2 x i32>, ptr addrspace(1) %in
  %test = icmp ne i32 %is_small, 0
  br i1 %test, label %small, label %end

small:
  %known = load i32, ptr addrspace(1) %in, !range !{i32 0, i32 256}, !noundef !{}
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %known, ptr addrspace(1) %second
  br label %end

end:
  %first = extractelement <2 x i32> %both, i32 0
  %low = and i32 %first, 255
  store i32 %low, ptr addrspace(1) %out
  ret void
}
