; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O0 < %s | FileCheck %s --check-prefix=O0
; RUN: llc -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx900 < %s | FileCheck %s --check-prefix=MESA

; The prologue has the function's line, and a wait that of the instruction that it serves.
; CHECK-LABEL: {{^}}accesses:
; CHECK: .file 1 "/my \"src\"" "a\012(b, c).cl"
; CHECK-NEXT: .loc 1 10 0
; CHECK-NEXT: s_load
; CHECK: .loc 1 12 5
; CHECK-NOT: .loc
; CHECK: global_load_dword
; CHECK: .loc 1 13 5
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: ds_write_b32
; CHECK: .loc 1 14 5
; CHECK-NOT: .loc
; CHECK: s_barrier
; CHECK: .loc 1 16 5
; CHECK-NEXT: s_and_b64 exec
; CHECK-NEXT: s_cbranch_execz
; CHECK: .loc 1 17 5
; CHECK-NOT: .loc
; CHECK: global_atomic_add
; CHECK: .loc 1 18 5
; CHECK-NEXT: s_endpgm

; O0-LABEL: {{^}}accesses:
; O0: .loc 1 13 5
; O0-NOT: .loc
; O0: ds_write_b32
define amdgpu_kernel void @accesses(ptr addrspace(1) %data, ptr addrspace(3) %tile) !dbg !10 {
  %id = call i32 @llvm.amdgcn.workitem.id.x(), !dbg !DILocation(line: 11, column: 5, scope: !10)
  %from = getelementptr i32, ptr addrspace(1) %data, i32 %id, !dbg !DILocation(line: 11, column: 5, scope: !10)
  %to = getelementptr i32, ptr addrspace(3) %tile, i32 %id, !dbg !DILocation(line: 11, column: 5, scope: !10)
  %value = load i32, ptr addrspace(1) %from, !dbg !DILocation(line: 12, column: 5, scope: !10)
  store i32 %value, ptr addrspace(3) %to, !dbg !DILocation(line: 13, column: 5, scope: !10)
  call void @llvm.amdgcn.s.barrier(), !dbg !DILocation(line: 14, column: 5, scope: !10)
  %is_odd = icmp eq i32 %value, 1, !dbg !DILocation(line: 15, column: 5, scope: !10)
  br i1 %is_odd, label %count, label %end, !dbg !DILocation(line: 16, column: 5, scope: !10)
count:
  atomicrmw add ptr addrspace(1) %from, i32 %id syncscope("agent") monotonic, !dbg !DILocation(line: 17, column: 5, scope: !10)
  br label %end
end:
  ret void, !dbg !DILocation(line: 18, column: 5, scope: !10)
}

; A function without debug information ends the last row, and does not take the `!dbg` of a declaration or a global.
; CHECK-LABEL: {{^}}plain:
; CHECK: .loc 1 0 0
; CHECK-NOT: .loc
; CHECK: s_endpgm
declare !dbg !10 void @declared()
@variable = addrspace(1) global i32 0, !dbg !10
define amdgpu_kernel void @plain(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}

; Line 0 stands for its scope's line. A callee without lines takes the call's, and so does all that an intrinsic becomes.
; CHECK-LABEL: {{^}}borrowed:
; CHECK-NOT: .file
; CHECK: .loc 1 31 7
; CHECK-NOT: .loc
; CHECK: ds_write_b32
; CHECK: .loc 1 33 0
; CHECK-NOT: .loc
; CHECK: ds_write_b16
; CHECK: .loc 1 34 0
; CHECK-NOT: .loc
; CHECK: ds_write_b8
define void @borrowed(ptr addrspace(3) %a, i32 %word, i16 %half, <1 x i8> %byte) !dbg !30 {
  store volatile i32 %word, ptr addrspace(3) %a, !dbg !DILocation(line: 0, scope: !31)
  call void @store_half(ptr addrspace(3) %a, i16 %half), !dbg !DILocation(line: 33, scope: !30)
  call void @llvm.vp.store.v1i8.p3(<1 x i8> %byte, ptr addrspace(3) %a, <1 x i1> <i1 true>, i32 1), !dbg !DILocation(line: 34, scope: !30)
  ret void, !dbg !DILocation(line: 35, scope: !30)
}

define internal void @store_half(ptr addrspace(3) %a, i16 %half) alwaysinline {
  store volatile i16 %half, ptr addrspace(3) %a
  ret void
}

; A location that leads nowhere is none, and a cycle of calls ends.
; CHECK-LABEL: {{^}}damaged:
; CHECK: .loc 1 40 0
; CHECK-NOT: .loc 1 9
; CHECK: .loc 1 41 0
; CHECK-NEXT: ds_write_b8
define void @damaged(ptr addrspace(3) %a, i32 %word, i8 %byte) !dbg !40 {
  store volatile i32 %word, ptr addrspace(3) %a, !dbg !999
  store volatile i32 %word, ptr addrspace(3) %a, !dbg !1
  store volatile i32 %word, ptr addrspace(3) %a, !dbg !DILocation(line: 91)
  store volatile i32 %word, ptr addrspace(3) %a, !dbg !DILocation(line: 92, scope: !41)
  store volatile i8 %byte, ptr addrspace(3) %a, !dbg !42
  ret void
}

; The unit's addresses are labels, and a name stays within its string.
; CHECK: .section .debug_info,"",@progbits
; CHECK: .long .L.debug_line+0
; CHECK: .ascii "{{.*}}accesses\000accesses\000\001\012"
; CHECK-NEXT: .quad .Ltmp0
; CHECK-NEXT: .quad .Ltmp1
; CHECK: .section .debug_line,"",@progbits
; CHECK-NEXT: .L.debug_line:

; lld cannot read an addend of 32 bits that is in place.
; MESA: .section .debug_info,"",@progbits
; MESA-NOT: .long
; MESA: .quad .L.debug_line+0
; MESA-NOT: .long

!1 = !DIFile(filename: "a\0A(b, c).cl", directory: "/my \22src\22")
!2 = distinct !DIFile(filename: "a\0A(b, c).cl", directory: "/my \22src\22")
!10 = distinct !DISubprogram(name: "accesses", file: !1, line: 10)
!30 = distinct !DISubprogram(name: "borrowed", file: !2, line: 30)
!31 = distinct !DILexicalBlock(scope: !30, file: !2, line: 31, column: 7)
!40 = distinct !DISubprogram(name: "damaged", file: !1, line: 40)
!41 = distinct !DILexicalBlock(scope: !41, file: !1, line: 93)
!42 = !DILocation(line: 41, scope: !40, inlinedAt: !42)
