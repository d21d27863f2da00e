; What clang -O2 makes of a variable-length array in a loop that lanes leave by `break`: each way has its restore.
; LAUNCH: --global 4 i32[4] i32:4
; EXPECT: 0=0,1,2,3
define amdgpu_kernel void @array_in_loop(ptr addrspace(1) %out, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  %mark = call ptr addrspace(5) @llvm.stacksave.p5()
  %array = alloca i32, i32 %n, addrspace(5)
  %element = getelementptr i32, ptr addrspace(5) %array, i32 %i
  store volatile i32 %i, ptr addrspace(5) %element
  %value = load volatile i32, ptr addrspace(5) %element
  %found = icmp eq i32 %value, %id
  br i1 %found, label %break, label %latch
break:
  call void @llvm.stackrestore.p5(ptr addrspace(5) %mark)
  store i32 %value, ptr addrspace(1) %to
  br label %end
latch:
  call void @llvm.stackrestore.p5(ptr addrspace(5) %mark)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}
