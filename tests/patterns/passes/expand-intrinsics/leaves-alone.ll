; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=expand-intrinsics %s | FileCheck %s

; Each of these is one instruction.
define float @native(float %x, i32 %bits, ptr addrspace(3) %p) {
; CHECK-LABEL: define float @native(
; CHECK-SAME: float [[X:%.*]], i32 [[BITS:%.*]], ptr addrspace(3) [[P:%.*]]) {
; CHECK-NEXT:    [[COUNT:%.*]] = call i32 @llvm.ctpop.i32(i32 [[BITS]])
; CHECK-NEXT:    [[OLD:%.*]] = atomicrmw add ptr addrspace(3) [[P]], i32 [[COUNT]] monotonic, align 4
; CHECK-NEXT:    [[CONVERTED:%.*]] = uitofp i32 [[OLD]] to float
; CHECK-NEXT:    [[FLOOR:%.*]] = call float @llvm.floor.f32(float [[X]])
; CHECK-NEXT:    [[RESULT:%.*]] = call float @llvm.fma.f32(float [[FLOOR]], float [[X]], float [[CONVERTED]])
; CHECK-NEXT:    ret float [[RESULT]]
; CHECK-NEXT:  }
;
  %count = call i32 @llvm.ctpop.i32(i32 %bits)
  %old = atomicrmw add ptr addrspace(3) %p, i32 %count monotonic
  %converted = uitofp i32 %old to float
  %floor = call float @llvm.floor.f32(float %x)
  %result = call float @llvm.fma.f32(float %floor, float %x, float %converted)
  ret float %result
}
