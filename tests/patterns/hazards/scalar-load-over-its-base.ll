; Under xnack a load that straddles a page is replayed, so one that is aligned below its size must not overwrite its base.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -mattr=+xnack < %s | FileCheck %s
; CHECK-NOT: s_load_dwordx{{[0-9]+}} s[[[FIRST:[0-9]+]]:{{[0-9]+}}], s[[[FIRST]]:
; CHECK: s_endpgm
define amdgpu_kernel void @k(ptr addrspace(4) %in, ptr addrspace(1) %out, i64 %i) {
  %p = getelementptr i32, ptr addrspace(4) %in, i64 %i
  %v = load <4 x i32>, ptr addrspace(4) %p, align 4
  store <4 x i32> %v, ptr addrspace(1) %out
  ret void
}
