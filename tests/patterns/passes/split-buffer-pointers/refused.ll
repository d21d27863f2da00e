; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s 2>&1 | FileCheck %s

; CHECK-DAG: a pointer in address space 8 is only a descriptor
define i32 @through_a_descriptor(ptr addrspace(8) %descriptor) {
  %value = load i32, ptr addrspace(8) %descriptor
  ret i32 %value
}

; CHECK-DAG: a pointer cannot be cast from address space 1 to 7
define ptr addrspace(7) @from_an_address(ptr addrspace(1) %address) {
  %pointer = addrspacecast ptr addrspace(1) %address to ptr addrspace(7)
  ret ptr addrspace(7) %pointer
}

; CHECK-DAG: a pointer cannot be cast from address space 7 to 0
define ptr @to_an_address(ptr addrspace(7) %pointer) {
  %address = addrspacecast ptr addrspace(7) %pointer to ptr
  ret ptr %address
}
