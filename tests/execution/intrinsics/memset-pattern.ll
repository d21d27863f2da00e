; Each work-item stores its own number of copies, which may be none.
; LAUNCH: --check --global 3 i32[]:3,0,1 i16[24]
; EXPECT: 1=7,8,7,8,7,8,0,0,0,0,0,0,0,0,0,0,7,8,0,0,0,0,0,0

define amdgpu_kernel void @k(
    ptr addrspace(1) %count.in,
    ptr addrspace(1) %filled.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %count.at = getelementptr i32, ptr addrspace(1) %count.in, i32 %id
  %count = load i32, ptr addrspace(1) %count.at

  %start = getelementptr <8 x i16>, ptr addrspace(1) %filled.out, i32 %id
  call void @llvm.experimental.memset.pattern(ptr addrspace(1) align 4 %start, <2 x i16> <i16 7, i16 8>, i32 %count, i1 false)

  ret void
}
