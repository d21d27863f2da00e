; The stores to two LDS arrays become one instruction, which a load of the first must not pass.
; LAUNCH: --global 4 i32[4] i32:0
; EXPECT: 0=0,1,2,3

@a = internal addrspace(3) global [64 x i32] poison
@b = internal addrspace(3) global [64 x i32] poison

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %zero) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(3) @a, i32 %id
  %pb = getelementptr i32, ptr addrspace(3) @b, i32 %id
  store i32 %id, ptr addrspace(3) %pa
  store i32 7, ptr addrspace(3) %pb
  %same = xor i32 %id, %zero
  %qa = getelementptr i32, ptr addrspace(3) @a, i32 %same
  %value = load i32, ptr addrspace(3) %qa
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %to
  ret void
}
