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
; LAUNCH: --sanitize --kernel flag --global 128 --local 128 i32[1] i32:0
; EXPECT: 0=5
; LAUNCH: --sanitize --kernel flag --global 128 --local 128 i32[1] i32:127
; EXPECT: 0=5
; LAUNCH: --sanitize --kernel early_flag --global 128 --local 128 i32[1]
; FAILS: a race
; FAILS: lds-races.cl:134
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

define protected amdgpu_kernel void @flag(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #4 !dbg !229 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !230
  %4 = icmp eq i32 %3, 0, !dbg !233
  br i1 %4, label %5, label %6, !dbg !233

5:                                                ; preds = %2
  store i32 0, ptr addrspace(3) @flag.ready, align 4, !dbg !234, !tbaa !8
  br label %6, !dbg !235

6:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !236
  tail call void @llvm.amdgcn.s.barrier(), !dbg !236
  fence syncscope("workgroup") acquire, !dbg !236
  %7 = icmp eq i32 %3, %1, !dbg !237
  br i1 %7, label %8, label %11, !dbg !237

8:                                                ; preds = %6
  %9 = load i32, ptr addrspace(1) %0, align 4, !dbg !238, !tbaa !8, !amdgpu.noclobber !14
  %10 = add nsw i32 %9, 5, !dbg !239
  store i32 %10, ptr addrspace(3) @flag.data, align 4, !dbg !240, !tbaa !8
  store atomic i32 1, ptr addrspace(3) @flag.ready syncscope("workgroup") release, align 4, !dbg !241
  br label %11, !dbg !242

11:                                               ; preds = %8, %6
  %12 = sub nsw i32 127, %1, !dbg !243
  %13 = icmp eq i32 %3, %12, !dbg !244
  br i1 %13, label %14, label %19, !dbg !244

14:                                               ; preds = %11, %14
  %15 = load atomic i32, ptr addrspace(3) @flag.ready syncscope("workgroup") acquire, align 4, !dbg !245
  %16 = icmp eq i32 %15, 0, !dbg !246
  br i1 %16, label %14, label %17, !dbg !247

17:                                               ; preds = %14
  %18 = load i32, ptr addrspace(3) @flag.data, align 4, !dbg !248, !tbaa !8
  store i32 %18, ptr addrspace(1) %0, align 4, !dbg !249, !tbaa !8
  br label %19, !dbg !250

19:                                               ; preds = %11, %17
  ret void, !dbg !251
}

define protected void @__clang_ocl_kern_imp_flag(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #5 !dbg !231 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !252
  %4 = icmp eq i32 %3, 0, !dbg !253
  br i1 %4, label %5, label %6, !dbg !253

5:                                                ; preds = %2
  store i32 0, ptr addrspace(3) @flag.ready, align 4, !dbg !254, !tbaa !8
  br label %6, !dbg !255

6:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !256
  tail call void @llvm.amdgcn.s.barrier(), !dbg !256
  fence syncscope("workgroup") acquire, !dbg !256
  %7 = icmp eq i32 %3, %1, !dbg !257
  br i1 %7, label %8, label %11, !dbg !257

8:                                                ; preds = %6
  %9 = load i32, ptr addrspace(1) %0, align 4, !dbg !258, !tbaa !8
  %10 = add nsw i32 %9, 5, !dbg !259
  store i32 %10, ptr addrspace(3) @flag.data, align 4, !dbg !260, !tbaa !8
  store atomic i32 1, ptr addrspace(3) @flag.ready syncscope("workgroup") release, align 4, !dbg !261
  br label %11, !dbg !262

11:                                               ; preds = %8, %6
  %12 = sub nsw i32 127, %1, !dbg !263
  %13 = icmp eq i32 %3, %12, !dbg !264
  br i1 %13, label %14, label %19, !dbg !264

14:                                               ; preds = %11, %14
  %15 = load atomic i32, ptr addrspace(3) @flag.ready syncscope("workgroup") acquire, align 4, !dbg !265
  %16 = icmp eq i32 %15, 0, !dbg !266
  br i1 %16, label %14, label %17, !dbg !267

17:                                               ; preds = %14
  %18 = load i32, ptr addrspace(3) @flag.data, align 4, !dbg !268, !tbaa !8
  store i32 %18, ptr addrspace(1) %0, align 4, !dbg !269, !tbaa !8
  br label %19, !dbg !270

19:                                               ; preds = %17, %11
  ret void, !dbg !271
}

define protected amdgpu_kernel void @early_flag(ptr addrspace(1) noundef align 4 captures(none) %0) local_unnamed_addr #2 !dbg !272 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !273
  %3 = icmp eq i32 %2, 0, !dbg !276
  br i1 %3, label %4, label %5, !dbg !276

4:                                                ; preds = %1
  store i32 0, ptr addrspace(3) @early_flag.ready, align 4, !dbg !277, !tbaa !8
  br label %5, !dbg !278

5:                                                ; preds = %4, %1
  fence syncscope("workgroup") release, !dbg !279
  tail call void @llvm.amdgcn.s.barrier(), !dbg !279
  fence syncscope("workgroup") acquire, !dbg !279
  br i1 %3, label %6, label %9, !dbg !280

6:                                                ; preds = %5
  store atomic i32 1, ptr addrspace(3) @early_flag.ready syncscope("workgroup") release, align 4, !dbg !281
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !282, !srcloc !283
  %7 = load i32, ptr addrspace(1) %0, align 4, !dbg !284, !tbaa !8
  %8 = add nsw i32 %7, 5, !dbg !285
  store i32 %8, ptr addrspace(3) @early_flag.data, align 4, !dbg !286, !tbaa !8
  br label %9, !dbg !287

