; The records that HIP's printf writes under -mprintf-kind=buffered: one with its format's hash, one with the format.
; LAUNCH: i64:-3
; PRINTS: constant -3
; PRINTS: fffd

define amdgpu_kernel void @k(i64 %number) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %slot = getelementptr i8, ptr addrspace(4) %hidden, i32 72
  %buffer = load ptr addrspace(1), ptr addrspace(4) %slot
  store i32 40, ptr addrspace(1) %buffer
  %records = getelementptr i8, ptr addrspace(1) %buffer, i32 8
  %first = insertvalue <{ i32, i64, i64, i32, [8 x i8], i64 }> <{ i32 82, i64 2748, i64 0, i32 80, [8 x i8] c"%hx\0A\00\00\00\00", i64 0 }>, i64 %number, 2
  %both = insertvalue <{ i32, i64, i64, i32, [8 x i8], i64 }> %first, i64 %number, 5
  store <{ i32, i64, i64, i32, [8 x i8], i64 }> %both, ptr addrspace(1) %records, align 4
  ret void
}

!llvm.printf.fmts = !{!0}
!0 = !{!"0:0:abc,constant %lld\0A"}
