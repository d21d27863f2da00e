; A flat pointer steps down past the start of an array at address 0, and then compares below it.
; CPUS: hawaii fiji gfx900
; LAUNCH: i32[1] i32:3
; EXPECT: 0=4

@a = internal addrspace(3) global [8 x i32] poison

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %last) {
entry:
  %first = addrspacecast ptr addrspace(3) @a to ptr
  %start = getelementptr i32, ptr %first, i32 %last
  br label %loop

loop:
  %p = phi ptr [ %start, %entry ], [ %before, %loop ]
  %trips = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 0, ptr %p
  %next = add i32 %trips, 1
  %before = getelementptr i32, ptr %p, i64 -1
  %is_inside = icmp uge ptr %before, %first
  br i1 %is_inside, label %loop, label %end

end:
  store i32 %next, ptr addrspace(1) %out
  ret void
}
