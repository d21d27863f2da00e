; LAUNCH: --check b64[4] b64:0x8000000100200003
; EXPECT: 0=0x00f0000f,0xf000000f00f0000f,0x21,0x8121

define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %mask) {
  %low = trunc i64 %mask to i32
  %whole32 = call i32 @llvm.amdgcn.s.wqm(i32 %low)
  store i32 %whole32, ptr addrspace(1) %out
  %whole64 = call i64 @llvm.amdgcn.s.wqm(i64 %mask)
  %at1 = getelementptr i64, ptr addrspace(1) %out, i32 1
  store i64 %whole64, ptr addrspace(1) %at1
  %quads32 = call i32 @llvm.amdgcn.s.quadmask(i32 %low)
  %at2 = getelementptr i64, ptr addrspace(1) %out, i32 2
  store i32 %quads32, ptr addrspace(1) %at2
  %quads64 = call i64 @llvm.amdgcn.s.quadmask(i64 %mask)
  %at3 = getelementptr i64, ptr addrspace(1) %out, i32 3
  store i64 %quads64, ptr addrspace(1) %at3
  call void @llvm.amdgcn.s.ttracedata(i32 %low)
  ret void
}
