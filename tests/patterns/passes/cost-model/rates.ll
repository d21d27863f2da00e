; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -mcpu=fiji -passes='print<cost-model>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=THROUGHPUT
; RUN: opt -mcpu=fiji -passes='print<cost-model>' -cost-kind=code-size -disable-output %s 2>&1 | FileCheck %s --check-prefix=SIZE
; RUN: opt -mcpu=fiji -cost-model -analyze %s | FileCheck %s --check-prefix=OLD

; A quarter-rate instruction takes four issue slots and two dwords. The spelling of 2017 counts it as three.
define double @quarter_rate(double %x) {
; THROUGHPUT-LABEL: 'quarter_rate'
; THROUGHPUT-NEXT:  Cost Model: Found an estimated cost of 4 for instruction:   %sum = fadd double %x, %x
; THROUGHPUT-NEXT:  Cost Model: Found an estimated cost of 10 for instruction:   ret double %sum
;
; SIZE-LABEL: 'quarter_rate'
; SIZE-NEXT:  Cost Model: Found an estimated cost of 2 for instruction:   %sum = fadd double %x, %x
; SIZE-NEXT:  Cost Model: Found an estimated cost of 1 for instruction:   ret double %sum
;
; OLD-LABEL: 'quarter_rate'
; OLD-NEXT:  Cost Model: Found an estimated cost of 3 for instruction:   %sum = fadd double %x, %x
; OLD-NEXT:  Cost Model: Found an estimated cost of 10 for instruction:   ret double %sum
;
  %sum = fadd double %x, %x
  ret double %sum
}
