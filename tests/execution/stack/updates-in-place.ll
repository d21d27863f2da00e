; A load from scratch memory starts ahead of a store to other bytes, but stays behind one that overlaps it.
; RUN: llc -mcpu=gfx900 %s -o - | FileCheck %s
; CHECK-LABEL: update:
; CHECK: buffer_load_dword
; CHECK-NOT: buffer_store
; CHECK: buffer_load_dword
; CHECK: buffer_store_dword
; CHECK: buffer_load_ubyte
; LAUNCH: --global 1 i32[1]
; EXPECT: 0=2

target triple = "amdgcn-amd-amdhsa"

define i32 @update(ptr addrspace(5) %array) noinline {
  %a = load i32, ptr addrspace(5) %array
  %a1 = add i32 %a, 1
  store i32 %a1, ptr addrspace(5) %array
  %third = getelementptr i32, ptr addrspace(5) %array, i32 2
  %b = load i32, ptr addrspace(5) %third
  %b1 = add i32 %b, 256
  store i32 %b1, ptr addrspace(5) %third
  %inside = getelementptr i8, ptr addrspace(5) %array, i32 9
  %byte = load i8, ptr addrspace(5) %inside
  %result = zext i8 %byte to i32
  ret i32 %result
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %array = alloca [4 x i32], addrspace(5)
  store [4 x i32] [i32 1, i32 2, i32 256, i32 4], ptr addrspace(5) %array
  %result = call i32 @update(ptr addrspace(5) %array)
  store i32 %result, ptr addrspace(1) %out
  ret void
}
