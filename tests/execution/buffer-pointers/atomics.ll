; Four lanes update shared elements, by one instruction or by a compare-and-swap loop.
; LAUNCH: --check --global 4 i32[6] f32[1]
; EXPECT: 0=6,15,0x00060000,1,7,7
; EXPECT: 1=6

define amdgpu_kernel void @k(ptr addrspace(1) %ints, ptr addrspace(1) %floats) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %sum = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %ints, i16 0, i64 24, i32 u0x30027000)
  atomicrmw add ptr addrspace(7) %sum, i32 %id seq_cst
  %bit = shl i32 1, %id
  %bits = getelementptr i32, ptr addrspace(7) %sum, i32 1
  atomicrmw or ptr addrspace(7) %bits, i32 %bit monotonic, !amdgpu.no.fine.grained.memory !{}
  %narrow = trunc i32 %id to i8
  %byte = getelementptr i8, ptr addrspace(7) %sum, i32 10
  atomicrmw add ptr addrspace(7) %byte, i8 %narrow syncscope("agent") acq_rel
  %total = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %floats, i16 0, i64 4, i32 u0x30027000)
  %float = uitofp i32 %id to float
  atomicrmw fadd ptr addrspace(7) %total, float %float monotonic

  %lock = getelementptr i32, ptr addrspace(7) %sum, i32 3
  %attempt = cmpxchg ptr addrspace(7) %lock, i32 0, i32 1 acquire monotonic
  %has.won = extractvalue { i32, i1 } %attempt, 1
  br i1 %has.won, label %winner, label %done
winner:
  %flag = getelementptr i32, ptr addrspace(7) %sum, i32 4
  store atomic i32 7, ptr addrspace(7) %flag release, align 4
  %seen = load atomic i32, ptr addrspace(7) %flag acquire, align 4
  %copy = getelementptr i32, ptr addrspace(7) %sum, i32 5
  atomicrmw add ptr addrspace(7) %copy, i32 %seen monotonic
  br label %done
done:
  ret void
}
