; A uniform 64-bit division branches to a 32-bit one if its operands turn out to fit.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; CHECK-LABEL: {{^}}uniform:
; CHECK: s_cbranch_scc
; LAUNCH: --kernel uniform i64[3] i64:100 i64:7
; EXPECT: 0=14,2,2
; LAUNCH: --kernel uniform i64[3] i64:4294967295 i64:4294967294
; EXPECT: 0=1,1,1
; LAUNCH: --kernel uniform i64[3] i64:4294967296 i64:3
; EXPECT: 0=1431655765,1,1
; LAUNCH: --kernel uniform i64[3] i64:5 i64:4294967296
; EXPECT: 0=0,5,5
; LAUNCH: --kernel uniform i64[3] i64:-100 i64:7
; EXPECT: 0=-14,-2,0
; LAUNCH: --kernel uniform i64[3] i64:-9223372036854775808 i64:2147483653
; EXPECT: 0=-4294967286,-50,50
define amdgpu_kernel void @uniform(ptr addrspace(1) %out, i64 %n, i64 %d) {
  %quotient = sdiv i64 %n, %d
  store i64 %quotient, ptr addrspace(1) %out
  %remainder = srem i64 %n, %d
  %second = getelementptr i64, ptr addrspace(1) %out, i32 1
  store i64 %remainder, ptr addrspace(1) %second
  %unsigned = urem i64 %n, %d
  %third = getelementptr i64, ptr addrspace(1) %out, i32 2
  store i64 %unsigned, ptr addrspace(1) %third
  ret void
}

; Lanes that disagree would run both divisions.
; CHECK-LABEL: {{^}}divergent:
; CHECK-NOT: s_cbranch
; CHECK: s_setpc_b64
define i64 @divergent(i64 %n, i64 %d) {
  %quotient = udiv i64 %n, %d
  ret i64 %quotient
}
