; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; The difference of two 7-bit numbers fits a byte.
; CHECK-LABEL: {{^}}fits:
; CHECK-NOT: {{v_min|v_max|v_med3}}
; CHECK: s_endpgm
; LAUNCH: --kernel fits --global 5 i8[5] i8[]:-128,127,-128,127,5 i8[]:127,-128,-128,127,9
; EXPECT: 0=-127,127,0,0,-2
define amdgpu_kernel void @fits(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i8, ptr addrspace(1) %xs, i32 %id
  %x = load i8, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i8, ptr addrspace(1) %ys, i32 %id
  %y = load i8, ptr addrspace(1) %y.slot
  %a = ashr i8 %x, 1
  %b = ashr i8 %y, 1
  %r = call i8 @llvm.ssub.sat.i8(i8 %a, i8 %b)
  %slot = getelementptr i8, ptr addrspace(1) %out, i32 %id
  store i8 %r, ptr addrspace(1) %slot
  ret void
}

; With one more bit it does not.
; LAUNCH: --kernel saturates --global 5 i8[5] i8[]:-128,127,-128,127,5 i8[]:127,-128,-128,127,9
; EXPECT: 0=-128,127,-64,64,1
define amdgpu_kernel void @saturates(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i8, ptr addrspace(1) %xs, i32 %id
  %x = load i8, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i8, ptr addrspace(1) %ys, i32 %id
  %y = load i8, ptr addrspace(1) %y.slot
  %b = ashr i8 %y, 1
  %r = call i8 @llvm.ssub.sat.i8(i8 %x, i8 %b)
  %slot = getelementptr i8, ptr addrspace(1) %out, i32 %id
  store i8 %r, ptr addrspace(1) %slot
  ret void
}
