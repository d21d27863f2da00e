; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji < %s | FileCheck %s

@table = protected addrspace(4) constant [5 x i8] c"\01\02\03\04\05", align 4
@counter = weak hidden addrspace(1) global i32 0
@pointers = addrspace(1) global { i32, ptr addrspace(4) } { i32 7, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @table, i64 2) }
@"two words" = external addrspace(1) global i32
@v0 = protected addrspace(1) global i32 1
@other_name = alias i32, ptr addrspace(1) @counter

; CHECK-LABEL: {{^}}"say \"true\"":
; CHECK-DAG: "two words"@gotpcrel32@lo+4
; CHECK-DAG: "v0"@rel32@hi+12
; CHECK: .set "say \"true\".kd", [[PLAIN:.*]].kd
; CHECK-NEXT: .amdhsa_kernel [[PLAIN]]
define amdgpu_kernel void @"say \22true\22"(i32 %true) {
  store i32 %true, ptr addrspace(1) @"two words"
  store i32 %true, ptr addrspace(1) @v0
  ret void
}

; CHECK: .section .rodata
; CHECK: table:
; CHECK-NEXT: .long 67305985
; CHECK-NEXT: .byte 5
; CHECK: .section .bss
; CHECK-NEXT: .hidden counter
; CHECK-NEXT: .weak counter
; CHECK: pointers:
; CHECK-NEXT: .byte 7
; CHECK-NEXT: .zero 7
; CHECK: .quad table+2
; CHECK: .set other_name, counter
; CHECK: .name: !str "true"
; CHECK: .symbol: !str "say \"true\".kd"
