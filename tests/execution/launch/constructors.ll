; Constructors run before the kernel, by rising priority. Destructors do not.
; LAUNCH: --check i32[1]
; EXPECT: 0=12

@digits = internal addrspace(1) global i32 0
@llvm.global_ctors = appending addrspace(1) global [2 x {i32, ptr, ptr}] [
  {i32, ptr, ptr} {i32 200, ptr @second, ptr null},
  {i32, ptr, ptr} {i32 100, ptr @first, ptr null}]
@llvm.global_dtors = appending addrspace(1) global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @first, ptr null}]

define internal void @first() {
  store i32 1, ptr addrspace(1) @digits
  ret void
}

define internal void @second() {
  %old = load i32, ptr addrspace(1) @digits
  %tens = mul i32 %old, 10
  %new = add i32 %tens, 2
  store i32 %new, ptr addrspace(1) @digits
  ret void
}

define amdgpu_kernel void @k(
    ptr addrspace(1) %seen.out) {

  %seen = load i32, ptr addrspace(1) @digits

  store i32 %seen, ptr addrspace(1) %seen.out
  ret void
}
