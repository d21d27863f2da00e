; The byte is loaded as part of its dword. Only one of the two fields that are taken from that can become the load.
; LAUNCH: --global 4 b32[2]
; EXPECT: 0=0x82828282,1

@bytes = internal addrspace(3) global [64 x i8] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i8, ptr addrspace(3) @bytes, i32 %id
  %sum = add i32 %id, 128
  %byte = trunc i32 %sum to i8
  store i8 %byte, ptr addrspace(3) %own
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %third = load i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @bytes, i32 2)
  call void @llvm.memset(ptr addrspace(1) align 4 %out, i8 %third, i64 4, i1 false)
  %sign = lshr i8 %third, 7
  %wide = sext i8 %sign to i32
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %wide, ptr addrspace(1) %second
  ret void
}
