; An array that is written as dwords, copied, and read at a variable byte, all in registers.
; LAUNCH: --global 8 i32[8]
; EXPECT: 0=1,2,3,4,5,6,7,8
define amdgpu_kernel void @bytes(ptr %out) {
  %first = alloca [2 x i32]
  %second = alloca [2 x i32]
  store [2 x i32] [i32 67305985, i32 134678021], ptr %first
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 8, i1 false)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr inbounds i8, ptr %second, i32 %id
  %byte = load i8, ptr %from
  %wide = zext i8 %byte to i32
  %to = getelementptr inbounds i32, ptr %out, i32 %id
  store i32 %wide, ptr %to
  ret void
}
