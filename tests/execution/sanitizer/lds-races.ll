; `../update.py` makes this file from lds-races.cl.
; CPUS: tahiti gfx900 gfx942 gfx1030 gfx1100 gfx1201
; LAUNCH: --sanitize --kernel reverse --global 128 --local 128 i32[128] i32:0
; FAILS: a race on offset
; FAILS: of the LDS variable 'reverse.tile': no barrier orders
; FAILS: lds-races.cl:13
; FAILS: lds-races.cl:15
; LAUNCH: --sanitize --kernel reverse --global 128 --local 128 i32[128] i32:1
; EXPECT: 0=381,378
; LAUNCH: --sanitize --kernel broadcast --global 128 --local 128 i32[128] i32:7 i32:0
; FAILS: a race
; FAILS: lds-races.cl:27
; FAILS: lds-races.cl:30
; LAUNCH: --sanitize --kernel broadcast --global 128 --local 128 i32[128] i32:7 i32:1
; EXPECT: 0=7,7
; LAUNCH: --sanitize --kernel tiles --global 128 --local 128 i32[128] i32[256] i32:2 i32:0
; FAILS: a race
; FAILS: lds-races.cl:44
; FAILS: lds-races.cl:46
; LAUNCH: --sanitize --kernel tiles --global 128 --local 128 i32[128] i32[256]:1 i32:2 i32:1
; EXPECT: 0=2,2
; LAUNCH: --sanitize --kernel histogram --global 128 --local 128 i32[4] i32:2
; FAILS: a race
; FAILS: lds-races.cl:64
; FAILS: lds-races.cl:66
; LAUNCH: --sanitize --kernel histogram --global 128 --local 128 i32[4] i32:1
; FAILS: a race
; FAILS: lds-races.cl:68
; LAUNCH: --sanitize --kernel histogram --global 128 --local 128 i32[4] i32:3
; EXPECT: 0=32,32,32,32
; LAUNCH: --sanitize --kernel one_wave --global 32 --local 32 i32[32]
; EXPECT: 0=31,30
; LAUNCH: --sanitize --kernel neighbouring_bytes --global 128 --local 128 u8[128]
; EXPECT: 0=127,63,126
; LAUNCH: --sanitize --kernel same_value --global 128 --local 128 i32[1] i32:0
; EXPECT: 0=1
; LAUNCH: --sanitize --kernel same_value --global 128 --local 128 i32[1] i32:1
; FAILS: a race
; FAILS: lds-races.cl:99
; LAUNCH: --sanitize --kernel all_clear --global 128 --local 128 i32[1] i32:0
; FAILS: a race
; FAILS: lds-races.cl:113
; FAILS: lds-races.cl:115
; LAUNCH: --sanitize --kernel all_clear --global 128 --local 128 i32[1] i32:1
; EXPECT: 0=1
; LAUNCH: --sanitize --kernel all_find --global 192 --local 192 i32[192] i32:128
; FAILS: a race
; FAILS: lds-races.cl:131
; FAILS: lds-races.cl:133
; LAUNCH: --sanitize --kernel all_find --global 192 --local 192 i32[192] i32:192
; EXPECT: 0=1,1
; LAUNCH: --sanitize --kernel narrow_atomic --global 128 --local 128 i32[1] i32:1
; EXPECT: 0=32
; LAUNCH: --sanitize --kernel narrow_atomic --global 128 --local 128 i32[1] i32:0
; FAILS: a race
; FAILS: lds-races.cl:147
; LAUNCH: --sanitize --kernel flag --global 128 --local 128 i32[1] i32:0
; EXPECT: 0=5
; LAUNCH: --sanitize --kernel flag --global 128 --local 128 i32[1] i32:127
; EXPECT: 0=5
; LAUNCH: --sanitize --kernel early_flag --global 128 --local 128 i32[1]
; FAILS: a race
; FAILS: lds-races.cl:182
; LAUNCH: --sanitize --kernel relaxed --global 128 --local 128 i32[128]
; EXPECT: 0=0
; LAUNCH: --sanitize --kernel widened --global 128 --local 128 i32[128]
; EXPECT: 0=6
; LAUNCH: --sanitize --kernel speculated --global 128 --local 128 i32[128] i32:5 i32:127
; EXPECT: 0=0,1
; LAUNCH: --sanitize --kernel speculated --global 128 --local 128 i32[128] i32:5 i32:0
; FAILS: a race
; CPUS: gfx1100
; LAUNCH: --sanitize --kernel in_step --global 64 i32[1]
; FAILS: a race
; CPUS: gfx900
; LAUNCH: --sanitize --kernel in_step --global 64 i32[1]
; EXPECT: 0=2016

source_filename = "lds-races.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@reverse.tile = internal unnamed_addr addrspace(3) global [128 x i32] undef, align 4
@broadcast.shared = internal unnamed_addr addrspace(3) global i32 undef, align 4
@tiles.tile = internal unnamed_addr addrspace(3) global [128 x i32] undef, align 4
@histogram.bins = internal addrspace(3) global [4 x i32] undef, align 4
@one_wave.tile = internal unnamed_addr addrspace(3) global [32 x i32] undef, align 4
@neighbouring_bytes.bytes = internal unnamed_addr addrspace(3) global [128 x i8] undef, align 1
@same_value.flag = internal unnamed_addr addrspace(3) global i32 undef, align 4
@all_clear.count = internal addrspace(3) global i32 undef, align 4
@all_find.found = internal unnamed_addr addrspace(3) global i32 undef, align 4
@narrow_atomic.halves = internal addrspace(3) global [2 x i16] undef, align 4
@flag.data = internal unnamed_addr addrspace(3) global i32 undef, align 4
@flag.ready = internal unnamed_addr addrspace(3) global i32 undef, align 4
@early_flag.data = internal unnamed_addr addrspace(3) global i32 undef, align 4
@early_flag.ready = internal unnamed_addr addrspace(3) global i32 undef, align 4
@relaxed.latest = internal unnamed_addr addrspace(3) global i32 undef, align 4
@widened.dwords = internal unnamed_addr addrspace(3) global [4 x i32] undef, align 16
@widened.bytes = internal unnamed_addr addrspace(3) global [4 x i8] undef, align 4
@speculated.shared = internal unnamed_addr addrspace(3) global i32 undef, align 4
@in_step.sums = internal addrspace(3) global [64 x i32] undef, align 4

define protected amdgpu_kernel void @reverse(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !12 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !19
  %4 = getelementptr inbounds nuw i32, ptr addrspace(3) @reverse.tile, i32 %3, !dbg !22
  store i32 %3, ptr addrspace(3) %4, align 4, !dbg !23, !tbaa !8
  %5 = icmp eq i32 %1, 0, !dbg !24
  br i1 %5, label %7, label %6, !dbg !24

6:                                                ; preds = %2
  fence syncscope("workgroup") release, !dbg !25
  tail call void @llvm.amdgcn.s.barrier(), !dbg !25
  fence syncscope("workgroup") acquire, !dbg !25
  br label %7, !dbg !25

7:                                                ; preds = %2, %6
  %8 = zext nneg i32 %3 to i64, !dbg !22
  %9 = sub nsw i32 127, %3, !dbg !26
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) @reverse.tile, i32 %9, !dbg !27
  %11 = load i32, ptr addrspace(3) %10, align 4, !dbg !27, !tbaa !8
  %12 = mul nsw i32 %11, 3, !dbg !28
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %8, !dbg !29
  store i32 %12, ptr addrspace(1) %13, align 4, !dbg !30, !tbaa !8
  ret void, !dbg !31
}

define protected void @__clang_ocl_kern_imp_reverse(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !20 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !32
  %4 = getelementptr inbounds nuw i32, ptr addrspace(3) @reverse.tile, i32 %3, !dbg !33
  store i32 %3, ptr addrspace(3) %4, align 4, !dbg !34, !tbaa !8
  %5 = icmp eq i32 %1, 0, !dbg !35
  br i1 %5, label %7, label %6, !dbg !35

6:                                                ; preds = %2
  fence syncscope("workgroup") release, !dbg !36
  tail call void @llvm.amdgcn.s.barrier(), !dbg !36
  fence syncscope("workgroup") acquire, !dbg !36
  br label %7, !dbg !36

7:                                                ; preds = %6, %2
  %8 = zext nneg i32 %3 to i64, !dbg !33
  %9 = sub nsw i32 127, %3, !dbg !37
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) @reverse.tile, i32 %9, !dbg !38
  %11 = load i32, ptr addrspace(3) %10, align 4, !dbg !38, !tbaa !8
  %12 = mul nsw i32 %11, 3, !dbg !39
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %8, !dbg !40
  store i32 %12, ptr addrspace(1) %13, align 4, !dbg !41, !tbaa !8
  ret void, !dbg !42
}

define protected amdgpu_kernel void @broadcast(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #2 !dbg !43 !kernel_arg_addr_space !44 !kernel_arg_access_qual !45 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !47 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !48
  %5 = icmp eq i32 %4, 0, !dbg !51
  br i1 %5, label %6, label %7, !dbg !51

6:                                                ; preds = %3
  store i32 %1, ptr addrspace(3) @broadcast.shared, align 4, !dbg !52, !tbaa !8
  br label %7, !dbg !53

7:                                                ; preds = %6, %3
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !54, !srcloc !55
  %8 = icmp eq i32 %2, 0, !dbg !56
  br i1 %8, label %10, label %9, !dbg !56

9:                                                ; preds = %7
  fence syncscope("workgroup") release, !dbg !57
  tail call void @llvm.amdgcn.s.barrier(), !dbg !57
  fence syncscope("workgroup") acquire, !dbg !57
  br label %10, !dbg !57

10:                                               ; preds = %7, %9
  %11 = load i32, ptr addrspace(3) @broadcast.shared, align 4, !dbg !58, !tbaa !8
  %12 = zext nneg i32 %4 to i64, !dbg !59
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12, !dbg !59
  store i32 %11, ptr addrspace(1) %13, align 4, !dbg !60, !tbaa !8
  ret void, !dbg !61
}

define protected void @__clang_ocl_kern_imp_broadcast(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #3 !dbg !49 !kernel_arg_addr_space !44 !kernel_arg_access_qual !45 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !47 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !62
  %5 = icmp eq i32 %4, 0, !dbg !63
  br i1 %5, label %6, label %7, !dbg !63

6:                                                ; preds = %3
  store i32 %1, ptr addrspace(3) @broadcast.shared, align 4, !dbg !64, !tbaa !8
  br label %7, !dbg !65

7:                                                ; preds = %6, %3
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !66, !srcloc !55
  %8 = icmp eq i32 %2, 0, !dbg !67
  br i1 %8, label %10, label %9, !dbg !67

9:                                                ; preds = %7
  fence syncscope("workgroup") release, !dbg !68
  tail call void @llvm.amdgcn.s.barrier(), !dbg !68
  fence syncscope("workgroup") acquire, !dbg !68
  br label %10, !dbg !68

10:                                               ; preds = %9, %7
  %11 = load i32, ptr addrspace(3) @broadcast.shared, align 4, !dbg !69, !tbaa !8
  %12 = zext nneg i32 %4 to i64, !dbg !70
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12, !dbg !70
  store i32 %11, ptr addrspace(1) %13, align 4, !dbg !71, !tbaa !8
  ret void, !dbg !72
}

define protected amdgpu_kernel void @tiles(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1, i32 noundef %2, i32 noundef %3) local_unnamed_addr #4 !dbg !73 !kernel_arg_addr_space !74 !kernel_arg_access_qual !75 !kernel_arg_type !76 !kernel_arg_base_type !76 !kernel_arg_type_qual !77 {
  %5 = icmp sgt i32 %2, 0, !dbg !78
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  br i1 %5, label %7, label %26, !dbg !81

7:                                                ; preds = %4
  %8 = getelementptr inbounds nuw i32, ptr addrspace(3) @tiles.tile, i32 %6
  %9 = sub nsw i32 127, %6
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) @tiles.tile, i32 %9
  %11 = icmp eq i32 %3, 0
  br label %12, !dbg !81

12:                                               ; preds = %7, %23
  %13 = phi i32 [ 0, %7 ], [ %24, %23 ]
  %14 = phi i32 [ 0, %7 ], [ %21, %23 ]
  %15 = shl nsw i32 %13, 7, !dbg !82
  %16 = add nuw i32 %15, %6, !dbg !83
  %17 = zext i32 %16 to i64, !dbg !84
  %18 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %17, !dbg !84
  %19 = load i32, ptr addrspace(1) %18, align 4, !dbg !84, !tbaa !8, !amdgpu.noclobber !14
  store i32 %19, ptr addrspace(3) %8, align 4, !dbg !85, !tbaa !8
  fence syncscope("workgroup") release, !dbg !86
  tail call void @llvm.amdgcn.s.barrier(), !dbg !86
  fence syncscope("workgroup") acquire, !dbg !86
  %20 = load i32, ptr addrspace(3) %10, align 4, !dbg !87, !tbaa !8
  %21 = add nsw i32 %20, %14, !dbg !88
  br i1 %11, label %23, label %22, !dbg !89

