; What clang -O0 makes of a variable-length array in a loop: the mark goes through memory, and so looks divergent.
; LAUNCH: -O0 --global 2 i32[4] i32:4
; EXPECT: 0=0,1,2,3
define amdgpu_kernel void @array_in_loop(ptr addrspace(1) %out, i32 %n) {
entry:
  %saved = alloca ptr addrspace(5), addrspace(5)
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %mark = call ptr addrspace(5) @llvm.stacksave.p5()
  store ptr addrspace(5) %mark, ptr addrspace(5) %saved
  %array = alloca i32, i32 %n, addrspace(5)
  %element = getelementptr i32, ptr addrspace(5) %array, i32 %i
  store i32 %i, ptr addrspace(5) %element
  %value = load i32, ptr addrspace(5) %element
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %value, ptr addrspace(1) %to
  %back = load ptr addrspace(5), ptr addrspace(5) %saved
  call void @llvm.stackrestore.p5(ptr addrspace(5) %back)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}
