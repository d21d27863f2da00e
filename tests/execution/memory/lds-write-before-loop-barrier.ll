; The store at the loop's end must be waited for before the barrier at its start. Each round, an item takes the value
; of one in the other wave, and adds 1.
; LAUNCH: --global 128 --local 128 i32[128] i32:3
; EXPECT: 0=67,68,69,70

@values = internal addrspace(3) global [128 x i32] poison

define amdgpu_kernel void @exchange(ptr addrspace(1) %out, i32 %rounds) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = xor i32 %id, 64
  %mine = getelementptr i32, ptr addrspace(3) @values, i32 %id
  %theirs = getelementptr i32, ptr addrspace(3) @values, i32 %other
  store i32 %id, ptr addrspace(3) %mine
  br label %loop

loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %taken = load i32, ptr addrspace(3) %theirs
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %value = add i32 %taken, 1
  store i32 %value, ptr addrspace(3) %mine
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, %rounds
  br i1 %again, label %loop, label %done

done:
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %to
  ret void
}