22:                                               ; preds = %12
  fence syncscope("workgroup") release, !dbg !90
  tail call void @llvm.amdgcn.s.barrier(), !dbg !90
  fence syncscope("workgroup") acquire, !dbg !90
  br label %23, !dbg !90

23:                                               ; preds = %22, %12
  %24 = add nuw nsw i32 %13, 1, !dbg !91
  %25 = icmp eq i32 %24, %2, !dbg !78
  br i1 %25, label %26, label %12, !dbg !81, !llvm.loop !92

26:                                               ; preds = %23, %4
  %27 = phi i32 [ 0, %4 ], [ %21, %23 ], !dbg !94
  %28 = zext nneg i32 %6 to i64, !dbg !95
  %29 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %28, !dbg !95
  store i32 %27, ptr addrspace(1) %29, align 4, !dbg !96, !tbaa !8
  ret void, !dbg !97
}

define protected void @__clang_ocl_kern_imp_tiles(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1, i32 noundef %2, i32 noundef %3) local_unnamed_addr #5 !dbg !79 !kernel_arg_addr_space !74 !kernel_arg_access_qual !75 !kernel_arg_type !76 !kernel_arg_base_type !76 !kernel_arg_type_qual !77 {
  %5 = icmp sgt i32 %2, 0, !dbg !98
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  br i1 %5, label %7, label %12, !dbg !99

7:                                                ; preds = %4
  %8 = getelementptr inbounds nuw i32, ptr addrspace(3) @tiles.tile, i32 %6
  %9 = sub nsw i32 127, %6
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) @tiles.tile, i32 %9
  %11 = icmp eq i32 %3, 0
  br label %16, !dbg !99

12:                                               ; preds = %27, %4
  %13 = phi i32 [ 0, %4 ], [ %25, %27 ], !dbg !100
  %14 = zext nneg i32 %6 to i64, !dbg !101
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %14, !dbg !101
  store i32 %13, ptr addrspace(1) %15, align 4, !dbg !102, !tbaa !8
  ret void, !dbg !103

16:                                               ; preds = %7, %27
  %17 = phi i32 [ 0, %7 ], [ %28, %27 ]
  %18 = phi i32 [ 0, %7 ], [ %25, %27 ]
  %19 = shl nsw i32 %17, 7, !dbg !104
  %20 = add nuw i32 %19, %6, !dbg !105
  %21 = zext i32 %20 to i64, !dbg !106
  %22 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %21, !dbg !106
  %23 = load i32, ptr addrspace(1) %22, align 4, !dbg !106, !tbaa !8
  store i32 %23, ptr addrspace(3) %8, align 4, !dbg !107, !tbaa !8
  fence syncscope("workgroup") release, !dbg !108
  tail call void @llvm.amdgcn.s.barrier(), !dbg !108
  fence syncscope("workgroup") acquire, !dbg !108
  %24 = load i32, ptr addrspace(3) %10, align 4, !dbg !109, !tbaa !8
  %25 = add nsw i32 %24, %18, !dbg !110
  br i1 %11, label %27, label %26, !dbg !111

26:                                               ; preds = %16
  fence syncscope("workgroup") release, !dbg !112
  tail call void @llvm.amdgcn.s.barrier(), !dbg !112
  fence syncscope("workgroup") acquire, !dbg !112
  br label %27, !dbg !112

27:                                               ; preds = %16, %26
  %28 = add nuw nsw i32 %17, 1, !dbg !113
  %29 = icmp eq i32 %28, %2, !dbg !98
  br i1 %29, label %12, label %16, !dbg !99, !llvm.loop !114
}

define protected amdgpu_kernel void @histogram(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !116 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !117
  %4 = icmp samesign ult i32 %3, 4, !dbg !120
  br i1 %4, label %5, label %7, !dbg !120

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i32 %3
  store i32 0, ptr addrspace(3) %6, align 4, !dbg !121, !tbaa !8
  br label %7, !dbg !122

7:                                                ; preds = %5, %2
  %8 = and i32 %1, 1, !dbg !123
  %9 = icmp eq i32 %8, 0, !dbg !123
  br i1 %9, label %11, label %10, !dbg !123

10:                                               ; preds = %7
  fence syncscope("workgroup") release, !dbg !124
  tail call void @llvm.amdgcn.s.barrier(), !dbg !124
  fence syncscope("workgroup") acquire, !dbg !124
  br label %11, !dbg !124

11:                                               ; preds = %10, %7
  %12 = and i32 %3, 3, !dbg !125
  %13 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i32 %12, !dbg !126
  %14 = atomicrmw add ptr addrspace(3) %13, i32 1 syncscope("workgroup") monotonic, align 4, !dbg !127, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %15 = and i32 %1, 2, !dbg !128
  %16 = icmp eq i32 %15, 0, !dbg !128
  br i1 %16, label %18, label %17, !dbg !128

17:                                               ; preds = %11
  fence syncscope("workgroup") release, !dbg !129
  tail call void @llvm.amdgcn.s.barrier(), !dbg !129
  fence syncscope("workgroup") acquire, !dbg !129
  br label %18, !dbg !129

18:                                               ; preds = %17, %11
  %19 = icmp samesign ugt i32 %3, 123, !dbg !130
  br i1 %19, label %20, label %26, !dbg !130

20:                                               ; preds = %18
  %21 = sub nsw i32 127, %3
  %22 = zext i32 %21 to i64
  %23 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %22
  %24 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i32 %21
  %25 = load i32, ptr addrspace(3) %24, align 4, !dbg !131, !tbaa !8
  store i32 %25, ptr addrspace(1) %23, align 4, !dbg !132, !tbaa !8
  br label %26, !dbg !133

26:                                               ; preds = %18, %20
  ret void, !dbg !134
}

define protected void @__clang_ocl_kern_imp_histogram(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !118 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !135
  %4 = icmp samesign ult i32 %3, 4, !dbg !136
  br i1 %4, label %5, label %7, !dbg !136

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i32 %3
  store i32 0, ptr addrspace(3) %6, align 4, !dbg !137, !tbaa !8
  br label %7, !dbg !138

7:                                                ; preds = %5, %2
  %8 = and i32 %1, 1, !dbg !139
  %9 = icmp eq i32 %8, 0, !dbg !139
  br i1 %9, label %11, label %10, !dbg !139

10:                                               ; preds = %7
  fence syncscope("workgroup") release, !dbg !140
  tail call void @llvm.amdgcn.s.barrier(), !dbg !140
  fence syncscope("workgroup") acquire, !dbg !140
  br label %11, !dbg !140

11:                                               ; preds = %10, %7
  %12 = and i32 %3, 3, !dbg !141
  %13 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i32 %12, !dbg !142
  %14 = atomicrmw add ptr addrspace(3) %13, i32 1 syncscope("workgroup") monotonic, align 4, !dbg !143, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %15 = and i32 %1, 2, !dbg !144
  %16 = icmp eq i32 %15, 0, !dbg !144
  br i1 %16, label %18, label %17, !dbg !144

17:                                               ; preds = %11
  fence syncscope("workgroup") release, !dbg !145
  tail call void @llvm.amdgcn.s.barrier(), !dbg !145
  fence syncscope("workgroup") acquire, !dbg !145
  br label %18, !dbg !145

18:                                               ; preds = %17, %11
  %19 = icmp samesign ugt i32 %3, 123, !dbg !146
  br i1 %19, label %20, label %26, !dbg !146

20:                                               ; preds = %18
  %21 = sub nsw i32 127, %3
  %22 = zext i32 %21 to i64
  %23 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %22
  %24 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i32 %21
  %25 = load i32, ptr addrspace(3) %24, align 4, !dbg !147, !tbaa !8
  store i32 %25, ptr addrspace(1) %23, align 4, !dbg !148, !tbaa !8
  br label %26, !dbg !149

26:                                               ; preds = %20, %18
  ret void, !dbg !150
}

define protected amdgpu_kernel void @one_wave(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #2 !dbg !151 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !156
  %3 = zext nneg i32 %2 to i64, !dbg !159
  %4 = getelementptr inbounds nuw i32, ptr addrspace(3) @one_wave.tile, i32 %2, !dbg !159
  store i32 %2, ptr addrspace(3) %4, align 4, !dbg !160, !tbaa !8
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !161, !srcloc !162
  %5 = sub nsw i32 31, %2, !dbg !163
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @one_wave.tile, i32 %5, !dbg !164
  %7 = load i32, ptr addrspace(3) %6, align 4, !dbg !164, !tbaa !8
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %3, !dbg !165
  store i32 %7, ptr addrspace(1) %8, align 4, !dbg !166, !tbaa !8
  ret void, !dbg !167
}

define protected void @__clang_ocl_kern_imp_one_wave(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #3 !dbg !157 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !168
  %3 = zext nneg i32 %2 to i64, !dbg !169
  %4 = getelementptr inbounds nuw i32, ptr addrspace(3) @one_wave.tile, i32 %2, !dbg !169
  store i32 %2, ptr addrspace(3) %4, align 4, !dbg !170, !tbaa !8
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !171, !srcloc !162
  %5 = sub nsw i32 31, %2, !dbg !172
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @one_wave.tile, i32 %5, !dbg !173
  %7 = load i32, ptr addrspace(3) %6, align 4, !dbg !173, !tbaa !8
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %3, !dbg !174
  store i32 %7, ptr addrspace(1) %8, align 4, !dbg !175, !tbaa !8
  ret void, !dbg !176
}

define protected amdgpu_kernel void @neighbouring_bytes(ptr addrspace(1) noundef writeonly align 1 captures(none) %0) local_unnamed_addr #0 !dbg !177 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !178 !kernel_arg_base_type !178 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !179
  %3 = trunc i32 %2 to i8, !dbg !179
  %4 = shl nuw nsw i32 %2, 1, !dbg !182
  %5 = and i32 %4, 126, !dbg !182
  %6 = lshr i32 %2, 6, !dbg !183
  %7 = getelementptr inbounds nuw i8, ptr addrspace(3) @neighbouring_bytes.bytes, i32 %5, !dbg !184
  %8 = getelementptr inbounds nuw i8, ptr addrspace(3) %7, i32 %6, !dbg !184
  store i8 %3, ptr addrspace(3) %8, align 1, !dbg !185, !tbaa !186
  fence syncscope("workgroup") release, !dbg !187
  tail call void @llvm.amdgcn.s.barrier(), !dbg !187
  fence syncscope("workgroup") acquire, !dbg !187
  %9 = sub nsw i32 127, %2, !dbg !188
  %10 = getelementptr inbounds nuw i8, ptr addrspace(3) @neighbouring_bytes.bytes, i32 %9, !dbg !189
  %11 = load i8, ptr addrspace(3) %10, align 1, !dbg !189, !tbaa !186
  %12 = zext nneg i32 %2 to i64, !dbg !190
  %13 = getelementptr inbounds nuw i8, ptr addrspace(1) %0, i64 %12, !dbg !190
  store i8 %11, ptr addrspace(1) %13, align 1, !dbg !191, !tbaa !186
  ret void, !dbg !192
}

define protected void @__clang_ocl_kern_imp_neighbouring_bytes(ptr addrspace(1) noundef writeonly align 1 captures(none) %0) local_unnamed_addr #1 !dbg !180 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !178 !kernel_arg_base_type !178 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !193
  %3 = trunc i32 %2 to i8, !dbg !193
  %4 = shl nuw nsw i32 %2, 1, !dbg !194
  %5 = and i32 %4, 126, !dbg !194
  %6 = lshr i32 %2, 6, !dbg !195
  %7 = getelementptr inbounds nuw i8, ptr addrspace(3) @neighbouring_bytes.bytes, i32 %5, !dbg !196
  %8 = getelementptr inbounds nuw i8, ptr addrspace(3) %7, i32 %6, !dbg !196
  store i8 %3, ptr addrspace(3) %8, align 1, !dbg !197, !tbaa !186
  fence syncscope("workgroup") release, !dbg !198
  tail call void @llvm.amdgcn.s.barrier(), !dbg !198
  fence syncscope("workgroup") acquire, !dbg !198
  %9 = sub nsw i32 127, %2, !dbg !199
  %10 = getelementptr inbounds nuw i8, ptr addrspace(3) @neighbouring_bytes.bytes, i32 %9, !dbg !200
  %11 = load i8, ptr addrspace(3) %10, align 1, !dbg !200, !tbaa !186
  %12 = zext nneg i32 %2 to i64, !dbg !201
  %13 = getelementptr inbounds nuw i8, ptr addrspace(1) %0, i64 %12, !dbg !201
  store i8 %11, ptr addrspace(1) %13, align 1, !dbg !202, !tbaa !186
  ret void, !dbg !203
}

define protected amdgpu_kernel void @same_value(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !204 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !205
  %4 = lshr i32 %3, 6, !dbg !208
  %5 = mul i32 %1, %4, !dbg !209
  %6 = add i32 %5, 1, !dbg !210
  store i32 %6, ptr addrspace(3) @same_value.flag, align 4, !dbg !211, !tbaa !8
  fence syncscope("workgroup") release, !dbg !212
  tail call void @llvm.amdgcn.s.barrier(), !dbg !212
  fence syncscope("workgroup") acquire, !dbg !212
  %7 = icmp eq i32 %3, 0, !dbg !213
  br i1 %7, label %8, label %10, !dbg !213

8:                                                ; preds = %2
  %9 = load i32, ptr addrspace(3) @same_value.flag, align 4, !dbg !214, !tbaa !8
  store i32 %9, ptr addrspace(1) %0, align 4, !dbg !215, !tbaa !8
  br label %10, !dbg !216

10:                                               ; preds = %2, %8
  ret void, !dbg !217
}

