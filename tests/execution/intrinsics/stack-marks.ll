; After `stackrestore`, the next array takes the place of the last.
; LAUNCH: --check i32[1] i32:5
; EXPECT: 0=1

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %length) {
  %mark = call ptr addrspace(5) @llvm.stacksave()
  %first = alloca i32, i32 %length, addrspace(5)
  %first.address = ptrtoint ptr addrspace(5) %first to i32
  store volatile i32 1, ptr addrspace(5) %first
  call void @llvm.stackrestore(ptr addrspace(5) %mark)
  %second = alloca i32, i32 %length, addrspace(5)
  %second.address = ptrtoint ptr addrspace(5) %second to i32
  store volatile i32 2, ptr addrspace(5) %second
  %is_same = icmp eq i32 %first.address, %second.address
  %result = zext i1 %is_same to i32
  store i32 %result, ptr addrspace(1) %out
  ret void
}
