; Five lanes append to a counter that starts at 10, and the two odd ones then consume from it. Plain accesses to LDS in
; between need their own m0 on the older processors.
; LAUNCH: --check --global 5 i32[5] i32[5] i32[5]
; EXPECT: 0=10,10,10,10,10
; EXPECT: 1=0,15,0,15,0
; EXPECT: 2=13,13,13,13,13

@counters = internal addrspace(3) global [4 x i32] poison

define amdgpu_kernel void @k(ptr addrspace(1) %appended, ptr addrspace(1) %consumed, ptr addrspace(1) %final) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %counter = getelementptr i32, ptr addrspace(3) @counters, i32 2
  store i32 10, ptr addrspace(3) %counter
  %before.append = call i32 @llvm.amdgcn.ds.append(ptr addrspace(3) %counter, i1 false)
  %appended.at = getelementptr i32, ptr addrspace(1) %appended, i32 %id
  store i32 %before.append, ptr addrspace(1) %appended.at
  %is.odd = trunc i32 %id to i1
  br i1 %is.odd, label %odd, label %done
odd:
  %before.consume = call i32 @llvm.amdgcn.ds.consume(ptr addrspace(3) %counter, i1 false)
  %consumed.at = getelementptr i32, ptr addrspace(1) %consumed, i32 %id
  store i32 %before.consume, ptr addrspace(1) %consumed.at
  br label %done
done:
  call void @llvm.amdgcn.wave.barrier()
  %count = load i32, ptr addrspace(3) %counter
  %final.at = getelementptr i32, ptr addrspace(1) %final, i32 %id
  store i32 %count, ptr addrspace(1) %final.at
  ret void
}
