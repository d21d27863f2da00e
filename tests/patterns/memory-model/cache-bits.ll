; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,CDNA3
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s | FileCheck %s --check-prefixes=CHECK,RDNA2
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefixes=CHECK,RDNA3
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 < %s | FileCheck %s --check-prefixes=CHECK,RDNA4

; CHECK-LABEL: volatile:
; CDNA3: global_load{{.*}} off sc0 sc1{{$}}
; CDNA3: global_store{{.*}} off sc0 sc1{{$}}
; RDNA2: global_load{{.*}} off glc dlc{{$}}
; RDNA2: global_store{{.*}} off{{$}}
; RDNA2-NEXT: s_waitcnt_vscnt null, 0x0
; RDNA3: global_load{{.*}} off glc dlc{{$}}
; RDNA3: global_store{{.*}} off dlc{{$}}
; RDNA4: global_load{{.*}} off scope:SCOPE_SYS
; RDNA4: global_store{{.*}} off scope:SCOPE_SYS
define void @volatile(ptr addrspace(1) %p) {
  %x = load volatile i32, ptr addrspace(1) %p
  store volatile i32 %x, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: nontemporal:
; CDNA3: global_load{{.*}} off nt{{$}}
; CDNA3: global_store{{.*}} off nt{{$}}
; RDNA2: global_load{{.*}} off slc{{$}}
; RDNA2: global_store{{.*}} off glc slc{{$}}
; RDNA3: global_load{{.*}} off slc dlc{{$}}
; RDNA3: global_store{{.*}} off glc slc dlc{{$}}
; RDNA4: global_load{{.*}} off th:TH_LOAD_NT{{$}}
; RDNA4: global_store{{.*}} off th:TH_STORE_NT{{$}}
define void @nontemporal(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %x = load i32, ptr addrspace(1) %p, !nontemporal !0
  store i32 %x, ptr addrspace(1) %q, !nontemporal !0
  ret void
}

; An intrinsic gives the hardware's own bits.
; CHECK-LABEL: stated_bits:
; CDNA3: buffer_load{{.*}} sc0 sc1{{$}}
; RDNA2: buffer_load{{.*}} glc dlc{{$}}
; RDNA4: buffer_load{{.*}} th:TH_LOAD_RT_NT scope:SCOPE_DEV
define i32 @stated_bits(ptr addrspace(8) inreg %buffer) {
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 0, i32 0, i32 21)
  ret i32 %x
}

; CHECK-LABEL: buffer_pointer:
; CDNA3: buffer_load{{.*}} sc1{{$}}
; RDNA2: buffer_load{{.*}} glc dlc{{$}}
; RDNA4: buffer_load{{.*}} scope:SCOPE_DEV
define i32 @buffer_pointer(ptr addrspace(7) inreg %p) {
  %x = load atomic i32, ptr addrspace(7) %p syncscope("agent") monotonic, align 4
  ret i32 %x
}

!0 = !{i32 1}
