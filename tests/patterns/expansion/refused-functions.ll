; RUN: not llc -mtriple=amdgcn -mcpu=fiji < %s 2>&1 | FileCheck %s

; CHECK: llvm.sin.f64 is not supported
define double @sine(double %x) {
  %sine = call double @llvm.sin.f64(double %x)
  ret double %sine
}
