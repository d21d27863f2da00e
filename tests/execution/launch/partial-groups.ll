; A grid of 3 by 3 in groups of 2 by 2. Each item writes the digits of its group's ids and its own.
; LAUNCH: --global 3,3 --local 2,2 i32[9]:-1
; EXPECT: 0=0,1,100,10,11,110,1000,1001,1100
; LAUNCH: i32:0
; FAILS: argument 0 of 'ids' is 8 bytes (global_buffer), not a value of 4 bytes

define amdgpu_kernel void @ids(ptr addrspace(1) %out) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %group.x = call i32 @llvm.amdgcn.workgroup.id.x()
  %group.y = call i32 @llvm.amdgcn.workgroup.id.y()
  %first.x = mul i32 %group.x, 2
  %first.y = mul i32 %group.y, 2
  %column = add i32 %first.x, %x
  %row = add i32 %first.y, %y
  %to = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %row, i32 %column
  %tens = mul i32 %y, 10
  %hundreds = mul i32 %group.x, 100
  %thousands = mul i32 %group.y, 1000
  %low = add i32 %x, %tens
  %high = add i32 %hundreds, %thousands
  %digits = add i32 %low, %high
  store i32 %digits, ptr addrspace(1) %to
  ret void
}
