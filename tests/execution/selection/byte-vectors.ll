; Bytes stay packed in a dword, but no carry or shift crosses from one to the next.
;
; LAUNCH: --global 1 --check i32[3] i32[]:0x01ff80ff,0x7f01ff01
; EXPECT: 0=0x80007f00,0x00ffc0ff,0x7fffffff

define amdgpu_kernel void @bytes(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %second = getelementptr i32, ptr addrspace(1) %first, i32 1
  %x = load <4 x i8>, ptr addrspace(1) %first
  %y = load <4 x i8>, ptr addrspace(1) %second
  %sum = add <4 x i8> %x, %y
  %halved = ashr <4 x i8> %x, splat (i8 1)
  %greater = call <4 x i8> @llvm.umax.v4i8(<4 x i8> %x, <4 x i8> %y)
  %p4 = getelementptr i8, ptr addrspace(1) %out, i32 4
  %p8 = getelementptr i8, ptr addrspace(1) %out, i32 8
  store <4 x i8> %sum, ptr addrspace(1) %out
  store <4 x i8> %halved, ptr addrspace(1) %p4
  store <4 x i8> %greater, ptr addrspace(1) %p8
  ret void
}
