; A struct's name may look like an image's.
; LAUNCH: --global 1 i32[1] i32:7,8
; EXPECT: 0=7
define amdgpu_kernel void @width(ptr addrspace(1) %out, {i32, i32} %size) !kernel_arg_base_type !0 {
  %width = extractvalue {i32, i32} %size, 0
  store i32 %width, ptr addrspace(1) %out
  ret void
}
!0 = !{!"int*", !"image2d_size_t"}
