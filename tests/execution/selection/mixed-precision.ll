; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -verify-machineinstrs < %s | FileCheck %s --check-prefixes=CHECK,FMA
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s --check-prefixes=CHECK,MAD

; float(x.low) * float(x.high) + z
; CHECK-LABEL: {{^}}contracted:
; FMA: v_fma_mix_f32 {{.*}} op_sel:[{{0,1|1,0}},0] op_sel_hi:[1,1,0]
; LAUNCH: --kernel contracted --global 4 b32[4] b32[]:0xc0003e00,0x3400c200,0x64000001,0x47000000 b32[]:0x3f800000,0xbf000000,0x0,0x41000000
; EXPECT: 0=0xc0000000,0xbfa00000,0x38800000,0x41000000
define amdgpu_kernel void @contracted(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.slot
  %pair = bitcast i32 %x to <2 x half>
  %low = extractelement <2 x half> %pair, i32 0
  %high = extractelement <2 x half> %pair, i32 1
  %z = bitcast i32 %y to float
  %a = fpext half %low to float
  %b = fpext half %high to float
  %product = fmul contract float %a, %b
  %r = fadd contract float %product, %z
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %slot
  ret void
}

; The signs may change before the conversion and after it. A constant becomes a half.
; CHECK-LABEL: {{^}}signs:
; FMA: v_fma_mix_f32 {{.*}} -|{{v[0-9]+}}|, {{.*}}2.0
; LAUNCH: --kernel signs --global 4 b32[4] b32[]:0xc0003e00,0x3400c200,0x64000001,0x47000000 b32[]:0x3f800000,0xbf000000,0x0,0x41000000
; EXPECT: 0=0xbf800000,0x3fa00000,0x3ffffe00,0x40000000
define amdgpu_kernel void @signs(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.slot
  %pair = bitcast i32 %x to <2 x half>
  %low = extractelement <2 x half> %pair, i32 0
  %high = extractelement <2 x half> %pair, i32 1
  %z = bitcast i32 %y to float
  %minus = fneg half %low
  %a = fpext half %minus to float
  %size = call float @llvm.fabs.f32(float %a)
  %high.size = call half @llvm.fabs.f16(half %high)
  %b = fpext half %high.size to float
  %negative = fneg float %b
  %r = call float @llvm.fma.f32(float %size, float %negative, float 2.0)
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %slot
  ret void
}

; No half equals this constant.
; CHECK-LABEL: {{^}}float_constant:
; CHECK-NOT: _mix
; LAUNCH: --kernel float_constant --global 4 b32[4] b32[]:0xc0003e00,0x3400c200,0x64000001,0x47000000 b32[]:0x3f800000,0xbf000000,0x0,0x41000000
; EXPECT: 0=0x457fe000,0x45800200,0x45800800,0x45800800
define amdgpu_kernel void @float_constant(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.slot
  %pair = bitcast i32 %x to <2 x half>
  %low = extractelement <2 x half> %pair, i32 0
  %high = extractelement <2 x half> %pair, i32 1
  %z = bitcast i32 %y to float
  %a = fpext half %low to float
  %b = fpext half %high to float
  %r = call float @llvm.fma.f32(float %a, float %b, float 4097.0)
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %slot
  ret void
}

; A product of halves may fuse without a flag. v_mad_mix_f32 would lose the denormal half.
; CHECK-LABEL: {{^}}exact_product:
; FMA: v_fma_mix_f32
; MAD-NOT: _mix
; LAUNCH: --kernel exact_product --global 4 b32[4] b32[]:0xc0003e00,0x3400c200,0x64000001,0x47000000 b32[]:0x3f800000,0xbf000000,0x0,0x41000000
; EXPECT: 0=0x40800000,0x3e800000,0xb8800000,0x41000000
define amdgpu_kernel void @exact_product(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) "denormal-fp-math-f32"="preserve-sign" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.slot
  %pair = bitcast i32 %x to <2 x half>
  %low = extractelement <2 x half> %pair, i32 0
  %high = extractelement <2 x half> %pair, i32 1
  %z = bitcast i32 %y to float
  %a = fpext half %low to float
  %b = fpext half %high to float
  %product = fmul float %a, %b
  %r = fsub float %z, %product
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %slot
  ret void
}

; Here it may.
; CHECK-LABEL: {{^}}flushing:
; MAD: v_mad_mix_f32
; LAUNCH: --kernel flushing --global 2 b32[2] b32[]:0xc0003e00,0x3400c200 b32[]:0x3f800000,0xbf000000
; EXPECT: 0=0x40800000,0x3e800000
define amdgpu_kernel void @flushing(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) "denormal-fp-math"="preserve-sign" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.slot
  %pair = bitcast i32 %x to <2 x half>
  %low = extractelement <2 x half> %pair, i32 0
  %high = extractelement <2 x half> %pair, i32 1
  %z = bitcast i32 %y to float
  %a = fpext half %low to float
  %b = fpext half %high to float
  %product = fmul float %a, %b
  %r = fsub float %z, %product
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %slot
  ret void
}
