; A call that optimisation removes is not refused.
; RUN: opt -S -passes=simplify,refuse-intrinsics,globaldce %s | FileCheck %s --implicit-check-not='call i32'
; LAUNCH: 'i32[1]'
; EXPECT: 0=7

@version = internal addrspace(4) constant i32 9

; CHECK: store i32 7
define amdgpu_kernel void @guarded(ptr addrspace(1) %out) {
entry:
  %version = load i32, ptr addrspace(4) @version
  %is_later = icmp ugt i32 %version, 9
  br i1 %is_later, label %later, label %end
later:
  %new = call i32 @llvm.nonesuch()
  br label %end
end:
  %result = phi i32 [ %new, %later ], [ 7, %entry ]
  store i32 %result, ptr addrspace(1) %out
  ret void
}
