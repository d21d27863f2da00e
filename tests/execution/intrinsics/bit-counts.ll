; Counts and reversals of bits. `sffbh` counts the leading bits that equal the sign, or gives -1 if all do.
; LAUNCH: --check --global 4 b32[]:0x0,0x12345678,0xfff00000,0xffffffff i32[4] i32[4] i32[4] i32[4] b32[4] b32[4]
; EXPECT: 1=0,13,12,32
; EXPECT: 2=32,3,0,0
; EXPECT: 3=32,3,20,0
; EXPECT: 4=-1,3,12,-1
; EXPECT: 5=0x0,0x78563412,0xf0ff,0xffffffff
; EXPECT: 6=0x0,0x1e6a2c48,0xfff,0xffffffff

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %ctpop.out,
    ptr addrspace(1) %ctlz.out,
    ptr addrspace(1) %cttz.out,
    ptr addrspace(1) %sffbh.out,
    ptr addrspace(1) %bswap.out,
    ptr addrspace(1) %bitreverse.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at

  %ctpop = call i32 @llvm.ctpop(i32 %x)
  %ctpop.at = getelementptr i32, ptr addrspace(1) %ctpop.out, i32 %id
  store i32 %ctpop, ptr addrspace(1) %ctpop.at

  %ctlz = call i32 @llvm.ctlz(i32 %x, i1 false)
  %ctlz.at = getelementptr i32, ptr addrspace(1) %ctlz.out, i32 %id
  store i32 %ctlz, ptr addrspace(1) %ctlz.at

  %cttz = call i32 @llvm.cttz(i32 %x, i1 false)
  %cttz.at = getelementptr i32, ptr addrspace(1) %cttz.out, i32 %id
  store i32 %cttz, ptr addrspace(1) %cttz.at

  %sffbh = call i32 @llvm.amdgcn.sffbh(i32 %x)
  %sffbh.at = getelementptr i32, ptr addrspace(1) %sffbh.out, i32 %id
  store i32 %sffbh, ptr addrspace(1) %sffbh.at

  %bswap = call i32 @llvm.bswap(i32 %x)
  %bswap.at = getelementptr i32, ptr addrspace(1) %bswap.out, i32 %id
  store i32 %bswap, ptr addrspace(1) %bswap.at

  %bitreverse = call i32 @llvm.bitreverse(i32 %x)
  %bitreverse.at = getelementptr i32, ptr addrspace(1) %bitreverse.out, i32 %id
  store i32 %bitreverse, ptr addrspace(1) %bitreverse.at
  ret void
}
