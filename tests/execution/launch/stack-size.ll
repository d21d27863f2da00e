; A recursive kernel declares a dynamic stack, and gets as much as the launch says.
; LAUNCH: --global 4 i32[]:0,1,7,10
; EXPECT: 0=0,1,13,55
; LAUNCH: --stack-size 32 i32[]:15
; FAILS: outside scratch

define internal i32 @fibonacci(i32 %n) {
  %small = icmp ult i32 %n, 2
  br i1 %small, label %base, label %recurse

base:
  ret i32 %n

recurse:
  %n1 = sub i32 %n, 1
  %n2 = sub i32 %n, 2
  %f1 = call i32 @fibonacci(i32 %n1)
  %f2 = call i32 @fibonacci(i32 %n2)
  %sum = add i32 %f1, %f2
  ret i32 %sum
}

define amdgpu_kernel void @each(ptr addrspace(1) %values) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %values, i32 %id
  %n = load i32, ptr addrspace(1) %at
  %result = call i32 @fibonacci(i32 %n)
  store i32 %result, ptr addrspace(1) %at
  ret void
}
