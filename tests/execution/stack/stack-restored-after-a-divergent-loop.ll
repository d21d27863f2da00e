; A variable-length array in a loop that lanes leave at different times.
; LAUNCH: --global 4 i32[4] i32:4
; EXPECT: 0=0,1,2,3

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %size) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop

loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %again ]
  %top = call ptr addrspace(5) @llvm.stacksave.p5()
  %array = alloca i32, i32 %size, addrspace(5)
  store volatile i32 %trip, ptr addrspace(5) %array
  %value = load volatile i32, ptr addrspace(5) %array
  %is_last = icmp eq i32 %trip, %id
  br i1 %is_last, label %done, label %again

again:
  call void @llvm.stackrestore.p5(ptr addrspace(5) %top)
  %next = add i32 %trip, 1
  br label %loop

done:
  call void @llvm.stackrestore.p5(ptr addrspace(5) %top)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %to
  ret void
}
