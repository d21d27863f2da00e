; One wave hands a value to another. The store comes later in the code than the load, but runs before it.
; LAUNCH: --global 128 --local 128 i32[1] i32[1] i32[1]
; EXPECT: 0=42

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %data, ptr addrspace(1) noalias %flag) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is_reader = icmp eq i32 %id, 0
  br i1 %is_reader, label %wait, label %other

wait:
  %seen = load atomic i32, ptr addrspace(1) %flag syncscope("workgroup") acquire, align 4
  %is_early = icmp eq i32 %seen, 0
  br i1 %is_early, label %wait, label %read

read:
  %value = load i32, ptr addrspace(1) %data
  store i32 %value, ptr addrspace(1) %out
  br label %other

other:
  %is_writer = icmp eq i32 %id, 64
  br i1 %is_writer, label %write, label %end

write:
  store i32 42, ptr addrspace(1) %data
  store atomic i32 1, ptr addrspace(1) %flag syncscope("workgroup") release, align 4
  br label %end

end:
  ret void
}
