; The device library's malloc reads the time this way from RDNA 3 on.
; CPUS: gfx1100 gfx1201
; LAUNCH: --check i32[1]
; EXPECT: 0=1

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %first = call i32 @llvm.amdgcn.s.sendmsg.rtn.i32(i32 131)
  %wide = call i64 @llvm.amdgcn.s.sendmsg.rtn.i64(i32 131)
  %second = trunc i64 %wide to i32
  %holds = icmp ule i32 %first, %second
  %result = zext i1 %holds to i32
  store i32 %result, ptr addrspace(1) %out
  ret void
}
