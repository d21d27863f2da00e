; A stand-in for ROCm's library of this name. It uses one that is searched before it.
source_filename = "rocm/opencl.ll"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-n32:64-S32-A5"
target triple = "amdgcn-amd-amdhsa"

define linkonce_odr protected i32 @_Z6answerv() {
  %answer = call i32 @__ocml_answer()
  ret i32 %answer
}

declare i32 @__ocml_answer()

; Too large to inline, but for the one case that a constant leaves.
define linkonce_odr protected void @_Z5fencei(i32 %order) {
  switch i32 %order, label %other [ i32 0, label %acquire
                                    i32 1, label %release ]
acquire:
  fence acquire
  ret void
release:
  fence release
  ret void
other:
  %x = call i64 @llvm.amdgcn.s.memtime()
  %quotient = udiv i64 %x, 12345678901
  %remainder = srem i64 %x, %quotient
  %last = sdiv i64 %x, %remainder
  store volatile i64 %last, ptr addrspace(3) null
  ret void
}

define linkonce_odr protected void @_Z7barrieri(i32 %order) {
  call void @_Z5fencei(i32 %order)
  call void @llvm.amdgcn.s.barrier()
  call void @_Z5fencei(i32 %order)
  ret void
}