define protected void @__clang_ocl_kern_imp_same_value(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !206 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !218
  %4 = lshr i32 %3, 6, !dbg !219
  %5 = mul i32 %1, %4, !dbg !220
  %6 = add i32 %5, 1, !dbg !221
  store i32 %6, ptr addrspace(3) @same_value.flag, align 4, !dbg !222, !tbaa !8
  fence syncscope("workgroup") release, !dbg !223
  tail call void @llvm.amdgcn.s.barrier(), !dbg !223
  fence syncscope("workgroup") acquire, !dbg !223
  %7 = icmp eq i32 %3, 0, !dbg !224
  br i1 %7, label %8, label %10, !dbg !224

8:                                                ; preds = %2
  %9 = load i32, ptr addrspace(3) @same_value.flag, align 4, !dbg !225, !tbaa !8
  store i32 %9, ptr addrspace(1) %0, align 4, !dbg !226, !tbaa !8
  br label %10, !dbg !227

10:                                               ; preds = %8, %2
  ret void, !dbg !228
}

define protected amdgpu_kernel void @all_clear(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !229 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  store i32 0, ptr addrspace(3) @all_clear.count, align 4, !dbg !230, !tbaa !8
  %3 = icmp eq i32 %1, 0, !dbg !233
  br i1 %3, label %5, label %4, !dbg !233

4:                                                ; preds = %2
  fence syncscope("workgroup") release, !dbg !234
  tail call void @llvm.amdgcn.s.barrier(), !dbg !234
  fence syncscope("workgroup") acquire, !dbg !234
  br label %5, !dbg !234

5:                                                ; preds = %4, %2
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !235
  %7 = icmp eq i32 %6, 127, !dbg !236
  br i1 %7, label %8, label %10, !dbg !236

8:                                                ; preds = %5
  %9 = atomicrmw add ptr addrspace(3) @all_clear.count, i32 1 syncscope("workgroup") monotonic, align 4, !dbg !237, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  br label %10, !dbg !237

10:                                               ; preds = %8, %5
  fence syncscope("workgroup") release, !dbg !238
  tail call void @llvm.amdgcn.s.barrier(), !dbg !238
  fence syncscope("workgroup") acquire, !dbg !238
  %11 = icmp eq i32 %6, 0, !dbg !239
  br i1 %11, label %12, label %14, !dbg !239

12:                                               ; preds = %10
  %13 = load i32, ptr addrspace(3) @all_clear.count, align 4, !dbg !240, !tbaa !8
  store i32 %13, ptr addrspace(1) %0, align 4, !dbg !241, !tbaa !8
  br label %14, !dbg !242

14:                                               ; preds = %10, %12
  ret void, !dbg !243
}

define protected void @__clang_ocl_kern_imp_all_clear(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !231 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  store i32 0, ptr addrspace(3) @all_clear.count, align 4, !dbg !244, !tbaa !8
  %3 = icmp eq i32 %1, 0, !dbg !245
  br i1 %3, label %5, label %4, !dbg !245

4:                                                ; preds = %2
  fence syncscope("workgroup") release, !dbg !246
  tail call void @llvm.amdgcn.s.barrier(), !dbg !246
  fence syncscope("workgroup") acquire, !dbg !246
  br label %5, !dbg !246

5:                                                ; preds = %4, %2
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !247
  %7 = icmp eq i32 %6, 127, !dbg !248
  br i1 %7, label %8, label %10, !dbg !248

8:                                                ; preds = %5
  %9 = atomicrmw add ptr addrspace(3) @all_clear.count, i32 1 syncscope("workgroup") monotonic, align 4, !dbg !249, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  br label %10, !dbg !249

10:                                               ; preds = %8, %5
  fence syncscope("workgroup") release, !dbg !250
  tail call void @llvm.amdgcn.s.barrier(), !dbg !250
  fence syncscope("workgroup") acquire, !dbg !250
  %11 = icmp eq i32 %6, 0, !dbg !251
  br i1 %11, label %12, label %14, !dbg !251

12:                                               ; preds = %10
  %13 = load i32, ptr addrspace(3) @all_clear.count, align 4, !dbg !252, !tbaa !8
  store i32 %13, ptr addrspace(1) %0, align 4, !dbg !253, !tbaa !8
  br label %14, !dbg !254

14:                                               ; preds = %12, %10
  ret void, !dbg !255
}

define protected amdgpu_kernel void @all_find(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #2 !dbg !256 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !257
  %4 = icmp eq i32 %3, 0, !dbg !260
  br i1 %4, label %5, label %6, !dbg !260

5:                                                ; preds = %2
  store i32 0, ptr addrspace(3) @all_find.found, align 4, !dbg !261, !tbaa !8
  br label %6, !dbg !262

6:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !263
  tail call void @llvm.amdgcn.s.barrier(), !dbg !263
  fence syncscope("workgroup") acquire, !dbg !263
  %7 = icmp ult i32 %3, %1, !dbg !264
  br i1 %7, label %8, label %9, !dbg !264

8:                                                ; preds = %6
  store i32 1, ptr addrspace(3) @all_find.found, align 4, !dbg !265, !tbaa !8
  br label %9, !dbg !266

9:                                                ; preds = %6, %8
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !267, !srcloc !268
  %10 = load i32, ptr addrspace(3) @all_find.found, align 4, !dbg !269, !tbaa !8
  %11 = zext nneg i32 %3 to i64, !dbg !270
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !270
  store i32 %10, ptr addrspace(1) %12, align 4, !dbg !271, !tbaa !8
  ret void, !dbg !272
}

define protected void @__clang_ocl_kern_imp_all_find(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #3 !dbg !258 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !273
  %4 = icmp eq i32 %3, 0, !dbg !274
  br i1 %4, label %5, label %6, !dbg !274

5:                                                ; preds = %2
  store i32 0, ptr addrspace(3) @all_find.found, align 4, !dbg !275, !tbaa !8
  br label %6, !dbg !276

6:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !277
  tail call void @llvm.amdgcn.s.barrier(), !dbg !277
  fence syncscope("workgroup") acquire, !dbg !277
  %7 = icmp ult i32 %3, %1, !dbg !278
  br i1 %7, label %8, label %9, !dbg !278

8:                                                ; preds = %6
  store i32 1, ptr addrspace(3) @all_find.found, align 4, !dbg !279, !tbaa !8
  br label %9, !dbg !280

9:                                                ; preds = %8, %6
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !281, !srcloc !268
  %10 = load i32, ptr addrspace(3) @all_find.found, align 4, !dbg !282, !tbaa !8
  %11 = zext nneg i32 %3 to i64, !dbg !283
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !283
  store i32 %10, ptr addrspace(1) %12, align 4, !dbg !284, !tbaa !8
  ret void, !dbg !285
}

define protected amdgpu_kernel void @narrow_atomic(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !286 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !287
  %4 = icmp eq i32 %3, 0, !dbg !290
  br i1 %4, label %5, label %6, !dbg !290

5:                                                ; preds = %2
  store i16 0, ptr addrspace(3) @narrow_atomic.halves, align 4, !dbg !291, !tbaa !292
  br label %6, !dbg !294

6:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !295
  tail call void @llvm.amdgcn.s.barrier(), !dbg !295
  fence syncscope("workgroup") acquire, !dbg !295
  %7 = icmp samesign ult i32 %3, 32, !dbg !296
  br i1 %7, label %8, label %10, !dbg !296

8:                                                ; preds = %6
  %9 = atomicrmw add ptr addrspace(3) @narrow_atomic.halves, i16 1 syncscope("workgroup") monotonic, align 4, !dbg !297, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  br label %10, !dbg !297

10:                                               ; preds = %8, %6
  %11 = icmp eq i32 %3, 127, !dbg !298
  br i1 %11, label %12, label %14, !dbg !298

12:                                               ; preds = %10
  %13 = getelementptr inbounds i16, ptr addrspace(3) @narrow_atomic.halves, i32 %1
  store i16 7, ptr addrspace(3) %13, align 2, !dbg !299, !tbaa !292
  br label %14, !dbg !300

14:                                               ; preds = %12, %10
  fence syncscope("workgroup") release, !dbg !301
  tail call void @llvm.amdgcn.s.barrier(), !dbg !301
  fence syncscope("workgroup") acquire, !dbg !301
  br i1 %4, label %15, label %18, !dbg !302

15:                                               ; preds = %14
  %16 = load i16, ptr addrspace(3) @narrow_atomic.halves, align 4, !dbg !303, !tbaa !292
  %17 = sext i16 %16 to i32, !dbg !303
  store i32 %17, ptr addrspace(1) %0, align 4, !dbg !304, !tbaa !8
  br label %18, !dbg !305

18:                                               ; preds = %14, %15
  ret void, !dbg !306
}

define protected void @__clang_ocl_kern_imp_narrow_atomic(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !288 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !307
  %4 = icmp eq i32 %3, 0, !dbg !308
  br i1 %4, label %5, label %6, !dbg !308

5:                                                ; preds = %2
  store i16 0, ptr addrspace(3) @narrow_atomic.halves, align 4, !dbg !309, !tbaa !292
  br label %6, !dbg !310

6:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !311
  tail call void @llvm.amdgcn.s.barrier(), !dbg !311
  fence syncscope("workgroup") acquire, !dbg !311
  %7 = icmp samesign ult i32 %3, 32, !dbg !312
  br i1 %7, label %8, label %10, !dbg !312

8:                                                ; preds = %6
  %9 = atomicrmw add ptr addrspace(3) @narrow_atomic.halves, i16 1 syncscope("workgroup") monotonic, align 4, !dbg !313, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  br label %10, !dbg !313

10:                                               ; preds = %8, %6
  %11 = icmp eq i32 %3, 127, !dbg !314
  br i1 %11, label %12, label %14, !dbg !314

12:                                               ; preds = %10
  %13 = getelementptr inbounds i16, ptr addrspace(3) @narrow_atomic.halves, i32 %1
  store i16 7, ptr addrspace(3) %13, align 2, !dbg !315, !tbaa !292
  br label %14, !dbg !316

14:                                               ; preds = %12, %10
  fence syncscope("workgroup") release, !dbg !317
  tail call void @llvm.amdgcn.s.barrier(), !dbg !317
  fence syncscope("workgroup") acquire, !dbg !317
  br i1 %4, label %15, label %18, !dbg !318

15:                                               ; preds = %14
  %16 = load i16, ptr addrspace(3) @narrow_atomic.halves, align 4, !dbg !319, !tbaa !292
  %17 = sext i16 %16 to i32, !dbg !319
  store i32 %17, ptr addrspace(1) %0, align 4, !dbg !320, !tbaa !8
  br label %18, !dbg !321

18:                                               ; preds = %15, %14
  ret void, !dbg !322
}

define protected amdgpu_kernel void @flag(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #4 !dbg !323 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !324
  %4 = icmp eq i32 %3, 0, !dbg !327
  br i1 %4, label %5, label %6, !dbg !327

5:                                                ; preds = %2
  store i32 0, ptr addrspace(3) @flag.ready, align 4, !dbg !328, !tbaa !8
  br label %6, !dbg !329

6:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !330
  tail call void @llvm.amdgcn.s.barrier(), !dbg !330
  fence syncscope("workgroup") acquire, !dbg !330
  %7 = icmp eq i32 %3, %1, !dbg !331
  br i1 %7, label %8, label %11, !dbg !331

8:                                                ; preds = %6
  %9 = load i32, ptr addrspace(1) %0, align 4, !dbg !332, !tbaa !8, !amdgpu.noclobber !14
  %10 = add nsw i32 %9, 5, !dbg !333
  store i32 %10, ptr addrspace(3) @flag.data, align 4, !dbg !334, !tbaa !8
  store atomic i32 1, ptr addrspace(3) @flag.ready syncscope("workgroup") release, align 4, !dbg !335
  br label %11, !dbg !336

11:                                               ; preds = %8, %6
  %12 = sub nsw i32 127, %1, !dbg !337
  %13 = icmp eq i32 %3, %12, !dbg !338
  br i1 %13, label %14, label %19, !dbg !338

14:                                               ; preds = %11, %14
  %15 = load atomic i32, ptr addrspace(3) @flag.ready syncscope("workgroup") acquire, align 4, !dbg !339
  %16 = icmp eq i32 %15, 0, !dbg !340
  br i1 %16, label %14, label %17, !dbg !341

17:                                               ; preds = %14
  %18 = load i32, ptr addrspace(3) @flag.data, align 4, !dbg !342, !tbaa !8
  store i32 %18, ptr addrspace(1) %0, align 4, !dbg !343, !tbaa !8
  br label %19, !dbg !344

19:                                               ; preds = %11, %17
  ret void, !dbg !345
}

