; y = a * x + y, with one work-item for each of the n elements.
;
; LAUNCH: --global 64 f32:2 f32[]:1,2,3,4 f32[]:10,20,30,40 i32:4
; EXPECT: 2=12,24,36,48

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @saxpy(float %a, ptr addrspace(1) %x, ptr addrspace(1) %y, i32 %n) {
entry:
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %size.field = getelementptr i8, ptr addrspace(4) %packet, i64 4
  %size.short = load i16, ptr addrspace(4) %size.field, align 4
  %size = zext i16 %size.short to i32
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul i32 %group, %size
  %id = add i32 %first, %item
  %inside = icmp ult i32 %id, %n
  br i1 %inside, label %update, label %done

update:
  %index = zext i32 %id to i64
  %x.at = getelementptr float, ptr addrspace(1) %x, i64 %index
  %y.at = getelementptr float, ptr addrspace(1) %y, i64 %index
  %x.value = load float, ptr addrspace(1) %x.at
  %y.value = load float, ptr addrspace(1) %y.at
  %result = call float @llvm.fmuladd.f32(float %a, float %x.value, float %y.value)
  store float %result, ptr addrspace(1) %y.at
  br label %done

done:
  ret void
}
