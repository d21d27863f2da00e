; `endpgm` ends the wave, and `trap` the whole launch.
; LAUNCH: --check i32[1] i32:0
; EXPECT: 0=2
; LAUNCH: --check i32[1] i32:1
; EXPECT: 0=1
; LAUNCH: --check i32[1] i32:2
; FAILS: the kernel trapped

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %way) {
  store volatile i32 1, ptr addrspace(1) %out
  switch i32 %way, label %last [ i32 1, label %end
                                 i32 2, label %trap ]

end:
  call void @llvm.amdgcn.endpgm()
  br label %last

trap:
  call void @llvm.trap()
  br label %last

last:
  store volatile i32 2, ptr addrspace(1) %out
  ret void
}