define protected void @__clang_ocl_kern_imp_flag(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #5 !dbg !325 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !346
  %4 = icmp eq i32 %3, 0, !dbg !347
  br i1 %4, label %5, label %6, !dbg !347

5:                                                ; preds = %2
  store i32 0, ptr addrspace(3) @flag.ready, align 4, !dbg !348, !tbaa !8
  br label %6, !dbg !349

6:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !350
  tail call void @llvm.amdgcn.s.barrier(), !dbg !350
  fence syncscope("workgroup") acquire, !dbg !350
  %7 = icmp eq i32 %3, %1, !dbg !351
  br i1 %7, label %8, label %11, !dbg !351

8:                                                ; preds = %6
  %9 = load i32, ptr addrspace(1) %0, align 4, !dbg !352, !tbaa !8
  %10 = add nsw i32 %9, 5, !dbg !353
  store i32 %10, ptr addrspace(3) @flag.data, align 4, !dbg !354, !tbaa !8
  store atomic i32 1, ptr addrspace(3) @flag.ready syncscope("workgroup") release, align 4, !dbg !355
  br label %11, !dbg !356

11:                                               ; preds = %8, %6
  %12 = sub nsw i32 127, %1, !dbg !357
  %13 = icmp eq i32 %3, %12, !dbg !358
  br i1 %13, label %14, label %19, !dbg !358

14:                                               ; preds = %11, %14
  %15 = load atomic i32, ptr addrspace(3) @flag.ready syncscope("workgroup") acquire, align 4, !dbg !359
  %16 = icmp eq i32 %15, 0, !dbg !360
  br i1 %16, label %14, label %17, !dbg !361

17:                                               ; preds = %14
  %18 = load i32, ptr addrspace(3) @flag.data, align 4, !dbg !362, !tbaa !8
  store i32 %18, ptr addrspace(1) %0, align 4, !dbg !363, !tbaa !8
  br label %19, !dbg !364

19:                                               ; preds = %17, %11
  ret void, !dbg !365
}

define protected amdgpu_kernel void @early_flag(ptr addrspace(1) noundef align 4 captures(none) %0) local_unnamed_addr #2 !dbg !366 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !367
  %3 = icmp eq i32 %2, 0, !dbg !370
  br i1 %3, label %4, label %5, !dbg !370

4:                                                ; preds = %1
  store i32 0, ptr addrspace(3) @early_flag.ready, align 4, !dbg !371, !tbaa !8
  br label %5, !dbg !372

5:                                                ; preds = %4, %1
  fence syncscope("workgroup") release, !dbg !373
  tail call void @llvm.amdgcn.s.barrier(), !dbg !373
  fence syncscope("workgroup") acquire, !dbg !373
  br i1 %3, label %6, label %9, !dbg !374

6:                                                ; preds = %5
  store atomic i32 1, ptr addrspace(3) @early_flag.ready syncscope("workgroup") release, align 4, !dbg !375
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !376, !srcloc !377
  %7 = load i32, ptr addrspace(1) %0, align 4, !dbg !378, !tbaa !8
  %8 = add nsw i32 %7, 5, !dbg !379
  store i32 %8, ptr addrspace(3) @early_flag.data, align 4, !dbg !380, !tbaa !8
  br label %9, !dbg !381

9:                                                ; preds = %6, %5
  %10 = icmp eq i32 %2, 127, !dbg !382
  br i1 %10, label %11, label %16, !dbg !382

11:                                               ; preds = %9, %11
  %12 = load atomic i32, ptr addrspace(3) @early_flag.ready syncscope("workgroup") acquire, align 4, !dbg !383
  %13 = icmp eq i32 %12, 0, !dbg !384
  br i1 %13, label %11, label %14, !dbg !385

14:                                               ; preds = %11
  %15 = load i32, ptr addrspace(3) @early_flag.data, align 4, !dbg !386, !tbaa !8
  store i32 %15, ptr addrspace(1) %0, align 4, !dbg !387, !tbaa !8
  br label %16, !dbg !388

16:                                               ; preds = %9, %14
  ret void, !dbg !389
}

define protected void @__clang_ocl_kern_imp_early_flag(ptr addrspace(1) noundef align 4 captures(none) %0) local_unnamed_addr #3 !dbg !368 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !390
  %3 = icmp eq i32 %2, 0, !dbg !391
  br i1 %3, label %4, label %5, !dbg !391

4:                                                ; preds = %1
  store i32 0, ptr addrspace(3) @early_flag.ready, align 4, !dbg !392, !tbaa !8
  br label %5, !dbg !393

5:                                                ; preds = %4, %1
  fence syncscope("workgroup") release, !dbg !394
  tail call void @llvm.amdgcn.s.barrier(), !dbg !394
  fence syncscope("workgroup") acquire, !dbg !394
  br i1 %3, label %6, label %9, !dbg !395

6:                                                ; preds = %5
  store atomic i32 1, ptr addrspace(3) @early_flag.ready syncscope("workgroup") release, align 4, !dbg !396
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !397, !srcloc !377
  %7 = load i32, ptr addrspace(1) %0, align 4, !dbg !398, !tbaa !8
  %8 = add nsw i32 %7, 5, !dbg !399
  store i32 %8, ptr addrspace(3) @early_flag.data, align 4, !dbg !400, !tbaa !8
  br label %9, !dbg !401

9:                                                ; preds = %6, %5
  %10 = icmp eq i32 %2, 127, !dbg !402
  br i1 %10, label %11, label %16, !dbg !402

11:                                               ; preds = %9, %11
  %12 = load atomic i32, ptr addrspace(3) @early_flag.ready syncscope("workgroup") acquire, align 4, !dbg !403
  %13 = icmp eq i32 %12, 0, !dbg !404
  br i1 %13, label %11, label %14, !dbg !405

14:                                               ; preds = %11
  %15 = load i32, ptr addrspace(3) @early_flag.data, align 4, !dbg !406, !tbaa !8
  store i32 %15, ptr addrspace(1) %0, align 4, !dbg !407, !tbaa !8
  br label %16, !dbg !408

16:                                               ; preds = %14, %9
  ret void, !dbg !409
}

define protected amdgpu_kernel void @relaxed(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #2 !dbg !410 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !411
  %3 = lshr i32 %2, 6, !dbg !414
  store atomic i32 %3, ptr addrspace(3) @relaxed.latest syncscope("workgroup") monotonic, align 4, !dbg !415
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !416, !srcloc !417
  %4 = load atomic i32, ptr addrspace(3) @relaxed.latest syncscope("workgroup") monotonic, align 4, !dbg !418
  %5 = zext nneg i32 %2 to i64, !dbg !419
  %6 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %5, !dbg !419
  store i32 %4, ptr addrspace(1) %6, align 4, !dbg !420, !tbaa !8
  ret void, !dbg !421
}

define protected void @__clang_ocl_kern_imp_relaxed(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #3 !dbg !412 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !422
  %3 = lshr i32 %2, 6, !dbg !423
  store atomic i32 %3, ptr addrspace(3) @relaxed.latest syncscope("workgroup") monotonic, align 4, !dbg !424
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !425, !srcloc !417
  %4 = load atomic i32, ptr addrspace(3) @relaxed.latest syncscope("workgroup") monotonic, align 4, !dbg !426
  %5 = zext nneg i32 %2 to i64, !dbg !427
  %6 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %5, !dbg !427
  store i32 %4, ptr addrspace(1) %6, align 4, !dbg !428, !tbaa !8
  ret void, !dbg !429
}

define protected amdgpu_kernel void @widened(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #2 !dbg !430 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !431
  %3 = icmp samesign ult i32 %2, 4, !dbg !434
  br i1 %3, label %4, label %7, !dbg !434

4:                                                ; preds = %1
  %5 = getelementptr inbounds nuw i32, ptr addrspace(3) @widened.dwords, i32 %2
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) @widened.bytes, i32 %2
  store i8 1, ptr addrspace(3) %6, align 1, !dbg !435, !tbaa !186
  store i32 1, ptr addrspace(3) %5, align 4, !dbg !436, !tbaa !8
  br label %7, !dbg !437

7:                                                ; preds = %4, %1
  fence syncscope("workgroup") release, !dbg !438
  tail call void @llvm.amdgcn.s.barrier(), !dbg !438
  fence syncscope("workgroup") acquire, !dbg !438
  %8 = load <2 x i32>, ptr addrspace(3) @widened.dwords, align 16, !dbg !439, !tbaa !8
  %9 = extractelement <2 x i32> %8, i64 0, !dbg !440
  %10 = extractelement <2 x i32> %8, i64 1, !dbg !440
  %11 = add nsw i32 %10, %9, !dbg !440
  %12 = load i32, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.dwords, i32 12), align 4, !dbg !441, !tbaa !8
  %13 = add nsw i32 %11, %12, !dbg !442
  %14 = load i8, ptr addrspace(3) @widened.bytes, align 4, !dbg !443, !tbaa !186
  %15 = zext i8 %14 to i32, !dbg !443
  %16 = add nsw i32 %13, %15, !dbg !444
  %17 = load i8, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.bytes, i32 1), align 1, !dbg !445, !tbaa !186
  %18 = zext i8 %17 to i32, !dbg !445
  %19 = add nsw i32 %16, %18, !dbg !446
  %20 = load i8, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.bytes, i32 3), align 1, !dbg !447, !tbaa !186
  %21 = zext i8 %20 to i32, !dbg !447
  %22 = add nsw i32 %19, %21, !dbg !448
  %23 = zext nneg i32 %2 to i64, !dbg !449
  %24 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %23, !dbg !449
  store i32 %22, ptr addrspace(1) %24, align 4, !dbg !450, !tbaa !8
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !451, !srcloc !452
  %25 = icmp eq i32 %2, 127, !dbg !453
  br i1 %25, label %26, label %27, !dbg !453

26:                                               ; preds = %7
  store i8 9, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.bytes, i32 2), align 2, !dbg !454, !tbaa !186
  store i32 9, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.dwords, i32 8), align 8, !dbg !455, !tbaa !8
  br label %27, !dbg !456

27:                                               ; preds = %7, %26
  ret void, !dbg !457
}

define protected void @__clang_ocl_kern_imp_widened(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #3 !dbg !432 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !458
  %3 = icmp samesign ult i32 %2, 4, !dbg !459
  br i1 %3, label %4, label %7, !dbg !459

4:                                                ; preds = %1
  %5 = getelementptr inbounds nuw i32, ptr addrspace(3) @widened.dwords, i32 %2
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) @widened.bytes, i32 %2
  store i8 1, ptr addrspace(3) %6, align 1, !dbg !460, !tbaa !186
  store i32 1, ptr addrspace(3) %5, align 4, !dbg !461, !tbaa !8
  br label %7, !dbg !462

7:                                                ; preds = %4, %1
  fence syncscope("workgroup") release, !dbg !463
  tail call void @llvm.amdgcn.s.barrier(), !dbg !463
  fence syncscope("workgroup") acquire, !dbg !463
  %8 = load <2 x i32>, ptr addrspace(3) @widened.dwords, align 16, !dbg !464, !tbaa !8
  %9 = extractelement <2 x i32> %8, i64 0, !dbg !465
  %10 = extractelement <2 x i32> %8, i64 1, !dbg !465
  %11 = add nsw i32 %10, %9, !dbg !465
  %12 = load i32, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.dwords, i32 12), align 4, !dbg !466, !tbaa !8
  %13 = add nsw i32 %11, %12, !dbg !467
  %14 = load i8, ptr addrspace(3) @widened.bytes, align 4, !dbg !468, !tbaa !186
  %15 = zext i8 %14 to i32, !dbg !468
  %16 = add nsw i32 %13, %15, !dbg !469
  %17 = load i8, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.bytes, i32 1), align 1, !dbg !470, !tbaa !186
  %18 = zext i8 %17 to i32, !dbg !470
  %19 = add nsw i32 %16, %18, !dbg !471
  %20 = load i8, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.bytes, i32 3), align 1, !dbg !472, !tbaa !186
  %21 = zext i8 %20 to i32, !dbg !472
  %22 = add nsw i32 %19, %21, !dbg !473
  %23 = zext nneg i32 %2 to i64, !dbg !474
  %24 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %23, !dbg !474
  store i32 %22, ptr addrspace(1) %24, align 4, !dbg !475, !tbaa !8
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !476, !srcloc !452
  %25 = icmp eq i32 %2, 127, !dbg !477
  br i1 %25, label %26, label %27, !dbg !477

26:                                               ; preds = %7
  store i8 9, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.bytes, i32 2), align 2, !dbg !478, !tbaa !186
  store i32 9, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.dwords, i32 8), align 8, !dbg !479, !tbaa !8
  br label %27, !dbg !480

27:                                               ; preds = %26, %7
  ret void, !dbg !481
}

