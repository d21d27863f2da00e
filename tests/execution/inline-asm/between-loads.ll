; Loads merge and move across assembly that touches no memory, but not across a store.
; RUN: llc -mcpu=gfx900 %s -o - | FileCheck %s
; CHECK: global_load_dwordx2
; CHECK-NOT: global_load
; CHECK: global_store_dword
; LAUNCH: --global 2 i32[4]:1..
; EXPECT: 0=3,1,7,3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr [2 x i32], ptr addrspace(1) %p, i32 %id
  %second = getelementptr i32, ptr addrspace(1) %first, i32 1
  %a = load i32, ptr addrspace(1) %first, align 8
  %x = call i32 asm "v_mov_b32 $0, $1", "=v,v"(i32 %a) #0
  %b = load i32, ptr addrspace(1) %second
  %y = call i32 asm "v_xor_b32 $0, $1, $2", "=v,v,v"(i32 %x, i32 %b) #0
  %again = load i32, ptr addrspace(1) %first, align 8
  store i32 %y, ptr addrspace(1) %first
  store i32 %again, ptr addrspace(1) %second
  ret void
}

attributes #0 = { convergent memory(none) }
