; Each of the cycle's two entries is reached both from outside it and from inside.
;
; LAUNCH: --global 8 --check i32[8]
; EXPECT: 0=42,37,42,37

define amdgpu_kernel void @cycle(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %id to i1
  br i1 %odd, label %double, label %add
add:
  %x = phi i32 [ 0, %entry ], [ %doubled, %double ]
  %added = add i32 %x, 3
  %small = icmp ult i32 %added, 30
  br i1 %small, label %double, label %done
double:
  %y = phi i32 [ 2, %entry ], [ %added, %add ]
  %doubled = shl i32 %y, 1
  %below = icmp ult i32 %doubled, 40
  br i1 %below, label %add, label %done
done:
  %result = phi i32 [ %added, %add ], [ %doubled, %double ]
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %at
  ret void
}