9:                                                ; preds = %6, %5
  %10 = icmp eq i32 %2, 127, !dbg !288
  br i1 %10, label %11, label %16, !dbg !288

11:                                               ; preds = %9, %11
  %12 = load atomic i32, ptr addrspace(3) @early_flag.ready syncscope("workgroup") acquire, align 4, !dbg !289
  %13 = icmp eq i32 %12, 0, !dbg !290
  br i1 %13, label %11, label %14, !dbg !291

14:                                               ; preds = %11
  %15 = load i32, ptr addrspace(3) @early_flag.data, align 4, !dbg !292, !tbaa !8
  store i32 %15, ptr addrspace(1) %0, align 4, !dbg !293, !tbaa !8
  br label %16, !dbg !294

16:                                               ; preds = %9, %14
  ret void, !dbg !295
}

define protected void @__clang_ocl_kern_imp_early_flag(ptr addrspace(1) noundef align 4 captures(none) %0) local_unnamed_addr #3 !dbg !274 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !296
  %3 = icmp eq i32 %2, 0, !dbg !297
  br i1 %3, label %4, label %5, !dbg !297

4:                                                ; preds = %1
  store i32 0, ptr addrspace(3) @early_flag.ready, align 4, !dbg !298, !tbaa !8
  br label %5, !dbg !299

5:                                                ; preds = %4, %1
  fence syncscope("workgroup") release, !dbg !300
  tail call void @llvm.amdgcn.s.barrier(), !dbg !300
  fence syncscope("workgroup") acquire, !dbg !300
  br i1 %3, label %6, label %9, !dbg !301

6:                                                ; preds = %5
  store atomic i32 1, ptr addrspace(3) @early_flag.ready syncscope("workgroup") release, align 4, !dbg !302
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !303, !srcloc !283
  %7 = load i32, ptr addrspace(1) %0, align 4, !dbg !304, !tbaa !8
  %8 = add nsw i32 %7, 5, !dbg !305
  store i32 %8, ptr addrspace(3) @early_flag.data, align 4, !dbg !306, !tbaa !8
  br label %9, !dbg !307

9:                                                ; preds = %6, %5
  %10 = icmp eq i32 %2, 127, !dbg !308
  br i1 %10, label %11, label %16, !dbg !308

11:                                               ; preds = %9, %11
  %12 = load atomic i32, ptr addrspace(3) @early_flag.ready syncscope("workgroup") acquire, align 4, !dbg !309
  %13 = icmp eq i32 %12, 0, !dbg !310
  br i1 %13, label %11, label %14, !dbg !311

14:                                               ; preds = %11
  %15 = load i32, ptr addrspace(3) @early_flag.data, align 4, !dbg !312, !tbaa !8
  store i32 %15, ptr addrspace(1) %0, align 4, !dbg !313, !tbaa !8
  br label %16, !dbg !314

16:                                               ; preds = %14, %9
  ret void, !dbg !315
}

define protected amdgpu_kernel void @relaxed(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #2 !dbg !316 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !317
  %3 = lshr i32 %2, 6, !dbg !320
  store atomic i32 %3, ptr addrspace(3) @relaxed.latest syncscope("workgroup") monotonic, align 4, !dbg !321
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !322, !srcloc !323
  %4 = load atomic i32, ptr addrspace(3) @relaxed.latest syncscope("workgroup") monotonic, align 4, !dbg !324
  %5 = zext nneg i32 %2 to i64, !dbg !325
  %6 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %5, !dbg !325
  store i32 %4, ptr addrspace(1) %6, align 4, !dbg !326, !tbaa !8
  ret void, !dbg !327
}

define protected void @__clang_ocl_kern_imp_relaxed(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #3 !dbg !318 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !328
  %3 = lshr i32 %2, 6, !dbg !329
  store atomic i32 %3, ptr addrspace(3) @relaxed.latest syncscope("workgroup") monotonic, align 4, !dbg !330
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !331, !srcloc !323
  %4 = load atomic i32, ptr addrspace(3) @relaxed.latest syncscope("workgroup") monotonic, align 4, !dbg !332
  %5 = zext nneg i32 %2 to i64, !dbg !333
  %6 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %5, !dbg !333
  store i32 %4, ptr addrspace(1) %6, align 4, !dbg !334, !tbaa !8
  ret void, !dbg !335
}

define protected amdgpu_kernel void @widened(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #2 !dbg !336 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !337
  %3 = icmp samesign ult i32 %2, 4, !dbg !340
  br i1 %3, label %4, label %7, !dbg !340

4:                                                ; preds = %1
  %5 = getelementptr inbounds nuw i32, ptr addrspace(3) @widened.dwords, i32 %2
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) @widened.bytes, i32 %2
  store i8 1, ptr addrspace(3) %6, align 1, !dbg !341, !tbaa !186
  store i32 1, ptr addrspace(3) %5, align 4, !dbg !342, !tbaa !8
  br label %7, !dbg !343

