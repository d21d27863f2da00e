; Each group of two waves stores its number, waits for all groups, and then reads the number of the next. Its LDS must
; last through the wait. The barrier is used twice, and is not initialised: a runtime does that before the launch.
; CPUS: tahiti hawaii fiji gfx900 gfx90a gfx942 gfx1030 gfx1100
; LAUNCH: --check --global 384 --local 128 i32[3] i32[3] i32:3
; EXPECT: 1=21,32,13

; One group is missing.
; LAUNCH: --global 256 --local 128 i32[3] i32[3] i32:3
; FAILS: deadlock: no resident wave is left

@own = internal addrspace(3) global i32 poison

define amdgpu_kernel void @k(ptr addrspace(1) %shared, ptr addrspace(1) %out, i32 %groups) {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %number = add i32 %group, 1
  store i32 %number, ptr addrspace(3) @own
  %slot = getelementptr i32, ptr addrspace(1) %shared, i32 %group
  store i32 %number, ptr addrspace(1) %slot
  call void @sync(i32 %groups)

  %next = urem i32 %number, %groups
  %next.slot = getelementptr i32, ptr addrspace(1) %shared, i32 %next
  %seen = load i32, ptr addrspace(1) %next.slot
  call void @sync(i32 %groups)

  store i32 0, ptr addrspace(1) %slot
  %tens = mul i32 %seen, 10
  %kept = load i32, ptr addrspace(3) @own
  %result = add i32 %tens, %kept
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %group
  store i32 %result, ptr addrspace(1) %at
  ret void
}

define internal void @sync(i32 %groups) {
entry:
  fence syncscope("agent") release
  call void @llvm.amdgcn.s.barrier()
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is.first = icmp eq i32 %id, 0
  br i1 %is.first, label %wait, label %done
wait:
  %others = sub i32 %groups, 1
  call void @llvm.amdgcn.ds.gws.barrier(i32 %others, i32 0)
  br label %done
done:
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("agent") acquire
  ret void
}
