; Each lane takes its own bit of a mask.
; CPUS: tahiti hawaii fiji gfx900 gfx90a gfx942
; LAUNCH: --check --global 36 b64[]:0x500000006 i8[36]
; EXPECT: 1=0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,1,0

define amdgpu_kernel void @k(
    ptr addrspace(1) %mask.in,
    ptr addrspace(1) %bit.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()

  %mask = load i64, ptr addrspace(1) %mask.in
  %is.set = call i1 @llvm.amdgcn.inverse.ballot(i64 %mask)
  %bit = zext i1 %is.set to i8

  %bit.at = getelementptr i8, ptr addrspace(1) %bit.out, i32 %id
  store i8 %bit, ptr addrspace(1) %bit.at
  ret void
}