7:                                                ; preds = %4, %1
  fence syncscope("workgroup") release, !dbg !344
  tail call void @llvm.amdgcn.s.barrier(), !dbg !344
  fence syncscope("workgroup") acquire, !dbg !344
  %8 = load <2 x i32>, ptr addrspace(3) @widened.dwords, align 16, !dbg !345, !tbaa !8
  %9 = extractelement <2 x i32> %8, i64 0, !dbg !346
  %10 = extractelement <2 x i32> %8, i64 1, !dbg !346
  %11 = add nsw i32 %10, %9, !dbg !346
  %12 = load i32, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.dwords, i32 12), align 4, !dbg !347, !tbaa !8
  %13 = add nsw i32 %11, %12, !dbg !348
  %14 = load i8, ptr addrspace(3) @widened.bytes, align 4, !dbg !349, !tbaa !186
  %15 = zext i8 %14 to i32, !dbg !349
  %16 = add nsw i32 %13, %15, !dbg !350
  %17 = load i8, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.bytes, i32 1), align 1, !dbg !351, !tbaa !186
  %18 = zext i8 %17 to i32, !dbg !351
  %19 = add nsw i32 %16, %18, !dbg !352
  %20 = load i8, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.bytes, i32 3), align 1, !dbg !353, !tbaa !186
  %21 = zext i8 %20 to i32, !dbg !353
  %22 = add nsw i32 %19, %21, !dbg !354
  %23 = zext nneg i32 %2 to i64, !dbg !355
  %24 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %23, !dbg !355
  store i32 %22, ptr addrspace(1) %24, align 4, !dbg !356, !tbaa !8
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !357, !srcloc !358
  %25 = icmp eq i32 %2, 127, !dbg !359
  br i1 %25, label %26, label %27, !dbg !359

26:                                               ; preds = %7
  store i8 9, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.bytes, i32 2), align 2, !dbg !360, !tbaa !186
  store i32 9, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.dwords, i32 8), align 8, !dbg !361, !tbaa !8
  br label %27, !dbg !362

27:                                               ; preds = %7, %26
  ret void, !dbg !363
}

define protected void @__clang_ocl_kern_imp_widened(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #3 !dbg !338 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !364
  %3 = icmp samesign ult i32 %2, 4, !dbg !365
  br i1 %3, label %4, label %7, !dbg !365

4:                                                ; preds = %1
  %5 = getelementptr inbounds nuw i32, ptr addrspace(3) @widened.dwords, i32 %2
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) @widened.bytes, i32 %2
  store i8 1, ptr addrspace(3) %6, align 1, !dbg !366, !tbaa !186
  store i32 1, ptr addrspace(3) %5, align 4, !dbg !367, !tbaa !8
  br label %7, !dbg !368

7:                                                ; preds = %4, %1
  fence syncscope("workgroup") release, !dbg !369
  tail call void @llvm.amdgcn.s.barrier(), !dbg !369
  fence syncscope("workgroup") acquire, !dbg !369
  %8 = load <2 x i32>, ptr addrspace(3) @widened.dwords, align 16, !dbg !370, !tbaa !8
  %9 = extractelement <2 x i32> %8, i64 0, !dbg !371
  %10 = extractelement <2 x i32> %8, i64 1, !dbg !371
  %11 = add nsw i32 %10, %9, !dbg !371
  %12 = load i32, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.dwords, i32 12), align 4, !dbg !372, !tbaa !8
  %13 = add nsw i32 %11, %12, !dbg !373
  %14 = load i8, ptr addrspace(3) @widened.bytes, align 4, !dbg !374, !tbaa !186
  %15 = zext i8 %14 to i32, !dbg !374
  %16 = add nsw i32 %13, %15, !dbg !375
  %17 = load i8, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.bytes, i32 1), align 1, !dbg !376, !tbaa !186
  %18 = zext i8 %17 to i32, !dbg !376
  %19 = add nsw i32 %16, %18, !dbg !377
  %20 = load i8, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.bytes, i32 3), align 1, !dbg !378, !tbaa !186
  %21 = zext i8 %20 to i32, !dbg !378
  %22 = add nsw i32 %19, %21, !dbg !379
  %23 = zext nneg i32 %2 to i64, !dbg !380
  %24 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %23, !dbg !380
  store i32 %22, ptr addrspace(1) %24, align 4, !dbg !381, !tbaa !8
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !382, !srcloc !358
  %25 = icmp eq i32 %2, 127, !dbg !383
  br i1 %25, label %26, label %27, !dbg !383

26:                                               ; preds = %7
  store i8 9, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.bytes, i32 2), align 2, !dbg !384, !tbaa !186
  store i32 9, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @widened.dwords, i32 8), align 8, !dbg !385, !tbaa !8
  br label %27, !dbg !386

27:                                               ; preds = %26, %7
  ret void, !dbg !387
}

define protected amdgpu_kernel void @speculated(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #2 !dbg !388 !kernel_arg_addr_space !44 !kernel_arg_access_qual !45 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !47 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !389
  %5 = icmp eq i32 %4, 0, !dbg !392
  br i1 %5, label %6, label %7, !dbg !392

6:                                                ; preds = %3
  store i32 0, ptr addrspace(3) @speculated.shared, align 4, !dbg !393, !tbaa !8
  br label %7, !dbg !394

7:                                                ; preds = %6, %3
  fence syncscope("workgroup") release, !dbg !395
  tail call void @llvm.amdgcn.s.barrier(), !dbg !395
  fence syncscope("workgroup") acquire, !dbg !395
  %8 = icmp eq i32 %4, 127, !dbg !396
  br i1 %8, label %9, label %10, !dbg !396

9:                                                ; preds = %7
  store i32 %1, ptr addrspace(3) @speculated.shared, align 4, !dbg !397, !tbaa !8
  br label %10, !dbg !398

10:                                               ; preds = %7, %9
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !399, !srcloc !400
  %11 = icmp eq i32 %4, %2, !dbg !401
  %12 = load i32, ptr addrspace(3) @speculated.shared, align 4
  %13 = select i1 %11, i32 %12, i32 %4, !dbg !401
  %14 = zext nneg i32 %4 to i64, !dbg !402
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %14, !dbg !402
  store i32 %13, ptr addrspace(1) %15, align 4, !dbg !403, !tbaa !8
  ret void, !dbg !404
}

