; RUN: opt -S -passes=loop-reduce,dce %s | FileCheck %s
; CHECK: loop:
; CHECK: = phi i32 [ %offset, %entry ]
; CHECK-NOT: mul

; The counter is that of `int i; i += get_global_size(0)`. It wraps, and the step has a high dword.
; LAUNCH: --global 3 b32[3] i64:14495514625 i32:1000003 i32:77 i32:5
; EXPECT: 0=0x80010841,0x804d4390,0x80198cdf

define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %step, i32 %stride, i32 %offset, i32 %trips) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %id64 = zext i32 %id to i64
  %start = sub i64 %id64, 4294967296
  %start32 = trunc i64 %start to i32
  br label %loop
loop:
  %i = phi i32 [ %start32, %entry ], [ %next32, %loop ]
  %wide = phi i64 [ %start, %entry ], [ %next, %loop ]
  %trip = phi i32 [ 0, %entry ], [ %next_trip, %loop ]
  %hash = phi i32 [ 0, %entry ], [ %mixed, %loop ]
  %product = mul i32 %i, %stride
  %index = add i32 %product, %offset
  %mixed = xor i32 %hash, %index
  %raised = shl i64 %wide, 32
  %extended = ashr exact i64 %raised, 32
  %next = add nsw i64 %extended, %step
  %next32 = trunc i64 %next to i32
  %next_trip = add i32 %trip, 1
  %more = icmp ult i32 %next_trip, %trips
  br i1 %more, label %loop, label %done
done:
  store i32 %mixed, ptr addrspace(1) %own
  ret void
}
