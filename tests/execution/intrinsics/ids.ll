; The last work-item of a grid of 6 by 12 by 20, in groups of 2 by 3 by 4, writes its ids.
; CPUS: tahiti hawaii fiji gfx900 gfx90a gfx942
; LAUNCH: --check --global 6,12,20 --local 2,3,4 i32[7]
; EXPECT: 0=1,2,3,2,3,4,64

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %item.x = call i32 @llvm.amdgcn.workitem.id.x()
  %item.y = call i32 @llvm.amdgcn.workitem.id.y()
  %item.z = call i32 @llvm.amdgcn.workitem.id.z()
  %group.x = call i32 @llvm.amdgcn.workgroup.id.x()
  %group.y = call i32 @llvm.amdgcn.workgroup.id.y()
  %group.z = call i32 @llvm.amdgcn.workgroup.id.z()
  %lanes = call i32 @llvm.amdgcn.wavefrontsize()
  %sum.1 = add i32 %item.x, %item.y
  %sum.2 = add i32 %sum.1, %item.z
  %sum.3 = add i32 %sum.2, %group.x
  %sum.4 = add i32 %sum.3, %group.y
  %sum = add i32 %sum.4, %group.z
  %is_last = icmp eq i32 %sum, 15
  br i1 %is_last, label %write, label %end

write:
  %item.x.at = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %item.x, ptr addrspace(1) %item.x.at
  %item.y.at = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %item.y, ptr addrspace(1) %item.y.at
  %item.z.at = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %item.z, ptr addrspace(1) %item.z.at
  %group.x.at = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %group.x, ptr addrspace(1) %group.x.at
  %group.y.at = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %group.y, ptr addrspace(1) %group.y.at
  %group.z.at = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %group.z, ptr addrspace(1) %group.z.at
  %lanes.at = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %lanes, ptr addrspace(1) %lanes.at
  br label %end

end:
  ret void
}