define protected void @__clang_ocl_kern_imp_speculated(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #3 !dbg !390 !kernel_arg_addr_space !44 !kernel_arg_access_qual !45 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !47 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !405
  %5 = icmp eq i32 %4, 0, !dbg !406
  br i1 %5, label %6, label %7, !dbg !406

6:                                                ; preds = %3
  store i32 0, ptr addrspace(3) @speculated.shared, align 4, !dbg !407, !tbaa !8
  br label %7, !dbg !408

7:                                                ; preds = %6, %3
  fence syncscope("workgroup") release, !dbg !409
  tail call void @llvm.amdgcn.s.barrier(), !dbg !409
  fence syncscope("workgroup") acquire, !dbg !409
  %8 = icmp eq i32 %4, 127, !dbg !410
  br i1 %8, label %9, label %10, !dbg !410

9:                                                ; preds = %7
  store i32 %1, ptr addrspace(3) @speculated.shared, align 4, !dbg !411, !tbaa !8
  br label %10, !dbg !412

10:                                               ; preds = %9, %7
  tail call void asm sideeffect "", "~{memory}"() #10, !dbg !413, !srcloc !400
  %11 = icmp eq i32 %4, %2, !dbg !414
  %12 = load i32, ptr addrspace(3) @speculated.shared, align 4
  %13 = select i1 %11, i32 %12, i32 %4, !dbg !414
  %14 = zext nneg i32 %4 to i64, !dbg !415
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %14, !dbg !415
  store i32 %13, ptr addrspace(1) %15, align 4, !dbg !416, !tbaa !8
  ret void, !dbg !417
}

define protected amdgpu_kernel void @in_step(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #6 !dbg !418 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !419
  %3 = getelementptr inbounds nuw i32, ptr addrspace(3) @in_step.sums, i32 %2, !dbg !422
  store volatile i32 %2, ptr addrspace(3) %3, align 4, !dbg !423, !tbaa !8
  %4 = icmp samesign ult i32 %2, 32, !dbg !424
  br i1 %4, label %5, label %10, !dbg !424

5:                                                ; preds = %1
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 128
  %7 = load volatile i32, ptr addrspace(3) %6, align 4, !dbg !425, !tbaa !8
  %8 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !426, !tbaa !8
  %9 = add nsw i32 %8, %7, !dbg !426
  store volatile i32 %9, ptr addrspace(3) %3, align 4, !dbg !426, !tbaa !8
  br label %10, !dbg !427

10:                                               ; preds = %5, %1
  %11 = icmp samesign ult i32 %2, 16, !dbg !424
  br i1 %11, label %12, label %17, !dbg !424

12:                                               ; preds = %10
  %13 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 64
  %14 = load volatile i32, ptr addrspace(3) %13, align 4, !dbg !425, !tbaa !8
  %15 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !426, !tbaa !8
  %16 = add nsw i32 %15, %14, !dbg !426
  store volatile i32 %16, ptr addrspace(3) %3, align 4, !dbg !426, !tbaa !8
  br label %17, !dbg !427

17:                                               ; preds = %12, %10
  %18 = icmp samesign ult i32 %2, 8, !dbg !424
  br i1 %18, label %19, label %24, !dbg !424

19:                                               ; preds = %17
  %20 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 32
  %21 = load volatile i32, ptr addrspace(3) %20, align 4, !dbg !425, !tbaa !8
  %22 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !426, !tbaa !8
  %23 = add nsw i32 %22, %21, !dbg !426
  store volatile i32 %23, ptr addrspace(3) %3, align 4, !dbg !426, !tbaa !8
  br label %24, !dbg !427

24:                                               ; preds = %19, %17
  %25 = icmp samesign ult i32 %2, 4, !dbg !424
  br i1 %25, label %26, label %31, !dbg !424

26:                                               ; preds = %24
  %27 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 16
  %28 = load volatile i32, ptr addrspace(3) %27, align 4, !dbg !425, !tbaa !8
  %29 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !426, !tbaa !8
  %30 = add nsw i32 %29, %28, !dbg !426
  store volatile i32 %30, ptr addrspace(3) %3, align 4, !dbg !426, !tbaa !8
  br label %31, !dbg !427

31:                                               ; preds = %26, %24
  %32 = icmp samesign ult i32 %2, 2, !dbg !424
  br i1 %32, label %33, label %38, !dbg !424

33:                                               ; preds = %31
  %34 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 8
  %35 = load volatile i32, ptr addrspace(3) %34, align 4, !dbg !425, !tbaa !8
  %36 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !426, !tbaa !8
  %37 = add nsw i32 %36, %35, !dbg !426
  store volatile i32 %37, ptr addrspace(3) %3, align 4, !dbg !426, !tbaa !8
  br label %38, !dbg !427

38:                                               ; preds = %33, %31
  %39 = icmp eq i32 %2, 0, !dbg !424
  br i1 %39, label %40, label %46, !dbg !424

40:                                               ; preds = %38
  %41 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 4
  %42 = load volatile i32, ptr addrspace(3) %41, align 4, !dbg !425, !tbaa !8
  %43 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !426, !tbaa !8
  %44 = add nsw i32 %43, %42, !dbg !426
  store volatile i32 %44, ptr addrspace(3) %3, align 4, !dbg !426, !tbaa !8
  %45 = load volatile i32, ptr addrspace(3) @in_step.sums, align 4, !dbg !428, !tbaa !8
  store i32 %45, ptr addrspace(1) %0, align 4, !dbg !429, !tbaa !8
  br label %46, !dbg !430

46:                                               ; preds = %38, %40
  ret void, !dbg !431
}

