; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; CHECK-LABEL: inside:
; CHECK: s_max_i32 [[LENGTH:s[0-9]+]], s{{[0-9]+}}, 0
; CHECK-NEXT: v_cmp_gt_u32_e32 vcc, [[LENGTH]], v0
; CHECK-NEXT: v_cndmask_b32
define i32 @inside(i32 %x, i32 inreg %n) {
  %lower = icmp sgt i32 %x, -1
  %upper = icmp slt i32 %x, %n
  %both = and i1 %lower, %upper
  %result = select i1 %both, i32 %x, i32 7
  ret i32 %result
}

; CHECK-LABEL: outside_among_others:
; CHECK-NOT: v_cmp_{{.*}}_i32
; CHECK: v_cmp_{{[gl]}}e_u32
; CHECK-NOT: v_cmp_{{.*}}_i32
; CHECK: s_setpc_b64
define i32 @outside_among_others(i32 %x, float %other, i32 inreg %n) {
  %first = fcmp olt float %other, 1.0
  %lower = icmp slt i32 %x, 0
  %either = or i1 %first, %lower
  %upper = icmp sle i32 %n, %x
  %any = or i1 %either, %upper
  %result = select i1 %any, i32 7, i32 %x
  ret i32 %result
}

; The maximum would take the vector instruction that is saved.
; CHECK-LABEL: divergent_bound:
; CHECK: v_cmp_{{.*}}_i32
; CHECK: v_cmp_{{.*}}_i32
define i32 @divergent_bound(i32 %x, i32 %n) {
  %lower = icmp sgt i32 %x, -1
  %upper = icmp slt i32 %x, %n
  %both = and i1 %lower, %upper
  %result = select i1 %both, i32 %x, i32 7
  ret i32 %result
}
