; Variable arguments of several sizes, read through a list and through its copy.
; CPUS: hawaii fiji gfx900
; LAUNCH: --check --global 2 i32[]:5,6 f64[2]
; EXPECT: 1=12.5,14.5

define internal double @add(i32 %unused, ...) noinline {
  %list = alloca ptr, addrspace(5)
  %copy = alloca ptr, addrspace(5)
  call void @llvm.va_start(ptr addrspace(5) %list)
  call void @llvm.va_copy(ptr addrspace(5) %copy, ptr addrspace(5) %list)
  %first = va_arg ptr addrspace(5) %list, i32
  %second = va_arg ptr addrspace(5) %list, double
  %again = va_arg ptr addrspace(5) %copy, i32
  call void @llvm.va_end(ptr addrspace(5) %list)
  %twice = add i32 %first, %again
  %converted = sitofp i32 %twice to double
  %sum = fadd double %converted, %second
  ret double %sum
}

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %sum.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at

  %sum = call double (i32, ...) @add(i32 0, i32 %x, double 2.5)

  %sum.at = getelementptr double, ptr addrspace(1) %sum.out, i32 %id
  store double %sum, ptr addrspace(1) %sum.at
  ret void
}
