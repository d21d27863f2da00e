; Source locations, in a syntax that every LLVM from 7 on reads. It stands for:
;
;   get.h     2  int get(global int *from) {
;             3    return *from; }
;   copy.cl  10  int next(global int *from) {
;            11    return get(from + 1); }
;            20  kernel void copy(global int *to, global int *from, global int *other) {
;            21    int first = next(from);
;            22    { int second = next(other);
;   body.inc  7      *to = first + second; }
;   copy.cl  24  }
;
; `get` is already inlined in `next`, and gcnc inlines `next`.
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-n32:64-S32-A5"
target triple = "amdgcn-amd-amdhsa"

define i32 @next(i32 addrspace(1)* %from) alwaysinline !dbg !11 {
  %at = getelementptr i32, i32 addrspace(1)* %from, i64 1, !dbg !22
  %value = load volatile i32, i32 addrspace(1)* %at, align 4, !dbg !20
  ret i32 %value, !dbg !22
}

define amdgpu_kernel void @copy(i32 addrspace(1)* %to, i32 addrspace(1)* %from, i32 addrspace(1)* %other) !dbg !12 {
  %first = call i32 @next(i32 addrspace(1)* %from), !dbg !23
  %second = call i32 @next(i32 addrspace(1)* %other), !dbg !24
  %sum = add i32 %first, %second, !dbg !25
  store i32 %sum, i32 addrspace(1)* %to, align 4, !dbg !25
  ret void, !dbg !26
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1, !2}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, emissionKind: LineTablesOnly)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 2, !"Dwarf Version", i32 5}
!3 = !DIFile(filename: "copy.cl", directory: "/src")
!4 = !DIFile(filename: "/include/get.h", directory: "/src")
!5 = !DIFile(filename: "parts/body.inc", directory: "/src")
!6 = !DISubroutineType(types: !{})
!10 = distinct !DISubprogram(name: "get", file: !4, line: 2, type: !6, isDefinition: true, unit: !0)
!11 = distinct !DISubprogram(name: "next", file: !3, line: 10, type: !6, isDefinition: true, unit: !0)
!12 = distinct !DISubprogram(name: "copy", file: !3, line: 20, type: !6, isDefinition: true, unit: !0)
!13 = distinct !DILexicalBlock(scope: !12, file: !3, line: 22, column: 3)
!14 = !DILexicalBlockFile(scope: !13, file: !5, discriminator: 0)
!20 = !DILocation(line: 3, column: 10, scope: !10, inlinedAt: !21)
!21 = distinct !DILocation(line: 11, column: 10, scope: !11)
!22 = !DILocation(line: 11, column: 19, scope: !11)
!23 = !DILocation(line: 21, column: 15, scope: !12)
!24 = !DILocation(line: 22, column: 18, scope: !13)
!25 = !DILocation(line: 7, column: 9, scope: !14)
!26 = !DILocation(line: 24, column: 1, scope: !12)
