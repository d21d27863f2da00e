; A run of stores starts in one LDS array and goes on in another. A load of the second ends it.
; LAUNCH: --global 4 i32[4] i32:0
; EXPECT: 0=0,1,2,3

@a = internal addrspace(3) global [64 x i32] poison, align 16
@b = internal addrspace(3) global [64 x i32] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %zero) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(3) @a, i32 %id
  %pb = getelementptr [2 x i32], ptr addrspace(3) @b, i32 %id
  store i32 7, ptr addrspace(3) %pa, align 8
  store i32 %id, ptr addrspace(3) %pb, align 8
  %same = xor i32 %id, %zero
  %qb = getelementptr [2 x i32], ptr addrspace(3) @b, i32 %same
  %value = load i32, ptr addrspace(3) %qb
  %next = getelementptr i32, ptr addrspace(3) %pb, i32 1
  store i32 9, ptr addrspace(3) %next
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %to
  ret void
}