define protected amdgpu_kernel void @speculated(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #2 !dbg !482 !kernel_arg_addr_space !44 !kernel_arg_access_qual !45 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !47 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !483
  %5 = icmp eq i32 %4, 0, !dbg !486
  br i1 %5, label %6, label %7, !dbg !486

6:                                                ; preds = %3
  store i32 0, ptr addrspace(3) @speculated.shared, align 4, !dbg !487, !tbaa !8
  br label %7, !dbg !488

7:                                                ; preds = %6, %3
  fence syncscope("workgroup") release, !dbg !489
  tail call void @llvm.amdgcn.s.barrier(), !dbg !489
  fence syncscope("workgroup") acquire, !dbg !489
  %8 = icmp eq i32 %4, 127, !dbg !490
  br i1 %8, label %9, label %10, !dbg !490

9:                                                ; preds = %7
  store i32 %1, ptr addrspace(3) @speculated.shared, align 4, !dbg !491, !tbaa !8
  br label %10, !dbg !492

10:                                               ; preds = %7, %9
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !493, !srcloc !494
  %11 = icmp eq i32 %4, %2, !dbg !495
  %12 = load i32, ptr addrspace(3) @speculated.shared, align 4
  %13 = select i1 %11, i32 %12, i32 %4, !dbg !495
  %14 = zext nneg i32 %4 to i64, !dbg !496
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %14, !dbg !496
  store i32 %13, ptr addrspace(1) %15, align 4, !dbg !497, !tbaa !8
  ret void, !dbg !498
}

define protected void @__clang_ocl_kern_imp_speculated(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #3 !dbg !484 !kernel_arg_addr_space !44 !kernel_arg_access_qual !45 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !47 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !499
  %5 = icmp eq i32 %4, 0, !dbg !500
  br i1 %5, label %6, label %7, !dbg !500

6:                                                ; preds = %3
  store i32 0, ptr addrspace(3) @speculated.shared, align 4, !dbg !501, !tbaa !8
  br label %7, !dbg !502

7:                                                ; preds = %6, %3
  fence syncscope("workgroup") release, !dbg !503
  tail call void @llvm.amdgcn.s.barrier(), !dbg !503
  fence syncscope("workgroup") acquire, !dbg !503
  %8 = icmp eq i32 %4, 127, !dbg !504
  br i1 %8, label %9, label %10, !dbg !504

9:                                                ; preds = %7
  store i32 %1, ptr addrspace(3) @speculated.shared, align 4, !dbg !505, !tbaa !8
  br label %10, !dbg !506

10:                                               ; preds = %9, %7
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !507, !srcloc !494
  %11 = icmp eq i32 %4, %2, !dbg !508
  %12 = load i32, ptr addrspace(3) @speculated.shared, align 4
  %13 = select i1 %11, i32 %12, i32 %4, !dbg !508
  %14 = zext nneg i32 %4 to i64, !dbg !509
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %14, !dbg !509
  store i32 %13, ptr addrspace(1) %15, align 4, !dbg !510, !tbaa !8
  ret void, !dbg !511
}

define protected amdgpu_kernel void @in_step(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #6 !dbg !512 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !513
  %3 = getelementptr inbounds nuw i32, ptr addrspace(3) @in_step.sums, i32 %2, !dbg !516
  store volatile i32 %2, ptr addrspace(3) %3, align 4, !dbg !517, !tbaa !8
  %4 = icmp samesign ult i32 %2, 32, !dbg !518
  br i1 %4, label %5, label %10, !dbg !518

5:                                                ; preds = %1
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 128
  %7 = load volatile i32, ptr addrspace(3) %6, align 4, !dbg !519, !tbaa !8
  %8 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !520, !tbaa !8
  %9 = add nsw i32 %8, %7, !dbg !520
  store volatile i32 %9, ptr addrspace(3) %3, align 4, !dbg !520, !tbaa !8
  br label %10, !dbg !521

10:                                               ; preds = %5, %1
  %11 = icmp samesign ult i32 %2, 16, !dbg !518
  br i1 %11, label %12, label %17, !dbg !518

12:                                               ; preds = %10
  %13 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 64
  %14 = load volatile i32, ptr addrspace(3) %13, align 4, !dbg !519, !tbaa !8
  %15 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !520, !tbaa !8
  %16 = add nsw i32 %15, %14, !dbg !520
  store volatile i32 %16, ptr addrspace(3) %3, align 4, !dbg !520, !tbaa !8
  br label %17, !dbg !521

17:                                               ; preds = %12, %10
  %18 = icmp samesign ult i32 %2, 8, !dbg !518
  br i1 %18, label %19, label %24, !dbg !518

19:                                               ; preds = %17
  %20 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 32
  %21 = load volatile i32, ptr addrspace(3) %20, align 4, !dbg !519, !tbaa !8
  %22 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !520, !tbaa !8
  %23 = add nsw i32 %22, %21, !dbg !520
  store volatile i32 %23, ptr addrspace(3) %3, align 4, !dbg !520, !tbaa !8
  br label %24, !dbg !521

24:                                               ; preds = %19, %17
  %25 = icmp samesign ult i32 %2, 4, !dbg !518
  br i1 %25, label %26, label %31, !dbg !518

26:                                               ; preds = %24
  %27 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 16
  %28 = load volatile i32, ptr addrspace(3) %27, align 4, !dbg !519, !tbaa !8
  %29 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !520, !tbaa !8
  %30 = add nsw i32 %29, %28, !dbg !520
  store volatile i32 %30, ptr addrspace(3) %3, align 4, !dbg !520, !tbaa !8
  br label %31, !dbg !521

31:                                               ; preds = %26, %24
  %32 = icmp samesign ult i32 %2, 2, !dbg !518
  br i1 %32, label %33, label %38, !dbg !518

33:                                               ; preds = %31
  %34 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 8
  %35 = load volatile i32, ptr addrspace(3) %34, align 4, !dbg !519, !tbaa !8
  %36 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !520, !tbaa !8
  %37 = add nsw i32 %36, %35, !dbg !520
  store volatile i32 %37, ptr addrspace(3) %3, align 4, !dbg !520, !tbaa !8
  br label %38, !dbg !521

38:                                               ; preds = %33, %31
  %39 = icmp eq i32 %2, 0, !dbg !518
  br i1 %39, label %40, label %46, !dbg !518

40:                                               ; preds = %38
  %41 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 4
  %42 = load volatile i32, ptr addrspace(3) %41, align 4, !dbg !519, !tbaa !8
  %43 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !520, !tbaa !8
  %44 = add nsw i32 %43, %42, !dbg !520
  store volatile i32 %44, ptr addrspace(3) %3, align 4, !dbg !520, !tbaa !8
  %45 = load volatile i32, ptr addrspace(3) @in_step.sums, align 4, !dbg !522, !tbaa !8
  store i32 %45, ptr addrspace(1) %0, align 4, !dbg !523, !tbaa !8
  br label %46, !dbg !524

46:                                               ; preds = %38, %40
  ret void, !dbg !525
}

