; Between two halves, exact, past the largest, and below the least.
; LAUNCH: --check --global 5 f32[]:1.0007,-1.0002,1.5,70000,-1e-09 b16[5] b16[5] b16[5]
; EXPECT: 1=0x3c01,0xbc00,0x3e00,0x7c00,0x8000
; EXPECT: 2=0x3c00,0xbc01,0x3e00,0x7bff,0x8001
; EXPECT: 3=0x3c00,0xbc00,0x3e00,0x7bff,0x8000

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %up.out,
    ptr addrspace(1) %down.out,
    ptr addrspace(1) %inward.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at

  %up = call half @llvm.fptrunc.round(float %x, metadata !"round.upward")
  %down = call half @llvm.fptrunc.round(float %x, metadata !"round.downward")
  %inward = call half @llvm.fptrunc.round(float %x, metadata !"round.towardzero")

  %up.at = getelementptr half, ptr addrspace(1) %up.out, i32 %id
  store half %up, ptr addrspace(1) %up.at
  %down.at = getelementptr half, ptr addrspace(1) %down.out, i32 %id
  store half %down, ptr addrspace(1) %down.at
  %inward.at = getelementptr half, ptr addrspace(1) %inward.out, i32 %id
  store half %inward, ptr addrspace(1) %inward.at
  ret void
}
