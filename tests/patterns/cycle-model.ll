; The cache and LDS bound these kernels. A compute unit's four SIMDs share them, so a line or a pass costs 4 cycles.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=hsaco %s -o %t
; RUN: gcnc run %t --kernel lines --global 64 i32[1024] | FileCheck %s --check-prefix=LINES
; RUN: gcnc run %t --kernel banks --global 64 | FileCheck %s --check-prefix=BANKS

; Each lane has a cache line of its own.
; LINES: about 256 cycles
define amdgpu_kernel void @lines(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr [16 x i32], ptr addrspace(1) %out, i32 %id
  store i32 0, ptr addrspace(1) %slot
  ret void
}

@tile = addrspace(3) global [16 x [32 x i32]] poison

; Each half of the wave stores to 16 addresses in one bank.
; BANKS: about 128 cycles
define amdgpu_kernel void @banks() {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = and i32 %id, 15
  %slot = getelementptr [32 x i32], ptr addrspace(3) @tile, i32 %row
  store volatile i32 0, ptr addrspace(3) %slot
  ret void
}
