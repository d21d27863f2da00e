; IR in the style of LLVM 4, whose kernels are not marked and whose private memory is address space 0.
source_filename = "llvm-14-unmarked.ll"
target triple = "amdgcn-amd-amdhsa"

define void @copy(i32 addrspace(1)* %out, i32 addrspace(2)* %in) {
  %slot = alloca i32, align 4
  %number = load i32, i32 addrspace(2)* %in, align 4
  store volatile i32 %number, i32* %slot, align 4
  store i32 %number, i32 addrspace(1)* %out, align 4
  ret void
}
