; Adds up integers: each group of 128 halves its part in LDS, and adds what is left to the total.
;
; LAUNCH: --global 256 --local 128 i32[1] i32[256]:1..
; EXPECT: 0=32896

target triple = "amdgcn-amd-amdhsa"

@partial = internal addrspace(3) global [128 x i32] undef

define amdgpu_kernel void @sum(ptr addrspace(1) %total, ptr addrspace(1) %numbers) !reqd_work_group_size !0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul i32 %group, 128
  %id = add i32 %first, %item
  %source = getelementptr i32, ptr addrspace(1) %numbers, i32 %id
  %number = load i32, ptr addrspace(1) %source
  %mine = getelementptr i32, ptr addrspace(3) @partial, i32 %item
  store i32 %number, ptr addrspace(3) %mine
  br label %round

round:
  %distance = phi i32 [ 64, %entry ], [ %nearer, %next ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %works = icmp ult i32 %item, %distance
  br i1 %works, label %add, label %next

add:
  %other = getelementptr i32, ptr addrspace(3) %mine, i32 %distance
  %left = load i32, ptr addrspace(3) %mine
  %right = load i32, ptr addrspace(3) %other
  %both = add i32 %left, %right
  store i32 %both, ptr addrspace(3) %mine
  br label %next

next:
  %nearer = lshr i32 %distance, 1
  %more = icmp ne i32 %nearer, 0
  br i1 %more, label %round, label %finish

finish:
  %leads = icmp eq i32 %item, 0
  br i1 %leads, label %publish, label %done

publish:
  %part = load i32, ptr addrspace(3) @partial
  atomicrmw add ptr addrspace(1) %total, i32 %part syncscope("agent") monotonic
  br label %done

done:
  ret void
}

!0 = !{i32 128, i32 1, i32 1}
