; Lanes that give their array up must not free that of the others.
; LAUNCH: --global 2 i32[2] i32:4
; EXPECT: 0=0,5

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %size) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %top = call ptr addrspace(5) @llvm.stacksave.p5()
  %array = alloca i32, i32 %size, addrspace(5)
  store volatile i32 5, ptr addrspace(5) %array
  %is_first = icmp eq i32 %id, 0
  br i1 %is_first, label %leave, label %stay

leave:
  call void @llvm.stackrestore.p5(ptr addrspace(5) %top)
  br label %end

stay:
  %other = alloca i32, i32 %size, addrspace(5)
  store volatile i32 6, ptr addrspace(5) %other
  %value = load volatile i32, ptr addrspace(5) %array
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %to
  br label %end

end:
  ret void
}
