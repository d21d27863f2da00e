; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK,GFX9 %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK,GFX8 %s

; Before gfx9, a VGPR that may be negative takes no immediate.
; CHECK-LABEL: {{^}}constant_term:
; GFX9: buffer_load_dword v0, v0, s[16:19], 0 offen offset:8 glc slc
; GFX8: buffer_load_dword v0, v0, s[16:19], 0 offen glc slc
define i32 @constant_term(<4 x i32> inreg %buffer, i32 %offset) {
  %sum = add i32 %offset, 8
  %value = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 %sum, i32 0, i32 3)
  ret i32 %value
}

; An index of 0 is still an index. An atomic whose old value is not used does not ask for it.
; CHECK-LABEL: {{^}}unused_atomic:
; CHECK: buffer_atomic_add v0, v{{[0-9]+}}, s[16:19], 0 idxen{{$}}
define void @unused_atomic(<4 x i32> inreg %buffer, i32 %value) {
  call i32 @llvm.amdgcn.struct.buffer.atomic.add(i32 %value, <4 x i32> %buffer, i32 0, i32 0, i32 0, i32 0)
  ret void
}

; A volatile load stays, though nothing uses it.
; CHECK-LABEL: {{^}}unused_volatile:
; CHECK: buffer_load_dword v{{[0-9]+}}, off, s[16:19], 0 glc
define void @unused_volatile(<4 x i32> inreg %buffer) {
  call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 0, i32 0, i32 -2147483648)
  ret void
}

; CHECK-LABEL: {{^}}scalar:
; CHECK: s_buffer_load_dword s{{[0-9]+}}, s[16:19], 0x10
define i32 @scalar(<4 x i32> inreg %buffer) {
  %value = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %buffer, i32 16, i32 0)
  ret i32 %value
}

; A buffer pointer is passed as its descriptor and then its offset.
; CHECK-LABEL: {{^}}passed_pointer:
; CHECK: buffer_load_dword v0, v{{[0-9]+}}, s[16:19], 0 offen
define i32 @passed_pointer(ptr addrspace(7) inreg %pointer) {
  %value = load i32, ptr addrspace(7) %pointer
  ret i32 %value
}

; CHECK-LABEL: {{^}}undefined_descriptor:
; CHECK: buffer_atomic_add
define i32 @undefined_descriptor() {
  %old = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> poison, i32 4, i32 0, i32 0)
  ret i32 %old
}
