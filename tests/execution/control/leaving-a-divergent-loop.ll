; A uniform counter and a boolean leave the loop at a different trip in each lane, by a divergent exit or by a uniform
; one under a divergent branch.
;
; LAUNCH: --global 8 --check i32[8] i32:3
; EXPECT: 0=0,101,2,1003,4,1003,6,1003

define amdgpu_kernel void @leave(ptr addrspace(1) %out, i32 %stop) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %is_odd_lane = trunc i32 %id to i1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %is_odd_trip = phi i1 [ false, %entry ], [ %flipped, %latch ]
  br i1 %is_odd_lane, label %odd, label %latch
odd:
  store volatile i32 %i, ptr addrspace(1) %own
  %stops = icmp eq i32 %i, %stop
  br i1 %stops, label %stopped, label %latch
latch:
  %next = add i32 %i, 1
  %flipped = xor i1 %is_odd_trip, true
  %again = icmp ult i32 %i, %id
  br i1 %again, label %loop, label %finished
stopped:
  %marked = add i32 %i, 1000
  store i32 %marked, ptr addrspace(1) %own
  ret void
finished:
  %bonus = select i1 %is_odd_trip, i32 100, i32 0
  %total = add i32 %i, %bonus
  store i32 %total, ptr addrspace(1) %own
  ret void
}