define protected void @__clang_ocl_kern_imp_in_step(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #7 !dbg !420 !kernel_arg_addr_space !152 !kernel_arg_access_qual !153 !kernel_arg_type !154 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !432
  %3 = getelementptr inbounds nuw i32, ptr addrspace(3) @in_step.sums, i32 %2, !dbg !433
  store volatile i32 %2, ptr addrspace(3) %3, align 4, !dbg !434, !tbaa !8
  %4 = icmp samesign ult i32 %2, 32, !dbg !435
  br i1 %4, label %5, label %10, !dbg !435

5:                                                ; preds = %1
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 128
  %7 = load volatile i32, ptr addrspace(3) %6, align 4, !dbg !436, !tbaa !8
  %8 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !437, !tbaa !8
  %9 = add nsw i32 %8, %7, !dbg !437
  store volatile i32 %9, ptr addrspace(3) %3, align 4, !dbg !437, !tbaa !8
  br label %10, !dbg !438

10:                                               ; preds = %1, %5
  %11 = icmp samesign ult i32 %2, 16, !dbg !435
  br i1 %11, label %12, label %17, !dbg !435

12:                                               ; preds = %10
  %13 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 64
  %14 = load volatile i32, ptr addrspace(3) %13, align 4, !dbg !436, !tbaa !8
  %15 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !437, !tbaa !8
  %16 = add nsw i32 %15, %14, !dbg !437
  store volatile i32 %16, ptr addrspace(3) %3, align 4, !dbg !437, !tbaa !8
  br label %17, !dbg !438

17:                                               ; preds = %12, %10
  %18 = icmp samesign ult i32 %2, 8, !dbg !435
  br i1 %18, label %19, label %24, !dbg !435

19:                                               ; preds = %17
  %20 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 32
  %21 = load volatile i32, ptr addrspace(3) %20, align 4, !dbg !436, !tbaa !8
  %22 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !437, !tbaa !8
  %23 = add nsw i32 %22, %21, !dbg !437
  store volatile i32 %23, ptr addrspace(3) %3, align 4, !dbg !437, !tbaa !8
  br label %24, !dbg !438

24:                                               ; preds = %19, %17
  %25 = icmp samesign ult i32 %2, 4, !dbg !435
  br i1 %25, label %26, label %31, !dbg !435

26:                                               ; preds = %24
  %27 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 16
  %28 = load volatile i32, ptr addrspace(3) %27, align 4, !dbg !436, !tbaa !8
  %29 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !437, !tbaa !8
  %30 = add nsw i32 %29, %28, !dbg !437
  store volatile i32 %30, ptr addrspace(3) %3, align 4, !dbg !437, !tbaa !8
  br label %31, !dbg !438

31:                                               ; preds = %26, %24
  %32 = icmp samesign ult i32 %2, 2, !dbg !435
  br i1 %32, label %33, label %38, !dbg !435

33:                                               ; preds = %31
  %34 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 8
  %35 = load volatile i32, ptr addrspace(3) %34, align 4, !dbg !436, !tbaa !8
  %36 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !437, !tbaa !8
  %37 = add nsw i32 %36, %35, !dbg !437
  store volatile i32 %37, ptr addrspace(3) %3, align 4, !dbg !437, !tbaa !8
  br label %38, !dbg !438

38:                                               ; preds = %33, %31
  %39 = icmp eq i32 %2, 0, !dbg !435
  br i1 %39, label %40, label %46, !dbg !435

40:                                               ; preds = %38
  %41 = getelementptr inbounds nuw i8, ptr addrspace(3) %3, i32 4
  %42 = load volatile i32, ptr addrspace(3) %41, align 4, !dbg !436, !tbaa !8
  %43 = load volatile i32, ptr addrspace(3) %3, align 4, !dbg !437, !tbaa !8
  %44 = add nsw i32 %43, %42, !dbg !437
  store volatile i32 %44, ptr addrspace(3) %3, align 4, !dbg !437, !tbaa !8
  %45 = load volatile i32, ptr addrspace(3) @in_step.sums, align 4, !dbg !439, !tbaa !8
  store i32 %45, ptr addrspace(1) %0, align 4, !dbg !440, !tbaa !8
  br label %46, !dbg !441

46:                                               ; preds = %38, %40
  ret void, !dbg !442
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
!1 = !DIFile(filename: "lds-races.cl", directory: ".", checksumkind: CSK_MD5, checksum: "454c82ce9f6e76454a70120bc64b1f87")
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
!55 = !{i64 2147540395}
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
!162 = !{i64 2147545846}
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
!229 = distinct !DISubprogram(name: "flag", scope: !1, file: !1, line: 109, type: !13, scopeLine: 109, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!230 = !DILocation(line: 111, column: 7, scope: !231, inlinedAt: !232)
!231 = distinct !DISubprogram(name: "flag", scope: !1, file: !1, line: 109, type: !13, scopeLine: 109, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!232 = distinct !DILocation(line: 109, column: 49, scope: !229)
!233 = !DILocation(line: 111, column: 10, scope: !231, inlinedAt: !232)
!234 = !DILocation(line: 111, column: 22, scope: !231, inlinedAt: !232)
!235 = !DILocation(line: 111, column: 16, scope: !231, inlinedAt: !232)
!236 = !DILocation(line: 112, column: 3, scope: !231, inlinedAt: !232)
!237 = !DILocation(line: 113, column: 10, scope: !231, inlinedAt: !232)
!238 = !DILocation(line: 114, column: 12, scope: !231, inlinedAt: !232)
!239 = !DILocation(line: 114, column: 17, scope: !231, inlinedAt: !232)
!240 = !DILocation(line: 114, column: 10, scope: !231, inlinedAt: !232)
!241 = !DILocation(line: 115, column: 5, scope: !231, inlinedAt: !232)
!242 = !DILocation(line: 116, column: 3, scope: !231, inlinedAt: !232)
!243 = !DILocation(line: 117, column: 17, scope: !231, inlinedAt: !232)
!244 = !DILocation(line: 117, column: 10, scope: !231, inlinedAt: !232)
!245 = !DILocation(line: 118, column: 13, scope: !231, inlinedAt: !232)
!246 = !DILocation(line: 118, column: 12, scope: !231, inlinedAt: !232)
!247 = !DILocation(line: 118, column: 5, scope: !231, inlinedAt: !232)
!248 = !DILocation(line: 119, column: 12, scope: !231, inlinedAt: !232)
!249 = !DILocation(line: 119, column: 10, scope: !231, inlinedAt: !232)
!250 = !DILocation(line: 120, column: 3, scope: !231, inlinedAt: !232)
!251 = !DILocation(line: 121, column: 1, scope: !229)
!252 = !DILocation(line: 111, column: 7, scope: !231)
!253 = !DILocation(line: 111, column: 10, scope: !231)
!254 = !DILocation(line: 111, column: 22, scope: !231)
!255 = !DILocation(line: 111, column: 16, scope: !231)
!256 = !DILocation(line: 112, column: 3, scope: !231)
!257 = !DILocation(line: 113, column: 10, scope: !231)
!258 = !DILocation(line: 114, column: 12, scope: !231)
!259 = !DILocation(line: 114, column: 17, scope: !231)
!260 = !DILocation(line: 114, column: 10, scope: !231)
!261 = !DILocation(line: 115, column: 5, scope: !231)
!262 = !DILocation(line: 116, column: 3, scope: !231)
!263 = !DILocation(line: 117, column: 17, scope: !231)
!264 = !DILocation(line: 117, column: 10, scope: !231)
!265 = !DILocation(line: 118, column: 13, scope: !231)
!266 = !DILocation(line: 118, column: 12, scope: !231)
!267 = !DILocation(line: 118, column: 5, scope: !231)
!268 = !DILocation(line: 119, column: 12, scope: !231)
!269 = !DILocation(line: 119, column: 10, scope: !231)
!270 = !DILocation(line: 120, column: 3, scope: !231)
!271 = !DILocation(line: 121, column: 1, scope: !231)
!272 = distinct !DISubprogram(name: "early_flag", scope: !1, file: !1, line: 127, type: !13, scopeLine: 127, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!273 = !DILocation(line: 129, column: 7, scope: !274, inlinedAt: !275)
!274 = distinct !DISubprogram(name: "early_flag", scope: !1, file: !1, line: 127, type: !13, scopeLine: 127, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!275 = distinct !DILocation(line: 127, column: 41, scope: !272)
!276 = !DILocation(line: 129, column: 10, scope: !274, inlinedAt: !275)
!277 = !DILocation(line: 129, column: 22, scope: !274, inlinedAt: !275)
!278 = !DILocation(line: 129, column: 16, scope: !274, inlinedAt: !275)
!279 = !DILocation(line: 130, column: 3, scope: !274, inlinedAt: !275)
!280 = !DILocation(line: 131, column: 10, scope: !274, inlinedAt: !275)
!281 = !DILocation(line: 132, column: 5, scope: !274, inlinedAt: !275)
!282 = !DILocation(line: 133, column: 5, scope: !274, inlinedAt: !275)
!283 = !{i64 2147551457}
!284 = !DILocation(line: 134, column: 12, scope: !274, inlinedAt: !275)
!285 = !DILocation(line: 134, column: 17, scope: !274, inlinedAt: !275)
!286 = !DILocation(line: 134, column: 10, scope: !274, inlinedAt: !275)
!287 = !DILocation(line: 135, column: 3, scope: !274, inlinedAt: !275)
!288 = !DILocation(line: 136, column: 10, scope: !274, inlinedAt: !275)
!289 = !DILocation(line: 137, column: 13, scope: !274, inlinedAt: !275)
!290 = !DILocation(line: 137, column: 12, scope: !274, inlinedAt: !275)
!291 = !DILocation(line: 137, column: 5, scope: !274, inlinedAt: !275)
!292 = !DILocation(line: 138, column: 12, scope: !274, inlinedAt: !275)
!293 = !DILocation(line: 138, column: 10, scope: !274, inlinedAt: !275)
!294 = !DILocation(line: 139, column: 3, scope: !274, inlinedAt: !275)
!295 = !DILocation(line: 140, column: 1, scope: !272)
!296 = !DILocation(line: 129, column: 7, scope: !274)
!297 = !DILocation(line: 129, column: 10, scope: !274)
!298 = !DILocation(line: 129, column: 22, scope: !274)
!299 = !DILocation(line: 129, column: 16, scope: !274)
!300 = !DILocation(line: 130, column: 3, scope: !274)
!301 = !DILocation(line: 131, column: 10, scope: !274)
!302 = !DILocation(line: 132, column: 5, scope: !274)
!303 = !DILocation(line: 133, column: 5, scope: !274)
!304 = !DILocation(line: 134, column: 12, scope: !274)
!305 = !DILocation(line: 134, column: 17, scope: !274)
!306 = !DILocation(line: 134, column: 10, scope: !274)
!307 = !DILocation(line: 135, column: 3, scope: !274)
!308 = !DILocation(line: 136, column: 10, scope: !274)
!309 = !DILocation(line: 137, column: 13, scope: !274)
!310 = !DILocation(line: 137, column: 12, scope: !274)
!311 = !DILocation(line: 137, column: 5, scope: !274)
!312 = !DILocation(line: 138, column: 12, scope: !274)
!313 = !DILocation(line: 138, column: 10, scope: !274)
!314 = !DILocation(line: 139, column: 3, scope: !274)
!315 = !DILocation(line: 140, column: 1, scope: !274)
!316 = distinct !DISubprogram(name: "relaxed", scope: !1, file: !1, line: 145, type: !13, scopeLine: 145, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!317 = !DILocation(line: 147, column: 18, scope: !318, inlinedAt: !319)
!318 = distinct !DISubprogram(name: "relaxed", scope: !1, file: !1, line: 145, type: !13, scopeLine: 145, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!319 = distinct !DILocation(line: 145, column: 38, scope: !316)
!320 = !DILocation(line: 147, column: 21, scope: !318, inlinedAt: !319)
!321 = !DILocation(line: 147, column: 3, scope: !318, inlinedAt: !319)
!322 = !DILocation(line: 148, column: 3, scope: !318, inlinedAt: !319)
!323 = !{i64 2147552492}
!324 = !DILocation(line: 149, column: 13, scope: !318, inlinedAt: !319)
!325 = !DILocation(line: 149, column: 3, scope: !318, inlinedAt: !319)
!326 = !DILocation(line: 149, column: 11, scope: !318, inlinedAt: !319)
!327 = !DILocation(line: 150, column: 1, scope: !316)
!328 = !DILocation(line: 147, column: 18, scope: !318)
!329 = !DILocation(line: 147, column: 21, scope: !318)
!330 = !DILocation(line: 147, column: 3, scope: !318)
!331 = !DILocation(line: 148, column: 3, scope: !318)
!332 = !DILocation(line: 149, column: 13, scope: !318)
!333 = !DILocation(line: 149, column: 3, scope: !318)
!334 = !DILocation(line: 149, column: 11, scope: !318)
!335 = !DILocation(line: 150, column: 1, scope: !318)
!336 = distinct !DISubprogram(name: "widened", scope: !1, file: !1, line: 155, type: !13, scopeLine: 155, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!337 = !DILocation(line: 158, column: 7, scope: !338, inlinedAt: !339)
!338 = distinct !DISubprogram(name: "widened", scope: !1, file: !1, line: 155, type: !13, scopeLine: 155, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!339 = distinct !DILocation(line: 155, column: 38, scope: !336)
!340 = !DILocation(line: 158, column: 10, scope: !338, inlinedAt: !339)
!341 = !DILocation(line: 158, column: 38, scope: !338, inlinedAt: !339)
!342 = !DILocation(line: 158, column: 26, scope: !338, inlinedAt: !339)
!343 = !DILocation(line: 158, column: 15, scope: !338, inlinedAt: !339)
!344 = !DILocation(line: 159, column: 3, scope: !338, inlinedAt: !339)
!345 = !DILocation(line: 160, column: 13, scope: !338, inlinedAt: !339)
!346 = !DILocation(line: 160, column: 23, scope: !338, inlinedAt: !339)
!347 = !DILocation(line: 160, column: 37, scope: !338, inlinedAt: !339)
!348 = !DILocation(line: 160, column: 35, scope: !338, inlinedAt: !339)
!349 = !DILocation(line: 160, column: 49, scope: !338, inlinedAt: !339)
!350 = !DILocation(line: 160, column: 47, scope: !338, inlinedAt: !339)
!351 = !DILocation(line: 160, column: 60, scope: !338, inlinedAt: !339)
!352 = !DILocation(line: 160, column: 58, scope: !338, inlinedAt: !339)
!353 = !DILocation(line: 160, column: 71, scope: !338, inlinedAt: !339)
!354 = !DILocation(line: 160, column: 69, scope: !338, inlinedAt: !339)
!355 = !DILocation(line: 160, column: 3, scope: !338, inlinedAt: !339)
!356 = !DILocation(line: 160, column: 11, scope: !338, inlinedAt: !339)
!357 = !DILocation(line: 161, column: 3, scope: !338, inlinedAt: !339)
!358 = !{i64 2147554429}
!359 = !DILocation(line: 162, column: 10, scope: !338, inlinedAt: !339)
!360 = !DILocation(line: 162, column: 39, scope: !338, inlinedAt: !339)
!361 = !DILocation(line: 162, column: 28, scope: !338, inlinedAt: !339)
!362 = !DILocation(line: 162, column: 18, scope: !338, inlinedAt: !339)
!363 = !DILocation(line: 163, column: 1, scope: !336)
!364 = !DILocation(line: 158, column: 7, scope: !338)
!365 = !DILocation(line: 158, column: 10, scope: !338)
!366 = !DILocation(line: 158, column: 38, scope: !338)
!367 = !DILocation(line: 158, column: 26, scope: !338)
!368 = !DILocation(line: 158, column: 15, scope: !338)
!369 = !DILocation(line: 159, column: 3, scope: !338)
!370 = !DILocation(line: 160, column: 13, scope: !338)
!371 = !DILocation(line: 160, column: 23, scope: !338)
!372 = !DILocation(line: 160, column: 37, scope: !338)
!373 = !DILocation(line: 160, column: 35, scope: !338)
!374 = !DILocation(line: 160, column: 49, scope: !338)
!375 = !DILocation(line: 160, column: 47, scope: !338)
!376 = !DILocation(line: 160, column: 60, scope: !338)
!377 = !DILocation(line: 160, column: 58, scope: !338)
!378 = !DILocation(line: 160, column: 71, scope: !338)
!379 = !DILocation(line: 160, column: 69, scope: !338)
!380 = !DILocation(line: 160, column: 3, scope: !338)
!381 = !DILocation(line: 160, column: 11, scope: !338)
!382 = !DILocation(line: 161, column: 3, scope: !338)
!383 = !DILocation(line: 162, column: 10, scope: !338)
!384 = !DILocation(line: 162, column: 39, scope: !338)
!385 = !DILocation(line: 162, column: 28, scope: !338)
!386 = !DILocation(line: 162, column: 18, scope: !338)
!387 = !DILocation(line: 163, column: 1, scope: !338)
!388 = distinct !DISubprogram(name: "speculated", scope: !1, file: !1, line: 170, type: !13, scopeLine: 170, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!389 = !DILocation(line: 172, column: 7, scope: !390, inlinedAt: !391)
!390 = distinct !DISubprogram(name: "speculated", scope: !1, file: !1, line: 170, type: !13, scopeLine: 170, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!391 = distinct !DILocation(line: 170, column: 64, scope: !388)
!392 = !DILocation(line: 172, column: 10, scope: !390, inlinedAt: !391)
!393 = !DILocation(line: 172, column: 23, scope: !390, inlinedAt: !391)
!394 = !DILocation(line: 172, column: 16, scope: !390, inlinedAt: !391)
!395 = !DILocation(line: 173, column: 3, scope: !390, inlinedAt: !391)
!396 = !DILocation(line: 175, column: 10, scope: !390, inlinedAt: !391)
!397 = !DILocation(line: 175, column: 25, scope: !390, inlinedAt: !391)
!398 = !DILocation(line: 175, column: 18, scope: !390, inlinedAt: !391)
!399 = !DILocation(line: 176, column: 3, scope: !390, inlinedAt: !391)
!400 = !{i64 2147559991}
!401 = !DILocation(line: 177, column: 10, scope: !390, inlinedAt: !391)
!402 = !DILocation(line: 178, column: 3, scope: !390, inlinedAt: !391)
!403 = !DILocation(line: 178, column: 11, scope: !390, inlinedAt: !391)
!404 = !DILocation(line: 179, column: 1, scope: !388)
!405 = !DILocation(line: 172, column: 7, scope: !390)
!406 = !DILocation(line: 172, column: 10, scope: !390)
!407 = !DILocation(line: 172, column: 23, scope: !390)
!408 = !DILocation(line: 172, column: 16, scope: !390)
!409 = !DILocation(line: 173, column: 3, scope: !390)
!410 = !DILocation(line: 175, column: 10, scope: !390)
!411 = !DILocation(line: 175, column: 25, scope: !390)
!412 = !DILocation(line: 175, column: 18, scope: !390)
!413 = !DILocation(line: 176, column: 3, scope: !390)
!414 = !DILocation(line: 177, column: 10, scope: !390)
!415 = !DILocation(line: 178, column: 3, scope: !390)
!416 = !DILocation(line: 178, column: 11, scope: !390)
!417 = !DILocation(line: 179, column: 1, scope: !390)
!418 = distinct !DISubprogram(name: "in_step", scope: !1, file: !1, line: 188, type: !13, scopeLine: 188, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!419 = !DILocation(line: 190, column: 14, scope: !420, inlinedAt: !421)
!420 = distinct !DISubprogram(name: "in_step", scope: !1, file: !1, line: 188, type: !13, scopeLine: 188, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!421 = distinct !DILocation(line: 188, column: 38, scope: !418)
!422 = !DILocation(line: 190, column: 3, scope: !420, inlinedAt: !421)
!423 = !DILocation(line: 190, column: 12, scope: !420, inlinedAt: !421)
!424 = !DILocation(line: 192, column: 12, scope: !420, inlinedAt: !421)
!425 = !DILocation(line: 192, column: 36, scope: !420, inlinedAt: !421)
!426 = !DILocation(line: 192, column: 33, scope: !420, inlinedAt: !421)
!427 = !DILocation(line: 192, column: 24, scope: !420, inlinedAt: !421)
!428 = !DILocation(line: 193, column: 23, scope: !420, inlinedAt: !421)
!429 = !DILocation(line: 193, column: 21, scope: !420, inlinedAt: !421)
!430 = !DILocation(line: 193, column: 16, scope: !420, inlinedAt: !421)
!431 = !DILocation(line: 194, column: 1, scope: !418)
!432 = !DILocation(line: 190, column: 14, scope: !420)
!433 = !DILocation(line: 190, column: 3, scope: !420)
!434 = !DILocation(line: 190, column: 12, scope: !420)
!435 = !DILocation(line: 192, column: 12, scope: !420)
!436 = !DILocation(line: 192, column: 36, scope: !420)
!437 = !DILocation(line: 192, column: 33, scope: !420)
!438 = !DILocation(line: 192, column: 24, scope: !420)
!439 = !DILocation(line: 193, column: 23, scope: !420)
!440 = !DILocation(line: 193, column: 21, scope: !420)
!441 = !DILocation(line: 193, column: 16, scope: !420)
!442 = !DILocation(line: 194, column: 1, scope: !420)
