; An argument is no constant. The size of the object behind one is not known, which is -1 as a greatest size and 0 as a
; least. A kernel has no return address. The other hints change nothing.
; LAUNCH: --check i32[5] i32:7
; EXPECT: 0=0,-1,0,0,7

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %slot = alloca i32, addrspace(5)
  %is_constant = call i1 @llvm.is.constant(i32 %x)
  %constant = zext i1 %is_constant to i32
  %greatest = call i32 @llvm.objectsize(ptr addrspace(1) %out, i1 false, i1 false, i1 false)
  %least = call i32 @llvm.objectsize(ptr addrspace(1) %out, i1 true, i1 false, i1 false)
  %caller = call ptr @llvm.returnaddress(i32 0)
  %address = ptrtoint ptr %caller to i32

  %is_small = icmp ult i32 %x, 8
  call void @llvm.assume(i1 %is_small)
  call void @llvm.lifetime.start(ptr addrspace(5) %slot)
  store volatile i32 %x, ptr addrspace(5) %slot
  call void @llvm.debugtrap()
  %kept = load volatile i32, ptr addrspace(5) %slot
  call void @llvm.lifetime.end(ptr addrspace(5) %slot)

  %constant.at = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %constant, ptr addrspace(1) %constant.at
  %greatest.at = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %greatest, ptr addrspace(1) %greatest.at
  %least.at = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %least, ptr addrspace(1) %least.at
  %address.at = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %address, ptr addrspace(1) %address.at
  %kept.at = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %kept, ptr addrspace(1) %kept.at
  ret void
}
