; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; The second `if` starts with the lanes that the first has saved.
; CHECK-LABEL: two_ifs:
; CHECK: s_and_saveexec_b64 [[SAVED:s\[[0-9:]+\]]],
; CHECK: s_mov_b64 exec, [[SAVED]]
; CHECK-NOT: saveexec
; CHECK: s_and_b64 exec, exec,
; CHECK: s_mov_b64 exec, [[SAVED]]
define void @two_ifs(ptr addrspace(1) %p, i32 %x) {
entry:
  %small = icmp ult i32 %x, 8
  br i1 %small, label %first, label %between
first:
  store volatile i32 1, ptr addrspace(1) %p
  br label %between
between:
  %large = icmp ugt i32 %x, 4
  br i1 %large, label %second, label %done
second:
  store volatile i32 2, ptr addrspace(1) %p
  br label %done
done:
  store volatile i32 3, ptr addrspace(1) %p
  ret void
}
