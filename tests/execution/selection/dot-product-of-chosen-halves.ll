; CDNA 3's dot products have no `op_sel`, with which the others read a splat or swapped halves.
;
; CPUS: gfx906 gfx90a gfx942 gfx950 gfx1030
; LAUNCH: --global 1 --check i32[]:0x00050003
; EXPECT: 0=38

define amdgpu_kernel void @dots(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %x = load <2 x i16>, ptr addrspace(1) %at
  %swapped = shufflevector <2 x i16> %x, <2 x i16> poison, <2 x i32> <i32 1, i32 0>
  %sum = call i32 @llvm.amdgcn.sdot2(<2 x i16> %x, <2 x i16> splat (i16 1), i32 0, i1 false)
  %result = call i32 @llvm.amdgcn.udot2(<2 x i16> %x, <2 x i16> %swapped, i32 %sum, i1 false)
  store i32 %result, ptr addrspace(1) %at
  ret void
}