define protected void @__clang_ocl_kern_imp_in_step(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #7 !dbg !514 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !526
  %3 = getelementptr inbounds nuw i32, ptr addrspace(3) @in_step.sums, i32 %2, !dbg !527
  store volatile i32 %2, ptr addrspace(3) %3, align 4, !dbg !528, !tbaa !8
  %4 = icmp samesign ult i32 %2, 32, !dbg !529
  br i1 %4, label %5, label %10, !dbg !529

5:                                                ; preds = %1
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 128
  %7 = load volatile i32, ptr addrspace(3) %6, align 4, !dbg !530, !tbaa !8
  %8 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !531, !tbaa !8
  %9 = add nsw i32 %8, %7, !dbg !531
  store volatile i32 %9, ptr addrspace(3) %3, align 4, !dbg !531, !tbaa !8
  br label %10, !dbg !532

10:                                               ; preds = %1, %5
  %11 = icmp samesign ult i32 %2, 16, !dbg !529
  br i1 %11, label %12, label %17, !dbg !529

12:                                               ; preds = %10
  %13 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 64
  %14 = load volatile i32, ptr addrspace(3) %13, align 4, !dbg !530, !tbaa !8
  %15 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !531, !tbaa !8
  %16 = add nsw i32 %15, %14, !dbg !531
  store volatile i32 %16, ptr addrspace(3) %3, align 4, !dbg !531, !tbaa !8
  br label %17, !dbg !532

17:                                               ; preds = %12, %10
  %18 = icmp samesign ult i32 %2, 8, !dbg !529
  br i1 %18, label %19, label %24, !dbg !529

19:                                               ; preds = %17
  %20 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 32
  %21 = load volatile i32, ptr addrspace(3) %20, align 4, !dbg !530, !tbaa !8
  %22 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !531, !tbaa !8
  %23 = add nsw i32 %22, %21, !dbg !531
  store volatile i32 %23, ptr addrspace(3) %3, align 4, !dbg !531, !tbaa !8
  br label %24, !dbg !532

24:                                               ; preds = %19, %17
  %25 = icmp samesign ult i32 %2, 4, !dbg !529
  br i1 %25, label %26, label %31, !dbg !529

26:                                               ; preds = %24
  %27 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 16
  %28 = load volatile i32, ptr addrspace(3) %27, align 4, !dbg !530, !tbaa !8
  %29 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !531, !tbaa !8
  %30 = add nsw i32 %29, %28, !dbg !531
  store volatile i32 %30, ptr addrspace(3) %3, align 4, !dbg !531, !tbaa !8
  br label %31, !dbg !532

31:                                               ; preds = %26, %24
  %32 = icmp samesign ult i32 %2, 2, !dbg !529
  br i1 %32, label %33, label %38, !dbg !529

33:                                               ; preds = %31
  %34 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 8
  %35 = load volatile i32, ptr addrspace(3) %34, align 4, !dbg !530, !tbaa !8
  %36 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !531, !tbaa !8
  %37 = add nsw i32 %36, %35, !dbg !531
  store volatile i32 %37, ptr addrspace(3) %3, align 4, !dbg !531, !tbaa !8
  br label %38, !dbg !532

38:                                               ; preds = %33, %31
  %39 = icmp eq i32 %2, 0, !dbg !529
  br i1 %39, label %40, label %46, !dbg !529

40:                                               ; preds = %38
  %41 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 4
  %42 = load volatile i32, ptr addrspace(3) %41, align 4, !dbg !530, !tbaa !8
  %43 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !531, !tbaa !8
  %44 = add nsw i32 %43, %42, !dbg !531
  store volatile i32 %44, ptr addrspace(3) %3, align 4, !dbg !531, !tbaa !8
  %45 = load volatile i32, ptr addrspace(3) @in_step.sums, align 4, !dbg !533, !tbaa !8
  store i32 %45, ptr addrspace(1) %0, align 4, !dbg !534, !tbaa !8
  br label %46, !dbg !535

46:                                               ; preds = %38, %40
  ret void, !dbg !536
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #8

declare void @llvm.amdgcn.s.barrier() #9

attributes #0 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { convergent norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #3 = { alwaysinline convergent norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #4 = { convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #5 = { alwaysinline convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #6 = { nofree norecurse nounwind memory(readwrite, argmem: write, target_mem0: none, target_mem1: none) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #7 = { alwaysinline nofree norecurse nounwind memory(readwrite, argmem: write, target_mem0: none, target_mem1: none) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #8 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #9 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #10 = { convergent nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!opencl.ocl.version = !{!7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "lds-races.cl", directory: ".", checksumkind: CSK_MD5, checksum: "3bb6991e37611a0e35a1128cae35af7e")
!2 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!3 = !{i32 7, !"Dwarf Version", i32 5}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 4}
!6 = !{i32 8, !"PIC Level", i32 2}
!7 = !{i32 2, i32 0}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = distinct !DISubprogram(name: "reverse", scope: !1, file: !1, line: 11, type: !13, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !{i32 1, i32 0}
!16 = !{!"none", !"none"}
!17 = !{!"int*", !"int"}
!18 = !{!"", !""}
!19 = !DILocation(line: 13, column: 14, scope: !20, inlinedAt: !21)
!20 = distinct !DISubprogram(name: "reverse", scope: !1, file: !1, line: 11, type: !13, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!21 = distinct !DILocation(line: 11, column: 50, scope: !12)
!22 = !DILocation(line: 13, column: 3, scope: !20, inlinedAt: !21)
!23 = !DILocation(line: 13, column: 12, scope: !20, inlinedAt: !21)
!24 = !DILocation(line: 14, column: 7, scope: !20, inlinedAt: !21)
!25 = !DILocation(line: 14, column: 15, scope: !20, inlinedAt: !21)
!26 = !DILocation(line: 15, column: 26, scope: !20, inlinedAt: !21)
!27 = !DILocation(line: 15, column: 17, scope: !20, inlinedAt: !21)
!28 = !DILocation(line: 15, column: 15, scope: !20, inlinedAt: !21)
!29 = !DILocation(line: 15, column: 3, scope: !20, inlinedAt: !21)
!30 = !DILocation(line: 15, column: 11, scope: !20, inlinedAt: !21)
!31 = !DILocation(line: 16, column: 1, scope: !12)
!32 = !DILocation(line: 13, column: 14, scope: !20)
!33 = !DILocation(line: 13, column: 3, scope: !20)
!34 = !DILocation(line: 13, column: 12, scope: !20)
!35 = !DILocation(line: 14, column: 7, scope: !20)
!36 = !DILocation(line: 14, column: 15, scope: !20)
!37 = !DILocation(line: 15, column: 26, scope: !20)
!38 = !DILocation(line: 15, column: 17, scope: !20)
!39 = !DILocation(line: 15, column: 15, scope: !20)
!40 = !DILocation(line: 15, column: 3, scope: !20)
!41 = !DILocation(line: 15, column: 11, scope: !20)
!42 = !DILocation(line: 16, column: 1, scope: !20)
!43 = distinct !DISubprogram(name: "broadcast", scope: !1, file: !1, line: 25, type: !13, scopeLine: 25, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!44 = !{i32 1, i32 0, i32 0}
!45 = !{!"none", !"none", !"none"}
!46 = !{!"int*", !"int", !"int"}
!47 = !{!"", !"", !""}
!48 = !DILocation(line: 27, column: 7, scope: !49, inlinedAt: !50)
!49 = distinct !DISubprogram(name: "broadcast", scope: !1, file: !1, line: 25, type: !13, scopeLine: 25, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!50 = distinct !DILocation(line: 25, column: 63, scope: !43)
!51 = !DILocation(line: 27, column: 10, scope: !49, inlinedAt: !50)
!52 = !DILocation(line: 27, column: 23, scope: !49, inlinedAt: !50)
!53 = !DILocation(line: 27, column: 16, scope: !49, inlinedAt: !50)
!54 = !DILocation(line: 28, column: 3, scope: !49, inlinedAt: !50)
!55 = !{i64 2147541847}
!56 = !DILocation(line: 29, column: 7, scope: !49, inlinedAt: !50)
!57 = !DILocation(line: 29, column: 15, scope: !49, inlinedAt: !50)
!58 = !DILocation(line: 30, column: 13, scope: !49, inlinedAt: !50)
!59 = !DILocation(line: 30, column: 3, scope: !49, inlinedAt: !50)
!60 = !DILocation(line: 30, column: 11, scope: !49, inlinedAt: !50)
!61 = !DILocation(line: 31, column: 1, scope: !43)
!62 = !DILocation(line: 27, column: 7, scope: !49)
!63 = !DILocation(line: 27, column: 10, scope: !49)
!64 = !DILocation(line: 27, column: 23, scope: !49)
!65 = !DILocation(line: 27, column: 16, scope: !49)
!66 = !DILocation(line: 28, column: 3, scope: !49)
!67 = !DILocation(line: 29, column: 7, scope: !49)
!68 = !DILocation(line: 29, column: 15, scope: !49)
!69 = !DILocation(line: 30, column: 13, scope: !49)
!70 = !DILocation(line: 30, column: 3, scope: !49)
!71 = !DILocation(line: 30, column: 11, scope: !49)
!72 = !DILocation(line: 31, column: 1, scope: !49)
!73 = distinct !DISubprogram(name: "tiles", scope: !1, file: !1, line: 40, type: !13, scopeLine: 40, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!74 = !{i32 1, i32 1, i32 0, i32 0}
!75 = !{!"none", !"none", !"none", !"none"}
!76 = !{!"int*", !"int*", !"int", !"int"}
!77 = !{!"", !"", !"", !""}
!78 = !DILocation(line: 43, column: 29, scope: !79, inlinedAt: !80)
!79 = distinct !DISubprogram(name: "tiles", scope: !1, file: !1, line: 40, type: !13, scopeLine: 40, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!80 = distinct !DILocation(line: 40, column: 75, scope: !73)
!81 = !DILocation(line: 43, column: 3, scope: !79, inlinedAt: !80)
!82 = !DILocation(line: 44, column: 23, scope: !79, inlinedAt: !80)
!83 = !DILocation(line: 44, column: 31, scope: !79, inlinedAt: !80)
!84 = !DILocation(line: 44, column: 16, scope: !79, inlinedAt: !80)
!85 = !DILocation(line: 44, column: 14, scope: !79, inlinedAt: !80)
!86 = !DILocation(line: 45, column: 5, scope: !79, inlinedAt: !80)
!87 = !DILocation(line: 46, column: 12, scope: !79, inlinedAt: !80)
!88 = !DILocation(line: 46, column: 9, scope: !79, inlinedAt: !80)
!89 = !DILocation(line: 47, column: 9, scope: !79, inlinedAt: !80)
!90 = !DILocation(line: 47, column: 17, scope: !79, inlinedAt: !80)
!91 = !DILocation(line: 43, column: 43, scope: !79, inlinedAt: !80)
!92 = distinct !{!92, !81, !93}
!93 = !DILocation(line: 48, column: 3, scope: !79, inlinedAt: !80)
!94 = !DILocation(line: 0, scope: !79, inlinedAt: !80)
!95 = !DILocation(line: 49, column: 3, scope: !79, inlinedAt: !80)
!96 = !DILocation(line: 49, column: 11, scope: !79, inlinedAt: !80)
!97 = !DILocation(line: 50, column: 1, scope: !73)
!98 = !DILocation(line: 43, column: 29, scope: !79)
!99 = !DILocation(line: 43, column: 3, scope: !79)
!100 = !DILocation(line: 0, scope: !79)
!101 = !DILocation(line: 49, column: 3, scope: !79)
!102 = !DILocation(line: 49, column: 11, scope: !79)
!103 = !DILocation(line: 50, column: 1, scope: !79)
!104 = !DILocation(line: 44, column: 23, scope: !79)
!105 = !DILocation(line: 44, column: 31, scope: !79)
!106 = !DILocation(line: 44, column: 16, scope: !79)
!107 = !DILocation(line: 44, column: 14, scope: !79)
!108 = !DILocation(line: 45, column: 5, scope: !79)
!109 = !DILocation(line: 46, column: 12, scope: !79)
!110 = !DILocation(line: 46, column: 9, scope: !79)
!111 = !DILocation(line: 47, column: 9, scope: !79)
!112 = !DILocation(line: 47, column: 17, scope: !79)
!113 = !DILocation(line: 43, column: 43, scope: !79)
!114 = distinct !{!114, !99, !115}
!115 = !DILocation(line: 48, column: 3, scope: !79)
!116 = distinct !DISubprogram(name: "histogram", scope: !1, file: !1, line: 62, type: !13, scopeLine: 62, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!117 = !DILocation(line: 64, column: 7, scope: !118, inlinedAt: !119)
!118 = distinct !DISubprogram(name: "histogram", scope: !1, file: !1, line: 62, type: !13, scopeLine: 62, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!119 = distinct !DILocation(line: 62, column: 54, scope: !116)
!120 = !DILocation(line: 64, column: 10, scope: !118, inlinedAt: !119)
!121 = !DILocation(line: 64, column: 24, scope: !118, inlinedAt: !119)
!122 = !DILocation(line: 64, column: 15, scope: !118, inlinedAt: !119)
!123 = !DILocation(line: 65, column: 16, scope: !118, inlinedAt: !119)
!124 = !DILocation(line: 65, column: 21, scope: !118, inlinedAt: !119)
!125 = !DILocation(line: 66, column: 16, scope: !118, inlinedAt: !119)
!126 = !DILocation(line: 66, column: 8, scope: !118, inlinedAt: !119)
!127 = !DILocation(line: 66, column: 3, scope: !118, inlinedAt: !119)
!128 = !DILocation(line: 67, column: 16, scope: !118, inlinedAt: !119)
!129 = !DILocation(line: 67, column: 21, scope: !118, inlinedAt: !119)
!130 = !DILocation(line: 68, column: 10, scope: !118, inlinedAt: !119)
!131 = !DILocation(line: 68, column: 34, scope: !118, inlinedAt: !119)
!132 = !DILocation(line: 68, column: 32, scope: !118, inlinedAt: !119)
!133 = !DILocation(line: 68, column: 18, scope: !118, inlinedAt: !119)
!134 = !DILocation(line: 69, column: 1, scope: !116)
!135 = !DILocation(line: 64, column: 7, scope: !118)
!136 = !DILocation(line: 64, column: 10, scope: !118)
!137 = !DILocation(line: 64, column: 24, scope: !118)
!138 = !DILocation(line: 64, column: 15, scope: !118)
!139 = !DILocation(line: 65, column: 16, scope: !118)
!140 = !DILocation(line: 65, column: 21, scope: !118)
!141 = !DILocation(line: 66, column: 16, scope: !118)
!142 = !DILocation(line: 66, column: 8, scope: !118)
!143 = !DILocation(line: 66, column: 3, scope: !118)
!144 = !DILocation(line: 67, column: 16, scope: !118)
!145 = !DILocation(line: 67, column: 21, scope: !118)
!146 = !DILocation(line: 68, column: 10, scope: !118)
!147 = !DILocation(line: 68, column: 34, scope: !118)
!148 = !DILocation(line: 68, column: 32, scope: !118)
!149 = !DILocation(line: 68, column: 18, scope: !118)
!150 = !DILocation(line: 69, column: 1, scope: !118)
!151 = distinct !DISubprogram(name: "one_wave", scope: !1, file: !1, line: 74, type: !13, scopeLine: 74, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!152 = !{i32 1}
!153 = !{!"none"}
!154 = !{!"int*"}
!155 = !{!""}
!156 = !DILocation(line: 76, column: 14, scope: !157, inlinedAt: !158)
!157 = distinct !DISubprogram(name: "one_wave", scope: !1, file: !1, line: 74, type: !13, scopeLine: 74, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!158 = distinct !DILocation(line: 74, column: 39, scope: !151)
!159 = !DILocation(line: 76, column: 3, scope: !157, inlinedAt: !158)
!160 = !DILocation(line: 76, column: 12, scope: !157, inlinedAt: !158)
!161 = !DILocation(line: 77, column: 3, scope: !157, inlinedAt: !158)
!162 = !{i64 2147547298}
!163 = !DILocation(line: 78, column: 21, scope: !157, inlinedAt: !158)
!164 = !DILocation(line: 78, column: 13, scope: !157, inlinedAt: !158)
!165 = !DILocation(line: 78, column: 3, scope: !157, inlinedAt: !158)
!166 = !DILocation(line: 78, column: 11, scope: !157, inlinedAt: !158)
!167 = !DILocation(line: 79, column: 1, scope: !151)
!168 = !DILocation(line: 76, column: 14, scope: !157)
!169 = !DILocation(line: 76, column: 3, scope: !157)
!170 = !DILocation(line: 76, column: 12, scope: !157)
!171 = !DILocation(line: 77, column: 3, scope: !157)
!172 = !DILocation(line: 78, column: 21, scope: !157)
!173 = !DILocation(line: 78, column: 13, scope: !157)
!174 = !DILocation(line: 78, column: 3, scope: !157)
!175 = !DILocation(line: 78, column: 11, scope: !157)
!176 = !DILocation(line: 79, column: 1, scope: !157)
!177 = distinct !DISubprogram(name: "neighbouring_bytes", scope: !1, file: !1, line: 84, type: !13, scopeLine: 84, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!178 = !{!"uchar*"}
!179 = !DILocation(line: 86, column: 34, scope: !180, inlinedAt: !181)
!180 = distinct !DISubprogram(name: "neighbouring_bytes", scope: !1, file: !1, line: 84, type: !13, scopeLine: 84, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!181 = distinct !DILocation(line: 84, column: 51, scope: !177)
!182 = !DILocation(line: 86, column: 17, scope: !180, inlinedAt: !181)
!183 = !DILocation(line: 86, column: 26, scope: !180, inlinedAt: !181)
!184 = !DILocation(line: 86, column: 3, scope: !180, inlinedAt: !181)
!185 = !DILocation(line: 86, column: 32, scope: !180, inlinedAt: !181)
!186 = !{!10, !10, i64 0}
!187 = !DILocation(line: 87, column: 3, scope: !180, inlinedAt: !181)
!188 = !DILocation(line: 88, column: 23, scope: !180, inlinedAt: !181)
!189 = !DILocation(line: 88, column: 13, scope: !180, inlinedAt: !181)
!190 = !DILocation(line: 88, column: 3, scope: !180, inlinedAt: !181)
!191 = !DILocation(line: 88, column: 11, scope: !180, inlinedAt: !181)
!192 = !DILocation(line: 89, column: 1, scope: !177)
!193 = !DILocation(line: 86, column: 34, scope: !180)
!194 = !DILocation(line: 86, column: 17, scope: !180)
!195 = !DILocation(line: 86, column: 26, scope: !180)
!196 = !DILocation(line: 86, column: 3, scope: !180)
!197 = !DILocation(line: 86, column: 32, scope: !180)
!198 = !DILocation(line: 87, column: 3, scope: !180)
!199 = !DILocation(line: 88, column: 23, scope: !180)
!200 = !DILocation(line: 88, column: 13, scope: !180)
!201 = !DILocation(line: 88, column: 3, scope: !180)
!202 = !DILocation(line: 88, column: 11, scope: !180)
!203 = !DILocation(line: 89, column: 1, scope: !180)
!204 = distinct !DISubprogram(name: "same_value", scope: !1, file: !1, line: 97, type: !13, scopeLine: 97, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!205 = !DILocation(line: 99, column: 14, scope: !206, inlinedAt: !207)
!206 = distinct !DISubprogram(name: "same_value", scope: !1, file: !1, line: 97, type: !13, scopeLine: 97, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!207 = distinct !DILocation(line: 97, column: 51, scope: !204)
!208 = !DILocation(line: 99, column: 17, scope: !206, inlinedAt: !207)
!209 = !DILocation(line: 99, column: 22, scope: !206, inlinedAt: !207)
!210 = !DILocation(line: 99, column: 12, scope: !206, inlinedAt: !207)
!211 = !DILocation(line: 99, column: 8, scope: !206, inlinedAt: !207)
!212 = !DILocation(line: 100, column: 3, scope: !206, inlinedAt: !207)
!213 = !DILocation(line: 101, column: 10, scope: !206, inlinedAt: !207)
!214 = !DILocation(line: 101, column: 23, scope: !206, inlinedAt: !207)
!215 = !DILocation(line: 101, column: 21, scope: !206, inlinedAt: !207)
!216 = !DILocation(line: 101, column: 16, scope: !206, inlinedAt: !207)
!217 = !DILocation(line: 102, column: 1, scope: !204)
!218 = !DILocation(line: 99, column: 14, scope: !206)
!219 = !DILocation(line: 99, column: 17, scope: !206)
!220 = !DILocation(line: 99, column: 22, scope: !206)
!221 = !DILocation(line: 99, column: 12, scope: !206)
!222 = !DILocation(line: 99, column: 8, scope: !206)
!223 = !DILocation(line: 100, column: 3, scope: !206)
!224 = !DILocation(line: 101, column: 10, scope: !206)
!225 = !DILocation(line: 101, column: 23, scope: !206)
!226 = !DILocation(line: 101, column: 21, scope: !206)
!227 = !DILocation(line: 101, column: 16, scope: !206)
!228 = !DILocation(line: 102, column: 1, scope: !206)
!229 = distinct !DISubprogram(name: "all_clear", scope: !1, file: !1, line: 111, type: !13, scopeLine: 111, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!230 = !DILocation(line: 113, column: 9, scope: !231, inlinedAt: !232)
!231 = distinct !DISubprogram(name: "all_clear", scope: !1, file: !1, line: 111, type: !13, scopeLine: 111, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!232 = distinct !DILocation(line: 111, column: 52, scope: !229)
!233 = !DILocation(line: 114, column: 7, scope: !231, inlinedAt: !232)
!234 = !DILocation(line: 114, column: 15, scope: !231, inlinedAt: !232)
!235 = !DILocation(line: 115, column: 7, scope: !231, inlinedAt: !232)
!236 = !DILocation(line: 115, column: 10, scope: !231, inlinedAt: !232)
!237 = !DILocation(line: 115, column: 18, scope: !231, inlinedAt: !232)
!238 = !DILocation(line: 116, column: 3, scope: !231, inlinedAt: !232)
!239 = !DILocation(line: 117, column: 10, scope: !231, inlinedAt: !232)
!240 = !DILocation(line: 117, column: 23, scope: !231, inlinedAt: !232)
!241 = !DILocation(line: 117, column: 21, scope: !231, inlinedAt: !232)
!242 = !DILocation(line: 117, column: 16, scope: !231, inlinedAt: !232)
!243 = !DILocation(line: 118, column: 1, scope: !229)
!244 = !DILocation(line: 113, column: 9, scope: !231)
!245 = !DILocation(line: 114, column: 7, scope: !231)
!246 = !DILocation(line: 114, column: 15, scope: !231)
!247 = !DILocation(line: 115, column: 7, scope: !231)
!248 = !DILocation(line: 115, column: 10, scope: !231)
!249 = !DILocation(line: 115, column: 18, scope: !231)
!250 = !DILocation(line: 116, column: 3, scope: !231)
!251 = !DILocation(line: 117, column: 10, scope: !231)
!252 = !DILocation(line: 117, column: 23, scope: !231)
!253 = !DILocation(line: 117, column: 21, scope: !231)
!254 = !DILocation(line: 117, column: 16, scope: !231)
!255 = !DILocation(line: 118, column: 1, scope: !231)
!256 = distinct !DISubprogram(name: "all_find", scope: !1, file: !1, line: 127, type: !13, scopeLine: 127, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!257 = !DILocation(line: 129, column: 7, scope: !258, inlinedAt: !259)
!258 = distinct !DISubprogram(name: "all_find", scope: !1, file: !1, line: 127, type: !13, scopeLine: 127, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!259 = distinct !DILocation(line: 127, column: 52, scope: !256)
!260 = !DILocation(line: 129, column: 10, scope: !258, inlinedAt: !259)
!261 = !DILocation(line: 129, column: 22, scope: !258, inlinedAt: !259)
!262 = !DILocation(line: 129, column: 16, scope: !258, inlinedAt: !259)
!263 = !DILocation(line: 130, column: 3, scope: !258, inlinedAt: !259)
!264 = !DILocation(line: 131, column: 10, scope: !258, inlinedAt: !259)
!265 = !DILocation(line: 131, column: 27, scope: !258, inlinedAt: !259)
!266 = !DILocation(line: 131, column: 21, scope: !258, inlinedAt: !259)
!267 = !DILocation(line: 132, column: 3, scope: !258, inlinedAt: !259)
!268 = !{i64 2147552610}
!269 = !DILocation(line: 133, column: 13, scope: !258, inlinedAt: !259)
!270 = !DILocation(line: 133, column: 3, scope: !258, inlinedAt: !259)
!271 = !DILocation(line: 133, column: 11, scope: !258, inlinedAt: !259)
!272 = !DILocation(line: 134, column: 1, scope: !256)
!273 = !DILocation(line: 129, column: 7, scope: !258)
!274 = !DILocation(line: 129, column: 10, scope: !258)
!275 = !DILocation(line: 129, column: 22, scope: !258)
!276 = !DILocation(line: 129, column: 16, scope: !258)
!277 = !DILocation(line: 130, column: 3, scope: !258)
!278 = !DILocation(line: 131, column: 10, scope: !258)
!279 = !DILocation(line: 131, column: 27, scope: !258)
!280 = !DILocation(line: 131, column: 21, scope: !258)
!281 = !DILocation(line: 132, column: 3, scope: !258)
!282 = !DILocation(line: 133, column: 13, scope: !258)
!283 = !DILocation(line: 133, column: 3, scope: !258)
!284 = !DILocation(line: 133, column: 11, scope: !258)
!285 = !DILocation(line: 134, column: 1, scope: !258)
!286 = distinct !DISubprogram(name: "narrow_atomic", scope: !1, file: !1, line: 142, type: !13, scopeLine: 142, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!287 = !DILocation(line: 144, column: 7, scope: !288, inlinedAt: !289)
!288 = distinct !DISubprogram(name: "narrow_atomic", scope: !1, file: !1, line: 142, type: !13, scopeLine: 142, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!289 = distinct !DILocation(line: 142, column: 55, scope: !286)
!290 = !DILocation(line: 144, column: 10, scope: !288, inlinedAt: !289)
!291 = !DILocation(line: 144, column: 26, scope: !288, inlinedAt: !289)
!292 = !{!293, !293, i64 0}
!293 = !{!"short", !10, i64 0}
!294 = !DILocation(line: 144, column: 16, scope: !288, inlinedAt: !289)
!295 = !DILocation(line: 145, column: 3, scope: !288, inlinedAt: !289)
!296 = !DILocation(line: 146, column: 10, scope: !288, inlinedAt: !289)
!297 = !DILocation(line: 146, column: 16, scope: !288, inlinedAt: !289)
!298 = !DILocation(line: 147, column: 10, scope: !288, inlinedAt: !289)
!299 = !DILocation(line: 147, column: 32, scope: !288, inlinedAt: !289)
!300 = !DILocation(line: 147, column: 18, scope: !288, inlinedAt: !289)
!301 = !DILocation(line: 148, column: 3, scope: !288, inlinedAt: !289)
!302 = !DILocation(line: 149, column: 10, scope: !288, inlinedAt: !289)
!303 = !DILocation(line: 149, column: 23, scope: !288, inlinedAt: !289)
!304 = !DILocation(line: 149, column: 21, scope: !288, inlinedAt: !289)
!305 = !DILocation(line: 149, column: 16, scope: !288, inlinedAt: !289)
!306 = !DILocation(line: 150, column: 1, scope: !286)
!307 = !DILocation(line: 144, column: 7, scope: !288)
!308 = !DILocation(line: 144, column: 10, scope: !288)
!309 = !DILocation(line: 144, column: 26, scope: !288)
!310 = !DILocation(line: 144, column: 16, scope: !288)
!311 = !DILocation(line: 145, column: 3, scope: !288)
!312 = !DILocation(line: 146, column: 10, scope: !288)
!313 = !DILocation(line: 146, column: 16, scope: !288)
!314 = !DILocation(line: 147, column: 10, scope: !288)
!315 = !DILocation(line: 147, column: 32, scope: !288)
!316 = !DILocation(line: 147, column: 18, scope: !288)
!317 = !DILocation(line: 148, column: 3, scope: !288)
!318 = !DILocation(line: 149, column: 10, scope: !288)
!319 = !DILocation(line: 149, column: 23, scope: !288)
!320 = !DILocation(line: 149, column: 21, scope: !288)
!321 = !DILocation(line: 149, column: 16, scope: !288)
!322 = !DILocation(line: 150, column: 1, scope: !288)
!323 = distinct !DISubprogram(name: "flag", scope: !1, file: !1, line: 157, type: !13, scopeLine: 157, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!324 = !DILocation(line: 159, column: 7, scope: !325, inlinedAt: !326)
!325 = distinct !DISubprogram(name: "flag", scope: !1, file: !1, line: 157, type: !13, scopeLine: 157, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!326 = distinct !DILocation(line: 157, column: 49, scope: !323)
!327 = !DILocation(line: 159, column: 10, scope: !325, inlinedAt: !326)
!328 = !DILocation(line: 159, column: 22, scope: !325, inlinedAt: !326)
!329 = !DILocation(line: 159, column: 16, scope: !325, inlinedAt: !326)
!330 = !DILocation(line: 160, column: 3, scope: !325, inlinedAt: !326)
!331 = !DILocation(line: 161, column: 10, scope: !325, inlinedAt: !326)
!332 = !DILocation(line: 162, column: 12, scope: !325, inlinedAt: !326)
!333 = !DILocation(line: 162, column: 17, scope: !325, inlinedAt: !326)
!334 = !DILocation(line: 162, column: 10, scope: !325, inlinedAt: !326)
!335 = !DILocation(line: 163, column: 5, scope: !325, inlinedAt: !326)
!336 = !DILocation(line: 164, column: 3, scope: !325, inlinedAt: !326)
!337 = !DILocation(line: 165, column: 17, scope: !325, inlinedAt: !326)
!338 = !DILocation(line: 165, column: 10, scope: !325, inlinedAt: !326)
!339 = !DILocation(line: 166, column: 13, scope: !325, inlinedAt: !326)
!340 = !DILocation(line: 166, column: 12, scope: !325, inlinedAt: !326)
!341 = !DILocation(line: 166, column: 5, scope: !325, inlinedAt: !326)
!342 = !DILocation(line: 167, column: 12, scope: !325, inlinedAt: !326)
!343 = !DILocation(line: 167, column: 10, scope: !325, inlinedAt: !326)
!344 = !DILocation(line: 168, column: 3, scope: !325, inlinedAt: !326)
!345 = !DILocation(line: 169, column: 1, scope: !323)
!346 = !DILocation(line: 159, column: 7, scope: !325)
!347 = !DILocation(line: 159, column: 10, scope: !325)
!348 = !DILocation(line: 159, column: 22, scope: !325)
!349 = !DILocation(line: 159, column: 16, scope: !325)
!350 = !DILocation(line: 160, column: 3, scope: !325)
!351 = !DILocation(line: 161, column: 10, scope: !325)
!352 = !DILocation(line: 162, column: 12, scope: !325)
!353 = !DILocation(line: 162, column: 17, scope: !325)
!354 = !DILocation(line: 162, column: 10, scope: !325)
!355 = !DILocation(line: 163, column: 5, scope: !325)
!356 = !DILocation(line: 164, column: 3, scope: !325)
!357 = !DILocation(line: 165, column: 17, scope: !325)
!358 = !DILocation(line: 165, column: 10, scope: !325)
!359 = !DILocation(line: 166, column: 13, scope: !325)
!360 = !DILocation(line: 166, column: 12, scope: !325)
!361 = !DILocation(line: 166, column: 5, scope: !325)
!362 = !DILocation(line: 167, column: 12, scope: !325)
!363 = !DILocation(line: 167, column: 10, scope: !325)
!364 = !DILocation(line: 168, column: 3, scope: !325)
!365 = !DILocation(line: 169, column: 1, scope: !325)
!366 = distinct !DISubprogram(name: "early_flag", scope: !1, file: !1, line: 175, type: !13, scopeLine: 175, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!367 = !DILocation(line: 177, column: 7, scope: !368, inlinedAt: !369)
!368 = distinct !DISubprogram(name: "early_flag", scope: !1, file: !1, line: 175, type: !13, scopeLine: 175, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!369 = distinct !DILocation(line: 175, column: 41, scope: !366)
!370 = !DILocation(line: 177, column: 10, scope: !368, inlinedAt: !369)
!371 = !DILocation(line: 177, column: 22, scope: !368, inlinedAt: !369)
!372 = !DILocation(line: 177, column: 16, scope: !368, inlinedAt: !369)
!373 = !DILocation(line: 178, column: 3, scope: !368, inlinedAt: !369)
!374 = !DILocation(line: 179, column: 10, scope: !368, inlinedAt: !369)
!375 = !DILocation(line: 180, column: 5, scope: !368, inlinedAt: !369)
!376 = !DILocation(line: 181, column: 5, scope: !368, inlinedAt: !369)
!377 = !{i64 2147561168}
!378 = !DILocation(line: 182, column: 12, scope: !368, inlinedAt: !369)
!379 = !DILocation(line: 182, column: 17, scope: !368, inlinedAt: !369)
!380 = !DILocation(line: 182, column: 10, scope: !368, inlinedAt: !369)
!381 = !DILocation(line: 183, column: 3, scope: !368, inlinedAt: !369)
!382 = !DILocation(line: 184, column: 10, scope: !368, inlinedAt: !369)
!383 = !DILocation(line: 185, column: 13, scope: !368, inlinedAt: !369)
!384 = !DILocation(line: 185, column: 12, scope: !368, inlinedAt: !369)
!385 = !DILocation(line: 185, column: 5, scope: !368, inlinedAt: !369)
!386 = !DILocation(line: 186, column: 12, scope: !368, inlinedAt: !369)
!387 = !DILocation(line: 186, column: 10, scope: !368, inlinedAt: !369)
!388 = !DILocation(line: 187, column: 3, scope: !368, inlinedAt: !369)
!389 = !DILocation(line: 188, column: 1, scope: !366)
!390 = !DILocation(line: 177, column: 7, scope: !368)
!391 = !DILocation(line: 177, column: 10, scope: !368)
!392 = !DILocation(line: 177, column: 22, scope: !368)
!393 = !DILocation(line: 177, column: 16, scope: !368)
!394 = !DILocation(line: 178, column: 3, scope: !368)
!395 = !DILocation(line: 179, column: 10, scope: !368)
!396 = !DILocation(line: 180, column: 5, scope: !368)
!397 = !DILocation(line: 181, column: 5, scope: !368)
!398 = !DILocation(line: 182, column: 12, scope: !368)
!399 = !DILocation(line: 182, column: 17, scope: !368)
!400 = !DILocation(line: 182, column: 10, scope: !368)
!401 = !DILocation(line: 183, column: 3, scope: !368)
!402 = !DILocation(line: 184, column: 10, scope: !368)
!403 = !DILocation(line: 185, column: 13, scope: !368)
!404 = !DILocation(line: 185, column: 12, scope: !368)
!405 = !DILocation(line: 185, column: 5, scope: !368)
!406 = !DILocation(line: 186, column: 12, scope: !368)
!407 = !DILocation(line: 186, column: 10, scope: !368)
!408 = !DILocation(line: 187, column: 3, scope: !368)
!409 = !DILocation(line: 188, column: 1, scope: !368)
!410 = distinct !DISubprogram(name: "relaxed", scope: !1, file: !1, line: 193, type: !13, scopeLine: 193, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!411 = !DILocation(line: 195, column: 18, scope: !412, inlinedAt: !413)
!412 = distinct !DISubprogram(name: "relaxed", scope: !1, file: !1, line: 193, type: !13, scopeLine: 193, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!413 = distinct !DILocation(line: 193, column: 38, scope: !410)
!414 = !DILocation(line: 195, column: 21, scope: !412, inlinedAt: !413)
!415 = !DILocation(line: 195, column: 3, scope: !412, inlinedAt: !413)
!416 = !DILocation(line: 196, column: 3, scope: !412, inlinedAt: !413)
!417 = !{i64 2147562203}
!418 = !DILocation(line: 197, column: 13, scope: !412, inlinedAt: !413)
!419 = !DILocation(line: 197, column: 3, scope: !412, inlinedAt: !413)
!420 = !DILocation(line: 197, column: 11, scope: !412, inlinedAt: !413)
!421 = !DILocation(line: 198, column: 1, scope: !410)
!422 = !DILocation(line: 195, column: 18, scope: !412)
!423 = !DILocation(line: 195, column: 21, scope: !412)
!424 = !DILocation(line: 195, column: 3, scope: !412)
!425 = !DILocation(line: 196, column: 3, scope: !412)
!426 = !DILocation(line: 197, column: 13, scope: !412)
!427 = !DILocation(line: 197, column: 3, scope: !412)
!428 = !DILocation(line: 197, column: 11, scope: !412)
!429 = !DILocation(line: 198, column: 1, scope: !412)
!430 = distinct !DISubprogram(name: "widened", scope: !1, file: !1, line: 203, type: !13, scopeLine: 203, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!431 = !DILocation(line: 206, column: 7, scope: !432, inlinedAt: !433)
!432 = distinct !DISubprogram(name: "widened", scope: !1, file: !1, line: 203, type: !13, scopeLine: 203, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!433 = distinct !DILocation(line: 203, column: 38, scope: !430)
!434 = !DILocation(line: 206, column: 10, scope: !432, inlinedAt: !433)
!435 = !DILocation(line: 206, column: 38, scope: !432, inlinedAt: !433)
!436 = !DILocation(line: 206, column: 26, scope: !432, inlinedAt: !433)
!437 = !DILocation(line: 206, column: 15, scope: !432, inlinedAt: !433)
!438 = !DILocation(line: 207, column: 3, scope: !432, inlinedAt: !433)
!439 = !DILocation(line: 208, column: 13, scope: !432, inlinedAt: !433)
!440 = !DILocation(line: 208, column: 23, scope: !432, inlinedAt: !433)
!441 = !DILocation(line: 208, column: 37, scope: !432, inlinedAt: !433)
!442 = !DILocation(line: 208, column: 35, scope: !432, inlinedAt: !433)
!443 = !DILocation(line: 208, column: 49, scope: !432, inlinedAt: !433)
!444 = !DILocation(line: 208, column: 47, scope: !432, inlinedAt: !433)
!445 = !DILocation(line: 208, column: 60, scope: !432, inlinedAt: !433)
!446 = !DILocation(line: 208, column: 58, scope: !432, inlinedAt: !433)
!447 = !DILocation(line: 208, column: 71, scope: !432, inlinedAt: !433)
!448 = !DILocation(line: 208, column: 69, scope: !432, inlinedAt: !433)
!449 = !DILocation(line: 208, column: 3, scope: !432, inlinedAt: !433)
!450 = !DILocation(line: 208, column: 11, scope: !432, inlinedAt: !433)
!451 = !DILocation(line: 209, column: 3, scope: !432, inlinedAt: !433)
!452 = !{i64 2147564140}
!453 = !DILocation(line: 210, column: 10, scope: !432, inlinedAt: !433)
!454 = !DILocation(line: 210, column: 39, scope: !432, inlinedAt: !433)
!455 = !DILocation(line: 210, column: 28, scope: !432, inlinedAt: !433)
!456 = !DILocation(line: 210, column: 18, scope: !432, inlinedAt: !433)
!457 = !DILocation(line: 211, column: 1, scope: !430)
!458 = !DILocation(line: 206, column: 7, scope: !432)
!459 = !DILocation(line: 206, column: 10, scope: !432)
!460 = !DILocation(line: 206, column: 38, scope: !432)
!461 = !DILocation(line: 206, column: 26, scope: !432)
!462 = !DILocation(line: 206, column: 15, scope: !432)
!463 = !DILocation(line: 207, column: 3, scope: !432)
!464 = !DILocation(line: 208, column: 13, scope: !432)
!465 = !DILocation(line: 208, column: 23, scope: !432)
!466 = !DILocation(line: 208, column: 37, scope: !432)
!467 = !DILocation(line: 208, column: 35, scope: !432)
!468 = !DILocation(line: 208, column: 49, scope: !432)
!469 = !DILocation(line: 208, column: 47, scope: !432)
!470 = !DILocation(line: 208, column: 60, scope: !432)
!471 = !DILocation(line: 208, column: 58, scope: !432)
!472 = !DILocation(line: 208, column: 71, scope: !432)
!473 = !DILocation(line: 208, column: 69, scope: !432)
!474 = !DILocation(line: 208, column: 3, scope: !432)
!475 = !DILocation(line: 208, column: 11, scope: !432)
!476 = !DILocation(line: 209, column: 3, scope: !432)
!477 = !DILocation(line: 210, column: 10, scope: !432)
!478 = !DILocation(line: 210, column: 39, scope: !432)
!479 = !DILocation(line: 210, column: 28, scope: !432)
!480 = !DILocation(line: 210, column: 18, scope: !432)
!481 = !DILocation(line: 211, column: 1, scope: !432)
!482 = distinct !DISubprogram(name: "speculated", scope: !1, file: !1, line: 218, type: !13, scopeLine: 218, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!483 = !DILocation(line: 220, column: 7, scope: !484, inlinedAt: !485)
!484 = distinct !DISubprogram(name: "speculated", scope: !1, file: !1, line: 218, type: !13, scopeLine: 218, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!485 = distinct !DILocation(line: 218, column: 64, scope: !482)
!486 = !DILocation(line: 220, column: 10, scope: !484, inlinedAt: !485)
!487 = !DILocation(line: 220, column: 23, scope: !484, inlinedAt: !485)
!488 = !DILocation(line: 220, column: 16, scope: !484, inlinedAt: !485)
!489 = !DILocation(line: 221, column: 3, scope: !484, inlinedAt: !485)
!490 = !DILocation(line: 223, column: 10, scope: !484, inlinedAt: !485)
!491 = !DILocation(line: 223, column: 25, scope: !484, inlinedAt: !485)
!492 = !DILocation(line: 223, column: 18, scope: !484, inlinedAt: !485)
!493 = !DILocation(line: 224, column: 3, scope: !484, inlinedAt: !485)
!494 = !{i64 2147565641}
!495 = !DILocation(line: 225, column: 10, scope: !484, inlinedAt: !485)
!496 = !DILocation(line: 226, column: 3, scope: !484, inlinedAt: !485)
!497 = !DILocation(line: 226, column: 11, scope: !484, inlinedAt: !485)
!498 = !DILocation(line: 227, column: 1, scope: !482)
!499 = !DILocation(line: 220, column: 7, scope: !484)
!500 = !DILocation(line: 220, column: 10, scope: !484)
!501 = !DILocation(line: 220, column: 23, scope: !484)
!502 = !DILocation(line: 220, column: 16, scope: !484)
!503 = !DILocation(line: 221, column: 3, scope: !484)
!504 = !DILocation(line: 223, column: 10, scope: !484)
!505 = !DILocation(line: 223, column: 25, scope: !484)
!506 = !DILocation(line: 223, column: 18, scope: !484)
!507 = !DILocation(line: 224, column: 3, scope: !484)
!508 = !DILocation(line: 225, column: 10, scope: !484)
!509 = !DILocation(line: 226, column: 3, scope: !484)
!510 = !DILocation(line: 226, column: 11, scope: !484)
!511 = !DILocation(line: 227, column: 1, scope: !484)
!512 = distinct !DISubprogram(name: "in_step", scope: !1, file: !1, line: 236, type: !13, scopeLine: 236, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!513 = !DILocation(line: 238, column: 14, scope: !514, inlinedAt: !515)
!514 = distinct !DISubprogram(name: "in_step", scope: !1, file: !1, line: 236, type: !13, scopeLine: 236, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!515 = distinct !DILocation(line: 236, column: 38, scope: !512)
!516 = !DILocation(line: 238, column: 3, scope: !514, inlinedAt: !515)
!517 = !DILocation(line: 238, column: 12, scope: !514, inlinedAt: !515)
!518 = !DILocation(line: 240, column: 12, scope: !514, inlinedAt: !515)
!519 = !DILocation(line: 240, column: 36, scope: !514, inlinedAt: !515)
!520 = !DILocation(line: 240, column: 33, scope: !514, inlinedAt: !515)
!521 = !DILocation(line: 240, column: 24, scope: !514, inlinedAt: !515)
!522 = !DILocation(line: 241, column: 23, scope: !514, inlinedAt: !515)
!523 = !DILocation(line: 241, column: 21, scope: !514, inlinedAt: !515)
!524 = !DILocation(line: 241, column: 16, scope: !514, inlinedAt: !515)
!525 = !DILocation(line: 242, column: 1, scope: !512)
!526 = !DILocation(line: 238, column: 14, scope: !514)
!527 = !DILocation(line: 238, column: 3, scope: !514)
!528 = !DILocation(line: 238, column: 12, scope: !514)
!529 = !DILocation(line: 240, column: 12, scope: !514)
!530 = !DILocation(line: 240, column: 36, scope: !514)
!531 = !DILocation(line: 240, column: 33, scope: !514)
!532 = !DILocation(line: 240, column: 24, scope: !514)
!533 = !DILocation(line: 241, column: 23, scope: !514)
!534 = !DILocation(line: 241, column: 21, scope: !514)
!535 = !DILocation(line: 241, column: 16, scope: !514)
!536 = !DILocation(line: 242, column: 1, scope: !514)
