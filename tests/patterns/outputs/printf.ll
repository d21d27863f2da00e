; A record holds its format's number and the arguments, and the metadata lists the formats with their sizes.
; RUN: llc -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; CHECK: global_atomic_cmpswap
; CHECK: .value_kind: hidden_printf_buffer
; CHECK: amdhsa.printf:
; CHECK-NEXT: "1:3:4:8:8:%d\\72 %s %f\\n"

target triple = "amdgcn-amd-amdhsa"

@format = private addrspace(4) constant [11 x i8] c"%d: %s %f\0A\00"
@word = private addrspace(4) constant [5 x i8] c"left\00"

declare i32 @printf(ptr addrspace(4), ...)

define amdgpu_kernel void @k(i16 %x, double %y) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format, i16 %x, ptr addrspace(4) @word, double %y)
  ret void
}
