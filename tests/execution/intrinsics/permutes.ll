; `ds.bpermute` reads from the lane at a byte address, and `ds.permute` writes to it. The DPP control 0x111 shifts a row
; right by one lane; the first lane then gets zero or keeps its old value.
; CPUS: fiji gfx900
; LAUNCH: --check --global 4 i32[]:10,11,12,13 i32[]:4,8,12,0 i32[4] i32[4] i32[4] i32[4]
; EXPECT: 2=11,12,13,10
; EXPECT: 3=13,10,11,12
; EXPECT: 4=0,10,11,12
; EXPECT: 5=7,10,11,12

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %address.in,
    ptr addrspace(1) %ds_bpermute.out,
    ptr addrspace(1) %ds_permute.out,
    ptr addrspace(1) %mov_dpp.out,
    ptr addrspace(1) %update_dpp.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %address.at = getelementptr i32, ptr addrspace(1) %address.in, i32 %id
  %address = load i32, ptr addrspace(1) %address.at

  %ds_bpermute = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  %ds_bpermute.at = getelementptr i32, ptr addrspace(1) %ds_bpermute.out, i32 %id
  store i32 %ds_bpermute, ptr addrspace(1) %ds_bpermute.at

  %ds_permute = call i32 @llvm.amdgcn.ds.permute(i32 %address, i32 %x)
  %ds_permute.at = getelementptr i32, ptr addrspace(1) %ds_permute.out, i32 %id
  store i32 %ds_permute, ptr addrspace(1) %ds_permute.at

  %mov_dpp = call i32 @llvm.amdgcn.mov.dpp(i32 %x, i32 273, i32 15, i32 15, i1 true)
  %mov_dpp.at = getelementptr i32, ptr addrspace(1) %mov_dpp.out, i32 %id
  store i32 %mov_dpp, ptr addrspace(1) %mov_dpp.at

  %update_dpp = call i32 @llvm.amdgcn.update.dpp(i32 7, i32 %x, i32 273, i32 15, i32 15, i1 false)
  %update_dpp.at = getelementptr i32, ptr addrspace(1) %update_dpp.out, i32 %id
  store i32 %update_dpp, ptr addrspace(1) %update_dpp.at
  ret void
}
