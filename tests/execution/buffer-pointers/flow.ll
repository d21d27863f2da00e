; Each lane chooses one of two buffers, and sums as many elements as its number says. The second buffer ends after two.
; LAUNCH: --check --global 6 i32[6] i32[]:1,2,3,4,5,6 i32[]:10,20,30,40,50,60
; EXPECT: 0=1,30,6,30,15,30

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %even, ptr addrspace(1) %odd) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %sums = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %out, i16 0, i64 24, i32 u0x30027000)
  %evens = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %even, i16 0, i64 24, i32 u0x30027000)
  %odds = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %odd, i16 0, i64 8, i32 u0x30027000)
  %is.odd = trunc i32 %id to i1
  %first = select i1 %is.odd, ptr addrspace(7) %odds, ptr addrspace(7) %evens
  %last = getelementptr i32, ptr addrspace(7) %first, i32 %id
  br label %loop
loop:
  %at = phi ptr addrspace(7) [ %first, %entry ], [ %next, %loop ]
  %before = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %element = load i32, ptr addrspace(7) %at
  %sum = add i32 %before, %element
  %next = getelementptr i32, ptr addrspace(7) %at, i64 1
  %is.done = icmp eq ptr addrspace(7) %at, %last
  br i1 %is.done, label %exit, label %loop
exit:
  %own = getelementptr [6 x i32], ptr addrspace(7) %sums, i32 0, i32 %id
  store i32 %sum, ptr addrspace(7) %own
  ret void
}
