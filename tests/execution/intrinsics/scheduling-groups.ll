; LAUNCH: --check --kernel backwards --global 2 --local 2 u32[]:1,2
; EXPECT: 0=16,8

@tile = addrspace(3) global [2 x i32] poison

; The hints ask for the reverse of the only correct order. Each item gets 8 times the other's value.
define amdgpu_kernel void @backwards(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %own = load i32, ptr addrspace(1) %at
  %slot = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  store i32 %own, ptr addrspace(3) %slot
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %other.id = xor i32 %id, 1
  %other.slot = getelementptr i32, ptr addrspace(3) @tile, i32 %other.id
  %other = load i32, ptr addrspace(3) %other.slot
  %scaled = mul i32 %other, 8
  store i32 %scaled, ptr addrspace(1) %at
  call void @llvm.amdgcn.sched.group.barrier(i32 64, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 2, i32 3, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 512, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 32, i32 1, i32 0)
  call void @llvm.amdgcn.iglp.opt(i32 0)
  ret void
}
