; 70 trips become 10 of 7 loads each. A prime number of trips stays as it is.
; LAUNCH: --global 2 i32[2] i32[160]:0.. --check
; EXPECT: 0=4900,5041

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr i32, ptr addrspace(1) %in, i32 %id
  br label %even

even:
  %i = phi i32 [ 0, %entry ], [ %i.next, %even ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %even ]
  %at = getelementptr i32, ptr addrspace(1) %row, i32 %i
  %x = load i32, ptr addrspace(1) %at
  %sum.next = add i32 %sum, %x
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, 70
  br i1 %more, label %even, label %prime

prime:
  %j = phi i32 [ 0, %even ], [ %j.next, %prime ]
  %total = phi i32 [ %sum.next, %even ], [ %total.next, %prime ]
  %there = getelementptr i32, ptr addrspace(1) %row, i32 %j
  %y = load i32, ptr addrspace(1) %there
  %total.next = add i32 %total, %y
  %j.next = add i32 %j, 1
  %is_done = icmp eq i32 %j.next, 71
  br i1 %is_done, label %done, label %prime

done:
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %total.next, ptr addrspace(1) %to
  ret void
}
