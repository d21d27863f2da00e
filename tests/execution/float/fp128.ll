; An fp128 is only moved, and its sign changed.
; LAUNCH: --check b64[]:0x5,0xbfff800000000000 b64[2] b64[2] b64[2]
; EXPECT: 1=0x5,0x3fff800000000000
; EXPECT: 2=0x5,0xbfff800000000000
; EXPECT: 3=0x0,0xc000000000000000

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %size.out,
    ptr addrspace(1) %negated.out,
    ptr addrspace(1) %signed.out) {
  %x = load fp128, ptr addrspace(1) %x.in

  %size = call fp128 @llvm.fabs.f128(fp128 %x)
  %negated = fneg fp128 %size
  %signed = call fp128 @llvm.copysign.f128(fp128 0xL00000000000000004000000000000000, fp128 %x)

  store fp128 %size, ptr addrspace(1) %size.out
  store fp128 %negated, ptr addrspace(1) %negated.out
  store fp128 %signed, ptr addrspace(1) %signed.out
  ret void
}
