; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=promote-arrays,simplify,dce %s | FileCheck %s

; The array becomes a vector, and the indexed load an extractelement.
define float @pick(float %a, float %b, i32 %i) {
; CHECK-LABEL: define float @pick(
; CHECK-SAME: float [[A:%.*]], float [[B:%.*]], i32 [[I:%.*]]) {
; CHECK-NEXT:    [[TMP1:%.*]] = insertelement <2 x float> undef, float [[A]], i32 0
; CHECK-NEXT:    [[TMP2:%.*]] = insertelement <2 x float> [[TMP1]], float [[B]], i32 1
; CHECK-NEXT:    [[TMP3:%.*]] = extractelement <2 x float> [[TMP2]], i32 [[I]]
; CHECK-NEXT:    ret float [[TMP3]]
; CHECK-NEXT:  }
;
  %array = alloca [2 x float], addrspace(5)
  %second = getelementptr float, ptr addrspace(5) %array, i32 1
  store float %a, ptr addrspace(5) %array
  store float %b, ptr addrspace(5) %second
  %p = getelementptr inbounds float, ptr addrspace(5) %array, i32 %i
  %result = load float, ptr addrspace(5) %p
  ret float %result
}
