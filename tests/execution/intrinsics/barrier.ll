; The first work-item reads what the last one, of another wave, wrote before the barrier.
; LAUNCH: --check --global 128 --local 128 i32[1]
; EXPECT: 0=127

@lds = internal addrspace(3) global [128 x i32] poison

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) @lds, i32 %id
  store i32 %id, ptr addrspace(3) %own
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  call void @llvm.amdgcn.s.barrier()
  call void @llvm.amdgcn.wave.barrier()
  %is_first = icmp eq i32 %id, 0
  br i1 %is_first, label %read, label %end

read:
  %last = getelementptr i32, ptr addrspace(3) @lds, i32 127
  %value = load i32, ptr addrspace(3) %last
  store i32 %value, ptr addrspace(1) %out
  br label %end

end:
  ret void
}
