; Mode 13 rounds f32 up and f64 toward zero. The environment that was saved brings rounding to nearest back.
; CPUS: tahiti hawaii fiji gfx900 gfx90a gfx942 gfx1030 gfx1100
; LAUNCH: --check i32[]:13 i32[1] i32[1] b32[1] i32[1] i32[1]
; EXPECT: 1=1
; EXPECT: 2=13
; EXPECT: 3=0x3fd
; EXPECT: 4=2
; EXPECT: 5=1

define amdgpu_kernel void @k(
    ptr addrspace(1) %mode.in,
    ptr addrspace(1) %first.out,
    ptr addrspace(1) %changed.out,
    ptr addrspace(1) %modes.out,
    ptr addrspace(1) %field.out,
    ptr addrspace(1) %restored.out) strictfp {
  %mode = load i32, ptr addrspace(1) %mode.in

  %first = call i32 @llvm.get.rounding()
  %saved = call i64 @llvm.get.fpenv.i64()
  call void @llvm.set.rounding(i32 %mode)
  %changed = call i32 @llvm.get.rounding()
  %modes = call i32 @llvm.get.fpmode.i32()
  ; These are MODE's lowest two bits.
  call void @llvm.amdgcn.s.setreg(i32 2049, i32 2)
  %field = call i32 @llvm.amdgcn.s.getreg(i32 2049)
  call void @llvm.set.fpenv.i64(i64 %saved)
  %restored = call i32 @llvm.get.rounding()

  store i32 %first, ptr addrspace(1) %first.out
  store i32 %changed, ptr addrspace(1) %changed.out
  store i32 %modes, ptr addrspace(1) %modes.out
  store i32 %field, ptr addrspace(1) %field.out
  store i32 %restored, ptr addrspace(1) %restored.out
  ret void
}
