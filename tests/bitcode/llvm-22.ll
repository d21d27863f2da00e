; One of each kind of record that LLVM 22 writes and gcnc reads.
source_filename = "llvm-22.ll"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-n32:64-S32-A5"
target triple = "amdgcn-amd-amdhsa"

%pair = type { i8, <2 x float> }
%packed = type <{ i8, i64 }>

@numbers = addrspace(4) constant [4 x i32] [i32 3, i32 -1, i32 4, i32 -2147483648], align 16
@text = private addrspace(4) constant [6 x i8] c"hello\00"
@mixed = addrspace(1) global { %packed, half, double, i128 } { %packed <{ i8 1, i64 -9223372036854775808 }>, half 0xH3C00, double 2.5, i128 -36893488147419103233 }
@third = protected addrspace(1) externally_initialized global ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @numbers, i64 8)
@0 = internal addrspace(1) global [3 x i16] zeroinitializer
@listed = internal addrspace(1) global ptr addrspace(1) @0
@"gr\C3\B6\C3\9Fe" = weak_odr hidden addrspace(1) global i32 7
@tile = internal addrspace(3) global [64 x i32] poison, align 8
@twin = alias i32 (i32), ptr @collatz
@llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @listed to ptr)], section "llvm.metadata"

define amdgpu_kernel void @steps(ptr addrspace(1) noalias align 4 %out, i32 range(i32 1, 1000) %start) #0 !reqd_work_group_size !5 {
  %count = call i32 @collatz(i32 %start)
  store i32 %count, ptr addrspace(1) %out
  ret void
}

; The blocks are out of order, so that operands lie ahead.
define i32 @collatz(i32 %start) noinline !dbg !6 {
entry:
    #dbg_value(i32 %start, !8, !DIExpression(), !9)
  br label %test, !dbg !9
step:
  %odd = trunc i32 %number to i1
  %half = lshr i32 %number, 1
  %tripled = mul nuw i32 %number, 3
  %up = add nuw nsw i32 %tripled, 1
  %next = select i1 %odd, i32 %up, i32 %half
  %more = add i32 %count, 1, !dbg !9
  br label %test
test:
  %number = phi i32 [ %start, %entry ], [ %next, %step ]
  %count = phi i32 [ 0, %entry ], [ %more, %step ]
  %done = icmp samesign ult i32 %number, 2
  br i1 %done, label %exit, label %step
exit:
  ret i32 %count
}

define <2 x float> @floats(<2 x float> %v, float %x, double %y, i32 %i) "denormal-fp-math-f32"="preserve-sign" {
  %negated = fneg nnan float %x
  %quotient = fdiv float %negated, 3.0, !fpmath !4
  %narrow = fptrunc double %y to float
  %product = fmul contract float %quotient, %narrow
  %counted = uitofp nneg i32 %i to float
  %sum = fadd contract float %product, %counted
  %root = call afn float @llvm.sqrt.f32(float %sum)
  %less = fcmp olt float %root, %x
  %lane = extractelement <2 x float> %v, i1 %less
  %inserted = insertelement <2 x float> splat (float 1.5), float %lane, i32 1
  %shuffled = shufflevector <2 x float> %inserted, <2 x float> %v, <2 x i32> <i32 1, i32 2>
  ret <2 x float> %shuffled
}

define signext i8 @aggregates(ptr addrspace(5) byval(%pair) align 8 %in, i16 zeroext %key) {
  %slot = alloca [4 x i8], align 4, addrspace(5)
  %whole = load %pair, ptr addrspace(5) %in
  %changed = insertvalue %pair %whole, i8 9, 0
  %byte = extractvalue %pair %changed, 0
  store volatile i8 %byte, ptr addrspace(5) %slot
  %frozen = freeze i16 %key
  switch i16 %frozen, label %letter [ i16 -1, label %never
                                      i16 7, label %kept ]
never:
  unreachable
kept:
  %back = load volatile i8, ptr addrspace(5) %slot
  ret i8 %back
letter:
  %at = getelementptr inbounds nuw [6 x i8], ptr addrspace(4) @text, i16 0, i16 %key
  %character = load i8, ptr addrspace(4) %at
  ret i8 %character
}

define void @atomics(ptr addrspace(1) %p, ptr %callee) {
  %old = atomicrmw umax ptr addrspace(1) %p, i32 5 syncscope("agent") monotonic
  fence syncscope("workgroup") release
  %seen = load atomic i32, ptr addrspace(1) %p syncscope("singlethread") acquire, align 4
  %outcome = cmpxchg weak ptr addrspace(1) %p, i32 %old, i32 %seen monotonic acquire
  %value = extractvalue { i32, i1 } %outcome, 0
  %moved = call i32 asm sideeffect "v_mov_b32 $0, $1", "=v,v"(i32 %value)
  %result = call i32 %callee(i32 %moved)
  store atomic i32 %result, ptr addrspace(1) %p seq_cst, align 4
  ret void
}

define amdgpu_kernel void @shares(ptr addrspace(4) byref(%packed) %argument, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x(), !range !3
  %wide = load i64, ptr addrspace(4) %argument, align 1
  %low = trunc i64 %wide to i32
  %own = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  store i32 %low, ptr addrspace(3) %own
  call void @llvm.amdgcn.s.barrier()
  %last = load i32, ptr addrspacecast (ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i32 252) to ptr)
  %exec = call i64 @llvm.read_register.i64(metadata !10)
  %lanes = trunc i64 %exec to i32
  %both = or disjoint i32 %last, %lanes
  store i32 %both, ptr addrspace(1) %out
  ret void
}

attributes #0 = { nounwind memory(argmem: write) "amdgpu-flat-work-group-size"="1,1" }

!llvm.dbg.cu = !{!11}
!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!2 = !{i32 2, i32 0}
!3 = !{i32 0, i32 64}
!4 = !{float 2.5}
!5 = !{i32 1, i32 1, i32 1}
!6 = distinct !DISubprogram(name: "collatz", file: !7, spFlags: DISPFlagDefinition, unit: !11)
!7 = !DIFile(filename: "collatz.c", directory: "")
!8 = !DILocalVariable(name: "start", scope: !6)
!9 = !DILocation(line: 1, scope: !6)
!10 = !{!"exec"}
!11 = distinct !DICompileUnit(language: DW_LANG_C, file: !7)
