; `../update.py` makes this file from global-races.cl.
; CPUS: tahiti gfx900 gfx942 gfx1030 gfx1100 gfx1201
; LAUNCH: --sanitize --kernel count --global 128 --local 64 i32[1] i32:0
; FAILS: a race on offset 0 of argument 0: nothing orders these accesses of two groups
; FAILS: global-races.cl:11
; LAUNCH: --sanitize --kernel count --global 128 --local 64 i32[1] i32:1
; EXPECT: 0=2
; LAUNCH: --sanitize --kernel exchange --global 128 --local 64 i32[128] i32[128] i32:127
; FAILS: a race
; FAILS: global-races.cl:23
; FAILS: global-races.cl:25
; LAUNCH: --sanitize --kernel exchange --global 128 --local 64 i32[128] i32[128] i32:63
; EXPECT: 0=63,62
; LAUNCH: --sanitize --kernel overwritten --global 128 --local 64 i32[128] i32[128]:5 i32:64
; FAILS: a race on offset 256 of argument 1
; FAILS: global-races.cl:37
; FAILS: global-races.cl:39
; LAUNCH: --sanitize --kernel overwritten --global 128 --local 64 i32[128] i32[128]:5 i32:1
; EXPECT: 0=5,5
; LAUNCH: --sanitize --kernel look_back --global 192 --local 64 i32[3] i32[3] i32:0
; FAILS: atomics order these two accesses, but with no release before them or no acquire after them
; FAILS: global-races.cl:59
; FAILS: global-races.cl:61
; LAUNCH: --sanitize --kernel look_back --global 192 --local 64 i32[3] i32[3] i32:1
; FAILS: a race
; LAUNCH: --sanitize --kernel look_back --global 192 --local 64 i32[3] i32[3] i32:2
; FAILS: a race
; LAUNCH: --sanitize --kernel look_back --global 192 --local 64 i32[3] i32[3] i32:3
; EXPECT: 0=1,2,3
; LAUNCH: --sanitize --kernel last_group --global 2560 --local 128 i32[1] i32[20] i32[1] i32:0
; FAILS: a race
; FAILS: global-races.cl:75
; LAUNCH: --sanitize --kernel last_group --global 2560 --local 128 i32[1] i32[20] i32[1] i32:1
; EXPECT: 0=190
; LAUNCH: --sanitize --kernel lock --global 512 --local 128 i32[1] i32[1]
; EXPECT: 0=8
; LAUNCH: --sanitize --kernel multiply --global 256 --local 128 i32[1]:1
; EXPECT: 0=81
; LAUNCH: --sanitize --kernel grid_barrier --cooperative --global 384 --local 128 i32[384] i32[384] i32[1] i32:0
; FAILS: a race
; LAUNCH: --sanitize --kernel grid_barrier --cooperative --global 384 --local 128 i32[384] i32[384] i32[1] i32:3
; EXPECT: 0=383,382
; LAUNCH: --sanitize --kernel all_find --global 192 --local 64 i32[192] i32[1] i32:2
; FAILS: a race
; FAILS: global-races.cl:127
; FAILS: global-races.cl:129
; LAUNCH: --sanitize --kernel all_find --global 192 --local 64 i32[192] i32[1] i32:3
; EXPECT: 0=1,1
; LAUNCH: --sanitize --kernel volatile_sum --global 128 --local 64 i32[2] i32:3 i32:0
; FAILS: a race
; FAILS: global-races.cl:141
; LAUNCH: --sanitize --kernel volatile_sum --global 128 --local 64 i32[2] i32:3 i32:1
; EXPECT: 0=3,3
; LAUNCH: --sanitize --kernel volatile_flag --global 192 --local 64 i32[3] i32[3] i32[1]
; EXPECT: 0=1,2,3
; LAUNCH: --sanitize --kernel group_scope --global 128 --local 64 i32[2] i32:0
; FAILS: these atomics of two groups need agent scope
; FAILS: global-races.cl:166
; LAUNCH: --sanitize --kernel group_scope --global 128 --local 64 i32[2] i32:1
; EXPECT: 0=64,64
; LAUNCH: --sanitize --kernel barrier_alone --global 256 --local 128 i32[128] i32[256] i32[1]
; FAILS: with no release before them
; FAILS: global-races.cl:176
; FAILS: global-races.cl:182
; LAUNCH: --sanitize --kernel barrier_and_fence --global 256 --local 128 i32[128] i32[256] i32[1]
; EXPECT: 0=0,2
; LAUNCH: --sanitize --kernel early_total --global 128 --local 64 i32[4] i32[1] i32:3
; FAILS: a race on offset 12 of argument 0
; FAILS: global-races.cl:210
; FAILS: global-races.cl:211
; LAUNCH: --sanitize --kernel early_total --global 128 --local 64 i32[5] i32[1] i32:4
; EXPECT: 0=32,32,32,32,0

source_filename = "global-races.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@last_group.is_last = internal unnamed_addr addrspace(3) global i8 undef, align 1
@barrier_alone.is_last = internal unnamed_addr addrspace(3) global i8 undef, align 1
@barrier_and_fence.is_last = internal unnamed_addr addrspace(3) global i8 undef, align 1

define protected amdgpu_kernel void @count(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !12 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !19
  %4 = icmp eq i32 %3, 0, !dbg !22
  br i1 %4, label %5, label %12, !dbg !22

5:                                                ; preds = %2
  %6 = icmp eq i32 %1, 0, !dbg !23
  br i1 %6, label %9, label %7, !dbg !23

7:                                                ; preds = %5
  %8 = atomicrmw add ptr addrspace(1) %0, i32 1 syncscope("agent") monotonic, align 4, !dbg !24, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  br label %12, !dbg !24

9:                                                ; preds = %5
  %10 = load i32, ptr addrspace(1) %0, align 4, !dbg !25, !tbaa !8, !amdgpu.noclobber !14
  %11 = add nsw i32 %10, 1, !dbg !25
  store i32 %11, ptr addrspace(1) %0, align 4, !dbg !25, !tbaa !8
  br label %12

12:                                               ; preds = %2, %7, %9
  ret void, !dbg !26
}

define protected void @__clang_ocl_kern_imp_count(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !20 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !27
  %4 = icmp eq i32 %3, 0, !dbg !28
  br i1 %4, label %5, label %12, !dbg !28

5:                                                ; preds = %2
  %6 = icmp eq i32 %1, 0, !dbg !29
  br i1 %6, label %9, label %7, !dbg !29

7:                                                ; preds = %5
  %8 = atomicrmw add ptr addrspace(1) %0, i32 1 syncscope("agent") monotonic, align 4, !dbg !30, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  br label %12, !dbg !30

9:                                                ; preds = %5
  %10 = load i32, ptr addrspace(1) %0, align 4, !dbg !31, !tbaa !8
  %11 = add nsw i32 %10, 1, !dbg !31
  store i32 %11, ptr addrspace(1) %0, align 4, !dbg !31, !tbaa !8
  br label %12

12:                                               ; preds = %2, %9, %7
  ret void, !dbg !32
}

define protected amdgpu_kernel void @exchange(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #2 !dbg !33 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !38
  %5 = shl i32 %4, 6, !dbg !41
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !42
  %7 = add i32 %5, %6, !dbg !43
  %8 = sext i32 %7 to i64, !dbg !44
  %9 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %8, !dbg !44
  store i32 %7, ptr addrspace(1) %9, align 4, !dbg !45, !tbaa !8
  fence syncscope("workgroup") release, !dbg !46
  tail call void @llvm.amdgcn.s.barrier(), !dbg !46
  fence syncscope("workgroup") acquire, !dbg !46
  %10 = xor i32 %2, %7, !dbg !47
  %11 = sext i32 %10 to i64, !dbg !48
  %12 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %11, !dbg !48
  %13 = load i32, ptr addrspace(1) %12, align 4, !dbg !48, !tbaa !8
  %14 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %8, !dbg !49
  store i32 %13, ptr addrspace(1) %14, align 4, !dbg !50, !tbaa !8
  ret void, !dbg !51
}

define protected void @__clang_ocl_kern_imp_exchange(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #3 !dbg !39 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !52
  %5 = shl i32 %4, 6, !dbg !53
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !54
  %7 = add i32 %5, %6, !dbg !55
  %8 = sext i32 %7 to i64, !dbg !56
  %9 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %8, !dbg !56
  store i32 %7, ptr addrspace(1) %9, align 4, !dbg !57, !tbaa !8
  fence syncscope("workgroup") release, !dbg !58
  tail call void @llvm.amdgcn.s.barrier(), !dbg !58
  fence syncscope("workgroup") acquire, !dbg !58
  %10 = xor i32 %2, %7, !dbg !59
  %11 = sext i32 %10 to i64, !dbg !60
  %12 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %11, !dbg !60
  %13 = load i32, ptr addrspace(1) %12, align 4, !dbg !60, !tbaa !8
  %14 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %8, !dbg !61
  store i32 %13, ptr addrspace(1) %14, align 4, !dbg !62, !tbaa !8
  ret void, !dbg !63
}

define protected amdgpu_kernel void @overwritten(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #2 !dbg !64 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !65
  %5 = shl i32 %4, 6, !dbg !68
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !69
  %7 = add i32 %5, %6, !dbg !70
  %8 = xor i32 %2, %7, !dbg !71
  %9 = sext i32 %8 to i64, !dbg !72
  %10 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %9, !dbg !72
  %11 = load i32, ptr addrspace(1) %10, align 4, !dbg !72, !tbaa !8, !amdgpu.noclobber !14
  %12 = sext i32 %7 to i64, !dbg !73
  %13 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %12, !dbg !73
  store i32 %11, ptr addrspace(1) %13, align 4, !dbg !74, !tbaa !8
  fence syncscope("workgroup") release, !dbg !75
  tail call void @llvm.amdgcn.s.barrier(), !dbg !75
  fence syncscope("workgroup") acquire, !dbg !75
  %14 = icmp eq i32 %4, 1, !dbg !76
  br i1 %14, label %15, label %17, !dbg !76

15:                                               ; preds = %3
  %16 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %12
  store i32 0, ptr addrspace(1) %16, align 4, !dbg !77, !tbaa !8
  br label %17, !dbg !78

17:                                               ; preds = %3, %15
  ret void, !dbg !79
}

define protected void @__clang_ocl_kern_imp_overwritten(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #3 !dbg !66 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !80
  %5 = shl i32 %4, 6, !dbg !81
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !82
  %7 = add i32 %5, %6, !dbg !83
  %8 = xor i32 %2, %7, !dbg !84
  %9 = sext i32 %8 to i64, !dbg !85
  %10 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %9, !dbg !85
  %11 = load i32, ptr addrspace(1) %10, align 4, !dbg !85, !tbaa !8
  %12 = sext i32 %7 to i64, !dbg !86
  %13 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %12, !dbg !86
  store i32 %11, ptr addrspace(1) %13, align 4, !dbg !87, !tbaa !8
  fence syncscope("workgroup") release, !dbg !88
  tail call void @llvm.amdgcn.s.barrier(), !dbg !88
  fence syncscope("workgroup") acquire, !dbg !88
  %14 = icmp eq i32 %4, 1, !dbg !89
  br i1 %14, label %15, label %17, !dbg !89

15:                                               ; preds = %3
  %16 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %12
  store i32 0, ptr addrspace(1) %16, align 4, !dbg !90, !tbaa !8
  br label %17, !dbg !91

17:                                               ; preds = %15, %3
  ret void, !dbg !92
}

define protected amdgpu_kernel void @look_back(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #4 !dbg !93 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !94
  %5 = icmp eq i32 %4, 0, !dbg !97
  br i1 %5, label %6, label %33, !dbg !97

6:                                                ; preds = %3
  %7 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !98
  %8 = icmp eq i32 %7, 0, !dbg !99
  br i1 %8, label %24, label %9, !dbg !99

9:                                                ; preds = %6
  %10 = add i32 %7, -1
  %11 = zext i32 %10 to i64
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %11
  br label %13, !dbg !100

13:                                               ; preds = %9, %13
  %14 = load atomic i32, ptr addrspace(1) %12 syncscope("agent") monotonic, align 4, !dbg !101
  %15 = icmp eq i32 %14, 0, !dbg !102
  br i1 %15, label %13, label %16, !dbg !100

16:                                               ; preds = %13
  %17 = and i32 %2, 1, !dbg !103
  %18 = icmp eq i32 %17, 0, !dbg !103
  br i1 %18, label %20, label %19, !dbg !103

19:                                               ; preds = %16
  fence syncscope("agent") acquire, !dbg !104
  br label %20, !dbg !104

20:                                               ; preds = %19, %16
  %21 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !105
  %22 = load i32, ptr addrspace(1) %21, align 4, !dbg !105, !tbaa !8
  %23 = add nsw i32 %22, 1, !dbg !106
  br label %24, !dbg !107

24:                                               ; preds = %20, %6
  %25 = phi i32 [ %23, %20 ], [ 1, %6 ], !dbg !108
  %26 = zext i32 %7 to i64, !dbg !109
  %27 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %26, !dbg !109
  store i32 %25, ptr addrspace(1) %27, align 4, !dbg !110, !tbaa !8
  %28 = and i32 %2, 2, !dbg !111
  %29 = icmp eq i32 %28, 0, !dbg !111
  br i1 %29, label %31, label %30, !dbg !111

30:                                               ; preds = %24
  fence syncscope("agent") release, !dbg !112
  br label %31, !dbg !112

31:                                               ; preds = %30, %24
  %32 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %26, !dbg !113
  store atomic i32 1, ptr addrspace(1) %32 syncscope("agent") monotonic, align 4, !dbg !114
  br label %33, !dbg !115

33:                                               ; preds = %3, %31
  ret void, !dbg !116
}

define protected void @__clang_ocl_kern_imp_look_back(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #5 !dbg !95 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !117
  %5 = icmp eq i32 %4, 0, !dbg !118
  br i1 %5, label %6, label %33, !dbg !118

6:                                                ; preds = %3
  %7 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !119
  %8 = icmp eq i32 %7, 0, !dbg !120
  br i1 %8, label %24, label %9, !dbg !120

9:                                                ; preds = %6
  %10 = add i32 %7, -1
  %11 = zext i32 %10 to i64
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %11
  br label %13, !dbg !121

13:                                               ; preds = %9, %13
  %14 = load atomic i32, ptr addrspace(1) %12 syncscope("agent") monotonic, align 4, !dbg !122
  %15 = icmp eq i32 %14, 0, !dbg !123
  br i1 %15, label %13, label %16, !dbg !121

16:                                               ; preds = %13
  %17 = and i32 %2, 1, !dbg !124
  %18 = icmp eq i32 %17, 0, !dbg !124
  br i1 %18, label %20, label %19, !dbg !124

19:                                               ; preds = %16
  fence syncscope("agent") acquire, !dbg !125
  br label %20, !dbg !125

20:                                               ; preds = %19, %16
  %21 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !126
  %22 = load i32, ptr addrspace(1) %21, align 4, !dbg !126, !tbaa !8
  %23 = add nsw i32 %22, 1, !dbg !127
  br label %24, !dbg !128

24:                                               ; preds = %20, %6
  %25 = phi i32 [ %23, %20 ], [ 1, %6 ], !dbg !129
  %26 = zext i32 %7 to i64, !dbg !130
  %27 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %26, !dbg !130
  store i32 %25, ptr addrspace(1) %27, align 4, !dbg !131, !tbaa !8
  %28 = and i32 %2, 2, !dbg !132
  %29 = icmp eq i32 %28, 0, !dbg !132
  br i1 %29, label %31, label %30, !dbg !132

30:                                               ; preds = %24
  fence syncscope("agent") release, !dbg !133
  br label %31, !dbg !133

31:                                               ; preds = %30, %24
  %32 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %26, !dbg !134
  store atomic i32 1, ptr addrspace(1) %32 syncscope("agent") monotonic, align 4, !dbg !135
  br label %33, !dbg !136

33:                                               ; preds = %3, %31
  ret void, !dbg !136
}

define protected amdgpu_kernel void @last_group(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2, i32 noundef %3) local_unnamed_addr #2 !dbg !137 !kernel_arg_addr_space !138 !kernel_arg_access_qual !139 !kernel_arg_type !140 !kernel_arg_base_type !140 !kernel_arg_type_qual !141 {
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !142
  %6 = icmp eq i32 %5, 0, !dbg !145
  br i1 %6, label %7, label %17, !dbg !145

7:                                                ; preds = %4
  %8 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !146
  %9 = zext i32 %8 to i64, !dbg !147
  %10 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %9, !dbg !147
  store i32 %8, ptr addrspace(1) %10, align 4, !dbg !148, !tbaa !8
  %11 = icmp eq i32 %3, 0, !dbg !149
  br i1 %11, label %13, label %12, !dbg !149

12:                                               ; preds = %7
  fence syncscope("agent") seq_cst, !dbg !150
  br label %13, !dbg !150

13:                                               ; preds = %12, %7
  %14 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !151, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %15 = icmp eq i32 %14, 19, !dbg !152
  %16 = zext i1 %15 to i8, !dbg !153
  store i8 %16, ptr addrspace(3) @last_group.is_last, align 1, !dbg !153, !tbaa !154
  br label %17, !dbg !156

17:                                               ; preds = %13, %4
  fence syncscope("workgroup") release, !dbg !157
  tail call void @llvm.amdgcn.s.barrier(), !dbg !157
  fence syncscope("workgroup") acquire, !dbg !157
  %18 = load i8, ptr addrspace(3) @last_group.is_last, align 1, !dbg !158, !tbaa !154, !range !159, !noundef !14
  %19 = trunc nuw i8 %18 to i1, !dbg !158
  %20 = icmp samesign ugt i32 %5, 107
  %21 = and i1 %20, %19, !dbg !160
  br i1 %21, label %22, label %28, !dbg !160

22:                                               ; preds = %17
  %23 = sub nsw i32 127, %5
  %24 = zext i32 %23 to i64
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %24
  %26 = load i32, ptr addrspace(1) %25, align 4, !dbg !161, !tbaa !8
  %27 = atomicrmw add ptr addrspace(1) %0, i32 %26 syncscope("agent") monotonic, align 4, !dbg !162, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  br label %28, !dbg !162

28:                                               ; preds = %22, %17
  %29 = and i1 %6, %19, !dbg !163
  br i1 %29, label %30, label %31, !dbg !163

30:                                               ; preds = %28
  store i32 0, ptr addrspace(1) %2, align 4, !dbg !164, !tbaa !8
  br label %31, !dbg !165

31:                                               ; preds = %28, %30
  ret void, !dbg !166
}

define protected void @__clang_ocl_kern_imp_last_group(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2, i32 noundef %3) local_unnamed_addr #6 !dbg !143 !kernel_arg_addr_space !138 !kernel_arg_access_qual !139 !kernel_arg_type !140 !kernel_arg_base_type !140 !kernel_arg_type_qual !141 {
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !167
  %6 = icmp eq i32 %5, 0, !dbg !168
  br i1 %6, label %7, label %17, !dbg !168

7:                                                ; preds = %4
  %8 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !169
  %9 = zext i32 %8 to i64, !dbg !170
  %10 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %9, !dbg !170
  store i32 %8, ptr addrspace(1) %10, align 4, !dbg !171, !tbaa !8
  %11 = icmp eq i32 %3, 0, !dbg !172
  br i1 %11, label %13, label %12, !dbg !172

12:                                               ; preds = %7
  fence syncscope("agent") seq_cst, !dbg !173
  br label %13, !dbg !173

13:                                               ; preds = %12, %7
  %14 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !174, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %15 = icmp eq i32 %14, 19, !dbg !175
  %16 = zext i1 %15 to i8, !dbg !176
  store i8 %16, ptr addrspace(3) @last_group.is_last, align 1, !dbg !176, !tbaa !154
  br label %17, !dbg !177

17:                                               ; preds = %13, %4
  fence syncscope("workgroup") release, !dbg !178
  tail call void @llvm.amdgcn.s.barrier(), !dbg !178
  fence syncscope("workgroup") acquire, !dbg !178
  %18 = load i8, ptr addrspace(3) @last_group.is_last, align 1, !dbg !179, !tbaa !154, !range !159, !noundef !14
  %19 = trunc nuw i8 %18 to i1, !dbg !179
  %20 = icmp samesign ugt i32 %5, 107
  %21 = and i1 %20, %19, !dbg !180
  br i1 %21, label %22, label %28, !dbg !180

22:                                               ; preds = %17
  %23 = sub nsw i32 127, %5
  %24 = zext i32 %23 to i64
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %24
  %26 = load i32, ptr addrspace(1) %25, align 4, !dbg !181, !tbaa !8
  %27 = atomicrmw add ptr addrspace(1) %0, i32 %26 syncscope("agent") monotonic, align 4, !dbg !182, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  br label %28, !dbg !182

28:                                               ; preds = %22, %17
  %29 = and i1 %6, %19, !dbg !183
  br i1 %29, label %30, label %31, !dbg !183

30:                                               ; preds = %28
  store i32 0, ptr addrspace(1) %2, align 4, !dbg !184, !tbaa !8
  br label %31, !dbg !185

31:                                               ; preds = %30, %28
  ret void, !dbg !186
}

define protected amdgpu_kernel void @lock(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1) local_unnamed_addr #7 !dbg !187 !kernel_arg_addr_space !188 !kernel_arg_access_qual !16 !kernel_arg_type !189 !kernel_arg_base_type !189 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !190
  %4 = and i32 %3, 63, !dbg !193
  %5 = icmp eq i32 %4, 0, !dbg !194
  br i1 %5, label %6, label %12, !dbg !194

6:                                                ; preds = %2, %6
  %7 = cmpxchg ptr addrspace(1) %1, i32 0, i32 1 syncscope("agent") acquire monotonic, align 4, !dbg !195
  %8 = extractvalue { i32, i1 } %7, 1, !dbg !195
  br i1 %8, label %9, label %6, !dbg !196

9:                                                ; preds = %6
  %10 = load i32, ptr addrspace(1) %0, align 4, !dbg !197, !tbaa !8
  %11 = add nsw i32 %10, 1, !dbg !197
  store i32 %11, ptr addrspace(1) %0, align 4, !dbg !197, !tbaa !8
  store atomic i32 0, ptr addrspace(1) %1 syncscope("agent") release, align 4, !dbg !198
  br label %12, !dbg !199

12:                                               ; preds = %2, %9
  ret void, !dbg !200
}

define protected void @__clang_ocl_kern_imp_lock(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1) local_unnamed_addr #8 !dbg !191 !kernel_arg_addr_space !188 !kernel_arg_access_qual !16 !kernel_arg_type !189 !kernel_arg_base_type !189 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !201
  %4 = and i32 %3, 63, !dbg !202
  %5 = icmp eq i32 %4, 0, !dbg !203
  br i1 %5, label %6, label %12, !dbg !203

6:                                                ; preds = %2, %6
  %7 = cmpxchg ptr addrspace(1) %1, i32 0, i32 1 syncscope("agent") acquire monotonic, align 4, !dbg !204
  %8 = extractvalue { i32, i1 } %7, 1, !dbg !204
  br i1 %8, label %9, label %6, !dbg !205

9:                                                ; preds = %6
  %10 = load i32, ptr addrspace(1) %0, align 4, !dbg !206, !tbaa !8
  %11 = add nsw i32 %10, 1, !dbg !206
  store i32 %11, ptr addrspace(1) %0, align 4, !dbg !206, !tbaa !8
  store atomic i32 0, ptr addrspace(1) %1 syncscope("agent") release, align 4, !dbg !207
  br label %12, !dbg !208

12:                                               ; preds = %2, %9
  ret void, !dbg !208
}

define protected amdgpu_kernel void @multiply(ptr addrspace(1) noundef align 4 captures(none) %0) local_unnamed_addr #7 !dbg !209 !kernel_arg_addr_space !210 !kernel_arg_access_qual !211 !kernel_arg_type !212 !kernel_arg_base_type !212 !kernel_arg_type_qual !213 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !214
  %3 = and i32 %2, 63, !dbg !217
  %4 = icmp eq i32 %3, 0, !dbg !218
  br i1 %4, label %5, label %13, !dbg !218

5:                                                ; preds = %1
  %6 = load i32, ptr addrspace(1) %0, align 4, !dbg !219, !tbaa !8, !amdgpu.noclobber !14
  br label %7, !dbg !220

7:                                                ; preds = %7, %5
  %8 = phi i32 [ %6, %5 ], [ %12, %7 ], !dbg !221
  %9 = mul nsw i32 %8, 3, !dbg !222
  %10 = cmpxchg ptr addrspace(1) %0, i32 %8, i32 %9 syncscope("agent") monotonic monotonic, align 4, !dbg !223
  %11 = extractvalue { i32, i1 } %10, 1, !dbg !223
  %12 = extractvalue { i32, i1 } %10, 0
  br i1 %11, label %13, label %7, !dbg !220

13:                                               ; preds = %7, %1
  ret void, !dbg !224
}

define protected void @__clang_ocl_kern_imp_multiply(ptr addrspace(1) noundef align 4 captures(none) %0) local_unnamed_addr #8 !dbg !215 !kernel_arg_addr_space !210 !kernel_arg_access_qual !211 !kernel_arg_type !212 !kernel_arg_base_type !212 !kernel_arg_type_qual !213 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !225
  %3 = and i32 %2, 63, !dbg !226
  %4 = icmp eq i32 %3, 0, !dbg !227
  br i1 %4, label %5, label %13, !dbg !227

5:                                                ; preds = %1
  %6 = load i32, ptr addrspace(1) %0, align 4, !dbg !228, !tbaa !8
  br label %7, !dbg !229

7:                                                ; preds = %7, %5
  %8 = phi i32 [ %6, %5 ], [ %12, %7 ], !dbg !230
  %9 = mul nsw i32 %8, 3, !dbg !231
  %10 = cmpxchg ptr addrspace(1) %0, i32 %8, i32 %9 syncscope("agent") monotonic monotonic, align 4, !dbg !232
  %11 = extractvalue { i32, i1 } %10, 1, !dbg !232
  %12 = extractvalue { i32, i1 } %10, 0
  br i1 %11, label %13, label %7, !dbg !229

13:                                               ; preds = %7, %1
  ret void, !dbg !233
}

define protected amdgpu_kernel void @grid_barrier(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2, i32 noundef %3) local_unnamed_addr #9 !dbg !234 !kernel_arg_addr_space !138 !kernel_arg_access_qual !139 !kernel_arg_type !140 !kernel_arg_base_type !140 !kernel_arg_type_qual !141 {
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !235
  %6 = shl i32 %5, 7, !dbg !238
  %7 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !239
  %8 = add i32 %6, %7, !dbg !240
  %9 = sext i32 %8 to i64, !dbg !241
  %10 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %9, !dbg !241
  store i32 %8, ptr addrspace(1) %10, align 4, !dbg !242, !tbaa !8
  fence syncscope("workgroup") release, !dbg !243
  tail call void @llvm.amdgcn.s.barrier(), !dbg !243
  fence syncscope("workgroup") acquire, !dbg !243
  %11 = icmp eq i32 %7, 0, !dbg !244
  %12 = icmp ne i32 %3, 0
  %13 = and i1 %11, %12, !dbg !245
  br i1 %13, label %14, label %21, !dbg !245

14:                                               ; preds = %4
  %15 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") release, align 4, !dbg !246, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %16 = load atomic i32, ptr addrspace(1) %2 syncscope("agent") acquire, align 4, !dbg !247
  %17 = icmp slt i32 %16, %3, !dbg !248
  br i1 %17, label %18, label %21, !dbg !249

18:                                               ; preds = %14, %18
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !250
  %19 = load atomic i32, ptr addrspace(1) %2 syncscope("agent") acquire, align 4, !dbg !247
  %20 = icmp slt i32 %19, %3, !dbg !248
  br i1 %20, label %18, label %21, !dbg !249, !llvm.loop !251

21:                                               ; preds = %18, %14, %4
  fence syncscope("workgroup") release, !dbg !253
  tail call void @llvm.amdgcn.s.barrier(), !dbg !253
  fence syncscope("workgroup") acquire, !dbg !253
  %22 = sub nsw i32 383, %8, !dbg !254
  %23 = sext i32 %22 to i64, !dbg !255
  %24 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %23, !dbg !255
  %25 = load i32, ptr addrspace(1) %24, align 4, !dbg !255, !tbaa !8
  %26 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %9, !dbg !256
  store i32 %25, ptr addrspace(1) %26, align 4, !dbg !257, !tbaa !8
  ret void, !dbg !258
}

define protected void @__clang_ocl_kern_imp_grid_barrier(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2, i32 noundef %3) local_unnamed_addr #10 !dbg !236 !kernel_arg_addr_space !138 !kernel_arg_access_qual !139 !kernel_arg_type !140 !kernel_arg_base_type !140 !kernel_arg_type_qual !141 {
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !259
  %6 = shl i32 %5, 7, !dbg !260
  %7 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !261
  %8 = add i32 %6, %7, !dbg !262
  %9 = sext i32 %8 to i64, !dbg !263
  %10 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %9, !dbg !263
  store i32 %8, ptr addrspace(1) %10, align 4, !dbg !264, !tbaa !8
  fence syncscope("workgroup") release, !dbg !265
  tail call void @llvm.amdgcn.s.barrier(), !dbg !265
  fence syncscope("workgroup") acquire, !dbg !265
  %11 = icmp eq i32 %7, 0, !dbg !266
  %12 = icmp ne i32 %3, 0
  %13 = and i1 %11, %12, !dbg !267
  br i1 %13, label %14, label %21, !dbg !267

14:                                               ; preds = %4
  %15 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") release, align 4, !dbg !268, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %16 = load atomic i32, ptr addrspace(1) %2 syncscope("agent") acquire, align 4, !dbg !269
  %17 = icmp slt i32 %16, %3, !dbg !270
  br i1 %17, label %18, label %21, !dbg !271

18:                                               ; preds = %14, %18
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !272
  %19 = load atomic i32, ptr addrspace(1) %2 syncscope("agent") acquire, align 4, !dbg !269
  %20 = icmp slt i32 %19, %3, !dbg !270
  br i1 %20, label %18, label %21, !dbg !271, !llvm.loop !273

21:                                               ; preds = %18, %14, %4
  fence syncscope("workgroup") release, !dbg !275
  tail call void @llvm.amdgcn.s.barrier(), !dbg !275
  fence syncscope("workgroup") acquire, !dbg !275
  %22 = sub nsw i32 383, %8, !dbg !276
  %23 = sext i32 %22 to i64, !dbg !277
  %24 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %23, !dbg !277
  %25 = load i32, ptr addrspace(1) %24, align 4, !dbg !277, !tbaa !8
  %26 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %9, !dbg !278
  store i32 %25, ptr addrspace(1) %26, align 4, !dbg !279, !tbaa !8
  ret void, !dbg !280
}

define protected amdgpu_kernel void @all_find(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #2 !dbg !281 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !282
  %5 = icmp ult i32 %4, %2, !dbg !285
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %7 = icmp eq i32 %6, 0
  %8 = and i1 %7, %5, !dbg !286
  br i1 %8, label %9, label %10, !dbg !286

9:                                                ; preds = %3
  store i32 1, ptr addrspace(1) %1, align 4, !dbg !287, !tbaa !8
  br label %10, !dbg !288

10:                                               ; preds = %3, %9
  fence syncscope("workgroup") release, !dbg !289
  tail call void @llvm.amdgcn.s.barrier(), !dbg !289
  fence syncscope("workgroup") acquire, !dbg !289
  %11 = load i32, ptr addrspace(1) %1, align 4, !dbg !290, !tbaa !8
  %12 = shl i32 %4, 6, !dbg !291
  %13 = add i32 %12, %6, !dbg !292
  %14 = zext i32 %13 to i64, !dbg !293
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %14, !dbg !293
  store i32 %11, ptr addrspace(1) %15, align 4, !dbg !294, !tbaa !8
  ret void, !dbg !295
}

define protected void @__clang_ocl_kern_imp_all_find(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #3 !dbg !283 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !296
  %5 = icmp ult i32 %4, %2, !dbg !297
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %7 = icmp eq i32 %6, 0
  %8 = and i1 %7, %5, !dbg !298
  br i1 %8, label %9, label %10, !dbg !298

9:                                                ; preds = %3
  store i32 1, ptr addrspace(1) %1, align 4, !dbg !299, !tbaa !8
  br label %10, !dbg !300

10:                                               ; preds = %9, %3
  fence syncscope("workgroup") release, !dbg !301
  tail call void @llvm.amdgcn.s.barrier(), !dbg !301
  fence syncscope("workgroup") acquire, !dbg !301
  %11 = load i32, ptr addrspace(1) %1, align 4, !dbg !302, !tbaa !8
  %12 = shl i32 %4, 6, !dbg !303
  %13 = add i32 %12, %6, !dbg !304
  %14 = zext i32 %13 to i64, !dbg !305
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %14, !dbg !305
  store i32 %11, ptr addrspace(1) %15, align 4, !dbg !306, !tbaa !8
  ret void, !dbg !307
}

define protected amdgpu_kernel void @volatile_sum(ptr addrspace(1) noundef align 4 %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #11 !dbg !308 !kernel_arg_addr_space !309 !kernel_arg_access_qual !35 !kernel_arg_type !310 !kernel_arg_base_type !310 !kernel_arg_type_qual !311 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !312
  %5 = icmp eq i32 %4, 0, !dbg !315
  %6 = icmp sgt i32 %1, 0
  %7 = and i1 %5, %6, !dbg !315
  br i1 %7, label %8, label %19, !dbg !315

8:                                                ; preds = %3
  %9 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %10 = mul i32 %2, %9
  %11 = zext i32 %10 to i64
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11
  br label %13, !dbg !316

13:                                               ; preds = %8, %13
  %14 = phi i32 [ 0, %8 ], [ %17, %13 ]
  %15 = load volatile i32, ptr addrspace(1) %12, align 4, !dbg !317, !tbaa !8
  %16 = add nsw i32 %15, 1, !dbg !317
  store volatile i32 %16, ptr addrspace(1) %12, align 4, !dbg !317, !tbaa !8
  %17 = add nuw nsw i32 %14, 1, !dbg !318
  %18 = icmp eq i32 %17, %1, !dbg !319
  br i1 %18, label %19, label %13, !dbg !316, !llvm.loop !320

19:                                               ; preds = %13, %3
  ret void, !dbg !322
}

define protected void @__clang_ocl_kern_imp_volatile_sum(ptr addrspace(1) noundef align 4 %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #12 !dbg !313 !kernel_arg_addr_space !309 !kernel_arg_access_qual !35 !kernel_arg_type !310 !kernel_arg_base_type !310 !kernel_arg_type_qual !311 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !323
  %5 = icmp eq i32 %4, 0, !dbg !324
  %6 = icmp sgt i32 %1, 0
  %7 = and i1 %5, %6, !dbg !324
  br i1 %7, label %8, label %19, !dbg !324

8:                                                ; preds = %3
  %9 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %10 = mul i32 %2, %9
  %11 = zext i32 %10 to i64
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11
  br label %13, !dbg !325

13:                                               ; preds = %8, %13
  %14 = phi i32 [ 0, %8 ], [ %17, %13 ]
  %15 = load volatile i32, ptr addrspace(1) %12, align 4, !dbg !326, !tbaa !8
  %16 = add nsw i32 %15, 1, !dbg !326
  store volatile i32 %16, ptr addrspace(1) %12, align 4, !dbg !326, !tbaa !8
  %17 = add nuw nsw i32 %14, 1, !dbg !327
  %18 = icmp eq i32 %17, %1, !dbg !328
  br i1 %18, label %19, label %13, !dbg !325, !llvm.loop !329

19:                                               ; preds = %13, %3
  ret void, !dbg !331
}

define protected amdgpu_kernel void @volatile_flag(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(1) noundef align 4 captures(none) %2) local_unnamed_addr #4 !dbg !332 !kernel_arg_addr_space !333 !kernel_arg_access_qual !35 !kernel_arg_type !334 !kernel_arg_base_type !334 !kernel_arg_type_qual !335 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !336
  %5 = icmp eq i32 %4, 0, !dbg !339
  br i1 %5, label %6, label %28, !dbg !339

6:                                                ; preds = %3
  %7 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !340
  %8 = icmp eq i32 %7, 0, !dbg !341
  br i1 %8, label %23, label %9, !dbg !341

9:                                                ; preds = %6
  %10 = add i32 %7, -1
  %11 = zext i32 %10 to i64
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %11
  %13 = load volatile i32, ptr addrspace(1) %12, align 4, !dbg !342, !tbaa !8
  %14 = icmp eq i32 %13, 0, !dbg !343
  br i1 %14, label %15, label %19, !dbg !344

15:                                               ; preds = %9, %15
  %16 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !345, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %17 = load volatile i32, ptr addrspace(1) %12, align 4, !dbg !342, !tbaa !8
  %18 = icmp eq i32 %17, 0, !dbg !343
  br i1 %18, label %15, label %19, !dbg !344, !llvm.loop !346

19:                                               ; preds = %15, %9
  fence syncscope("agent") seq_cst, !dbg !347
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !348
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !348, !tbaa !8
  %22 = add nsw i32 %21, 1, !dbg !349
  br label %23, !dbg !350

23:                                               ; preds = %19, %6
  %24 = phi i32 [ %22, %19 ], [ 1, %6 ], !dbg !351
  %25 = zext i32 %7 to i64, !dbg !352
  %26 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %25, !dbg !352
  store i32 %24, ptr addrspace(1) %26, align 4, !dbg !353, !tbaa !8
  fence syncscope("agent") seq_cst, !dbg !354
  %27 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %25, !dbg !355
  store volatile i32 1, ptr addrspace(1) %27, align 4, !dbg !356, !tbaa !8
  br label %28, !dbg !357

28:                                               ; preds = %3, %23
  ret void, !dbg !358
}

define protected void @__clang_ocl_kern_imp_volatile_flag(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(1) noundef align 4 captures(none) %2) local_unnamed_addr #5 !dbg !337 !kernel_arg_addr_space !333 !kernel_arg_access_qual !35 !kernel_arg_type !334 !kernel_arg_base_type !334 !kernel_arg_type_qual !335 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !359
  %5 = icmp eq i32 %4, 0, !dbg !360
  br i1 %5, label %6, label %28, !dbg !360

6:                                                ; preds = %3
  %7 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !361
  %8 = icmp eq i32 %7, 0, !dbg !362
  br i1 %8, label %23, label %9, !dbg !362

9:                                                ; preds = %6
  %10 = add i32 %7, -1
  %11 = zext i32 %10 to i64
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %11
  %13 = load volatile i32, ptr addrspace(1) %12, align 4, !dbg !363, !tbaa !8
  %14 = icmp eq i32 %13, 0, !dbg !364
  br i1 %14, label %15, label %19, !dbg !365

15:                                               ; preds = %9, %15
  %16 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !366, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %17 = load volatile i32, ptr addrspace(1) %12, align 4, !dbg !363, !tbaa !8
  %18 = icmp eq i32 %17, 0, !dbg !364
  br i1 %18, label %15, label %19, !dbg !365, !llvm.loop !367

19:                                               ; preds = %15, %9
  fence syncscope("agent") seq_cst, !dbg !368
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !369
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !369, !tbaa !8
  %22 = add nsw i32 %21, 1, !dbg !370
  br label %23, !dbg !371

23:                                               ; preds = %19, %6
  %24 = phi i32 [ %22, %19 ], [ 1, %6 ], !dbg !372
  %25 = zext i32 %7 to i64, !dbg !373
  %26 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %25, !dbg !373
  store i32 %24, ptr addrspace(1) %26, align 4, !dbg !374, !tbaa !8
  fence syncscope("agent") seq_cst, !dbg !375
  %27 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %25, !dbg !376
  store volatile i32 1, ptr addrspace(1) %27, align 4, !dbg !377, !tbaa !8
  br label %28, !dbg !378

28:                                               ; preds = %3, %23
  ret void, !dbg !378
}

define protected amdgpu_kernel void @group_scope(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !379 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !380
  %4 = mul i32 %1, %3, !dbg !383
  %5 = zext i32 %4 to i64, !dbg !384
  %6 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %5, !dbg !384
  %7 = atomicrmw add ptr addrspace(1) %6, i32 1 syncscope("workgroup") monotonic, align 4, !dbg !385, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  ret void, !dbg !386
}

define protected void @__clang_ocl_kern_imp_group_scope(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #13 !dbg !381 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !387
  %4 = mul i32 %1, %3, !dbg !388
  %5 = zext i32 %4 to i64, !dbg !389
  %6 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %5, !dbg !389
  %7 = atomicrmw add ptr addrspace(1) %6, i32 1 syncscope("workgroup") monotonic, align 4, !dbg !390, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  ret void, !dbg !391
}

define protected amdgpu_kernel void @barrier_alone(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2) local_unnamed_addr #2 !dbg !392 !kernel_arg_addr_space !333 !kernel_arg_access_qual !35 !kernel_arg_type !334 !kernel_arg_base_type !334 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !393
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !396
  %6 = shl i32 %5, 7, !dbg !397
  %7 = add i32 %6, %4, !dbg !398
  %8 = zext i32 %7 to i64, !dbg !399
  %9 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %8, !dbg !399
  store i32 %4, ptr addrspace(1) %9, align 4, !dbg !400, !tbaa !8
  fence syncscope("workgroup") release, !dbg !401
  tail call void @llvm.amdgcn.s.barrier(), !dbg !401
  fence syncscope("workgroup") acquire, !dbg !401
  %10 = icmp eq i32 %4, 0, !dbg !402
  br i1 %10, label %11, label %15, !dbg !402

11:                                               ; preds = %3
  %12 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !403, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %13 = icmp eq i32 %12, 1, !dbg !404
  %14 = zext i1 %13 to i8, !dbg !405
  store i8 %14, ptr addrspace(3) @barrier_alone.is_last, align 1, !dbg !405, !tbaa !154
  br label %15, !dbg !406

15:                                               ; preds = %11, %3
  fence syncscope("workgroup") release, !dbg !407
  tail call void @llvm.amdgcn.s.barrier(), !dbg !407
  fence syncscope("workgroup") acquire, !dbg !407
  %16 = load i8, ptr addrspace(3) @barrier_alone.is_last, align 1, !dbg !408, !tbaa !154, !range !159, !noundef !14
  %17 = trunc nuw i8 %16 to i1, !dbg !408
  br i1 %17, label %18, label %26, !dbg !409

18:                                               ; preds = %15
  fence syncscope("agent") seq_cst, !dbg !410
  %19 = zext nneg i32 %4 to i64, !dbg !411
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %19, !dbg !411
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !411, !tbaa !8
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %20, i64 512, !dbg !412
  %23 = load i32, ptr addrspace(1) %22, align 4, !dbg !412, !tbaa !8
  %24 = add nsw i32 %23, %21, !dbg !413
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !414
  store i32 %24, ptr addrspace(1) %25, align 4, !dbg !415, !tbaa !8
  br label %26, !dbg !416

26:                                               ; preds = %15, %18
  ret void, !dbg !417
}

define protected void @__clang_ocl_kern_imp_barrier_alone(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2) local_unnamed_addr #6 !dbg !394 !kernel_arg_addr_space !333 !kernel_arg_access_qual !35 !kernel_arg_type !334 !kernel_arg_base_type !334 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !418
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !419
  %6 = shl i32 %5, 7, !dbg !420
  %7 = add i32 %6, %4, !dbg !421
  %8 = zext i32 %7 to i64, !dbg !422
  %9 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %8, !dbg !422
  store i32 %4, ptr addrspace(1) %9, align 4, !dbg !423, !tbaa !8
  fence syncscope("workgroup") release, !dbg !424
  tail call void @llvm.amdgcn.s.barrier(), !dbg !424
  fence syncscope("workgroup") acquire, !dbg !424
  %10 = icmp eq i32 %4, 0, !dbg !425
  br i1 %10, label %11, label %15, !dbg !425

11:                                               ; preds = %3
  %12 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !426, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %13 = icmp eq i32 %12, 1, !dbg !427
  %14 = zext i1 %13 to i8, !dbg !428
  store i8 %14, ptr addrspace(3) @barrier_alone.is_last, align 1, !dbg !428, !tbaa !154
  br label %15, !dbg !429

15:                                               ; preds = %11, %3
  fence syncscope("workgroup") release, !dbg !430
  tail call void @llvm.amdgcn.s.barrier(), !dbg !430
  fence syncscope("workgroup") acquire, !dbg !430
  %16 = load i8, ptr addrspace(3) @barrier_alone.is_last, align 1, !dbg !431, !tbaa !154, !range !159, !noundef !14
  %17 = trunc nuw i8 %16 to i1, !dbg !431
  br i1 %17, label %18, label %26, !dbg !432

18:                                               ; preds = %15
  fence syncscope("agent") seq_cst, !dbg !433
  %19 = zext nneg i32 %4 to i64, !dbg !434
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %19, !dbg !434
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !434, !tbaa !8
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %20, i64 512, !dbg !435
  %23 = load i32, ptr addrspace(1) %22, align 4, !dbg !435, !tbaa !8
  %24 = add nsw i32 %23, %21, !dbg !436
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !437
  store i32 %24, ptr addrspace(1) %25, align 4, !dbg !438, !tbaa !8
  br label %26, !dbg !439

26:                                               ; preds = %15, %18
  ret void, !dbg !439
}

define protected amdgpu_kernel void @barrier_and_fence(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2) local_unnamed_addr #2 !dbg !440 !kernel_arg_addr_space !333 !kernel_arg_access_qual !35 !kernel_arg_type !334 !kernel_arg_base_type !334 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !441
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !444
  %6 = shl i32 %5, 7, !dbg !445
  %7 = add i32 %6, %4, !dbg !446
  %8 = zext i32 %7 to i64, !dbg !447
  %9 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %8, !dbg !447
  store i32 %4, ptr addrspace(1) %9, align 4, !dbg !448, !tbaa !8
  fence syncscope("workgroup") release, !dbg !449
  tail call void @llvm.amdgcn.s.barrier(), !dbg !449
  fence syncscope("workgroup") acquire, !dbg !449
  %10 = icmp eq i32 %4, 0, !dbg !450
  br i1 %10, label %11, label %15, !dbg !450

11:                                               ; preds = %3
  fence syncscope("agent") release, !dbg !451
  %12 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !452, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %13 = icmp eq i32 %12, 1, !dbg !453
  %14 = zext i1 %13 to i8, !dbg !454
  store i8 %14, ptr addrspace(3) @barrier_and_fence.is_last, align 1, !dbg !454, !tbaa !154
  br label %15, !dbg !455

15:                                               ; preds = %11, %3
  fence syncscope("workgroup") release, !dbg !456
  tail call void @llvm.amdgcn.s.barrier(), !dbg !456
  fence syncscope("workgroup") acquire, !dbg !456
  %16 = load i8, ptr addrspace(3) @barrier_and_fence.is_last, align 1, !dbg !457, !tbaa !154, !range !159, !noundef !14
  %17 = trunc nuw i8 %16 to i1, !dbg !457
  br i1 %17, label %18, label %26, !dbg !458

18:                                               ; preds = %15
  fence syncscope("agent") seq_cst, !dbg !459
  %19 = zext nneg i32 %4 to i64, !dbg !460
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %19, !dbg !460
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !460, !tbaa !8
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %20, i64 512, !dbg !461
  %23 = load i32, ptr addrspace(1) %22, align 4, !dbg !461, !tbaa !8
  %24 = add nsw i32 %23, %21, !dbg !462
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !463
  store i32 %24, ptr addrspace(1) %25, align 4, !dbg !464, !tbaa !8
  br label %26, !dbg !465

26:                                               ; preds = %15, %18
  ret void, !dbg !466
}

define protected void @__clang_ocl_kern_imp_barrier_and_fence(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2) local_unnamed_addr #6 !dbg !442 !kernel_arg_addr_space !333 !kernel_arg_access_qual !35 !kernel_arg_type !334 !kernel_arg_base_type !334 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !467
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !468
  %6 = shl i32 %5, 7, !dbg !469
  %7 = add i32 %6, %4, !dbg !470
  %8 = zext i32 %7 to i64, !dbg !471
  %9 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %8, !dbg !471
  store i32 %4, ptr addrspace(1) %9, align 4, !dbg !472, !tbaa !8
  fence syncscope("workgroup") release, !dbg !473
  tail call void @llvm.amdgcn.s.barrier(), !dbg !473
  fence syncscope("workgroup") acquire, !dbg !473
  %10 = icmp eq i32 %4, 0, !dbg !474
  br i1 %10, label %11, label %15, !dbg !474

11:                                               ; preds = %3
  fence syncscope("agent") release, !dbg !475
  %12 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !476, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %13 = icmp eq i32 %12, 1, !dbg !477
  %14 = zext i1 %13 to i8, !dbg !478
  store i8 %14, ptr addrspace(3) @barrier_and_fence.is_last, align 1, !dbg !478, !tbaa !154
  br label %15, !dbg !479

15:                                               ; preds = %11, %3
  fence syncscope("workgroup") release, !dbg !480
  tail call void @llvm.amdgcn.s.barrier(), !dbg !480
  fence syncscope("workgroup") acquire, !dbg !480
  %16 = load i8, ptr addrspace(3) @barrier_and_fence.is_last, align 1, !dbg !481, !tbaa !154, !range !159, !noundef !14
  %17 = trunc nuw i8 %16 to i1, !dbg !481
  br i1 %17, label %18, label %26, !dbg !482

18:                                               ; preds = %15
  fence syncscope("agent") seq_cst, !dbg !483
  %19 = zext nneg i32 %4 to i64, !dbg !484
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %19, !dbg !484
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !484, !tbaa !8
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %20, i64 512, !dbg !485
  %23 = load i32, ptr addrspace(1) %22, align 4, !dbg !485, !tbaa !8
  %24 = add nsw i32 %23, %21, !dbg !486
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !487
  store i32 %24, ptr addrspace(1) %25, align 4, !dbg !488, !tbaa !8
  br label %26, !dbg !489

26:                                               ; preds = %15, %18
  ret void, !dbg !489
}

define protected amdgpu_kernel void @early_total(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef writeonly align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !dbg !490 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !491
  %5 = and i32 %4, 3, !dbg !494
  %6 = zext nneg i32 %5 to i64, !dbg !495
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6, !dbg !495
  %8 = atomicrmw add ptr addrspace(1) %7, i32 1 syncscope("agent") monotonic, align 4, !dbg !496, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %9 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !497
  %10 = icmp eq i32 %9, 1, !dbg !498
  %11 = icmp eq i32 %4, 0
  %12 = and i1 %10, %11, !dbg !499
  br i1 %12, label %13, label %17, !dbg !499

13:                                               ; preds = %3
  %14 = sext i32 %2 to i64
  %15 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %14
  %16 = load i32, ptr addrspace(1) %15, align 4, !dbg !500, !tbaa !8
  store i32 %16, ptr addrspace(1) %1, align 4, !dbg !501, !tbaa !8
  br label %17, !dbg !502

17:                                               ; preds = %3, %13
  ret void, !dbg !503
}

define protected void @__clang_ocl_kern_imp_early_total(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef writeonly align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #14 !dbg !492 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !504
  %5 = and i32 %4, 3, !dbg !505
  %6 = zext nneg i32 %5 to i64, !dbg !506
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6, !dbg !506
  %8 = atomicrmw add ptr addrspace(1) %7, i32 1 syncscope("agent") monotonic, align 4, !dbg !507, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %9 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !508
  %10 = icmp eq i32 %9, 1, !dbg !509
  %11 = icmp eq i32 %4, 0
  %12 = and i1 %10, %11, !dbg !510
  br i1 %12, label %13, label %17, !dbg !510

13:                                               ; preds = %3
  %14 = sext i32 %2 to i64
  %15 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %14
  %16 = load i32, ptr addrspace(1) %15, align 4, !dbg !511, !tbaa !8
  store i32 %16, ptr addrspace(1) %1, align 4, !dbg !512, !tbaa !8
  br label %17, !dbg !513

17:                                               ; preds = %13, %3
  ret void, !dbg !514
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #15

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #15

declare void @llvm.amdgcn.s.barrier() #16

declare void @llvm.amdgcn.s.sleep(i32 immarg) #17

attributes #0 = { mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #3 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #4 = { nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #5 = { alwaysinline nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #6 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #7 = { nofree norecurse nounwind memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #8 = { alwaysinline nofree norecurse nounwind memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #9 = { convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #10 = { alwaysinline convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #11 = { nofree norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #12 = { alwaysinline nofree norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #13 = { alwaysinline mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #14 = { alwaysinline mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #15 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #16 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #17 = { mustprogress nocallback nofree nosync nounwind willreturn }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!opencl.ocl.version = !{!7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "global-races.cl", directory: ".", checksumkind: CSK_MD5, checksum: "e9f6cc8d59fed755eb4ba892978cacc2")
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
!12 = distinct !DISubprogram(name: "count", scope: !1, file: !1, line: 8, type: !13, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !{i32 1, i32 0}
!16 = !{!"none", !"none"}
!17 = !{!"int*", !"int"}
!18 = !{!"", !""}
!19 = !DILocation(line: 9, column: 7, scope: !20, inlinedAt: !21)
!20 = distinct !DISubprogram(name: "count", scope: !1, file: !1, line: 8, type: !13, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!21 = distinct !DILocation(line: 8, column: 50, scope: !12)
!22 = !DILocation(line: 9, column: 10, scope: !20, inlinedAt: !21)
!23 = !DILocation(line: 10, column: 7, scope: !20, inlinedAt: !21)
!24 = !DILocation(line: 10, column: 15, scope: !20, inlinedAt: !21)
!25 = !DILocation(line: 11, column: 15, scope: !20, inlinedAt: !21)
!26 = !DILocation(line: 12, column: 1, scope: !12)
!27 = !DILocation(line: 9, column: 7, scope: !20)
!28 = !DILocation(line: 9, column: 10, scope: !20)
!29 = !DILocation(line: 10, column: 7, scope: !20)
!30 = !DILocation(line: 10, column: 15, scope: !20)
!31 = !DILocation(line: 11, column: 15, scope: !20)
!32 = !DILocation(line: 12, column: 1, scope: !20)
!33 = distinct !DISubprogram(name: "exchange", scope: !1, file: !1, line: 21, type: !13, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!34 = !{i32 1, i32 1, i32 0}
!35 = !{!"none", !"none", !"none"}
!36 = !{!"int*", !"int*", !"int"}
!37 = !{!"", !"", !""}
!38 = !DILocation(line: 22, column: 17, scope: !39, inlinedAt: !40)
!39 = distinct !DISubprogram(name: "exchange", scope: !1, file: !1, line: 21, type: !13, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!40 = distinct !DILocation(line: 21, column: 70, scope: !33)
!41 = !DILocation(line: 22, column: 15, scope: !39, inlinedAt: !40)
!42 = !DILocation(line: 22, column: 25, scope: !39, inlinedAt: !40)
!43 = !DILocation(line: 22, column: 23, scope: !39, inlinedAt: !40)
!44 = !DILocation(line: 23, column: 3, scope: !39, inlinedAt: !40)
!45 = !DILocation(line: 23, column: 12, scope: !39, inlinedAt: !40)
!46 = !DILocation(line: 24, column: 3, scope: !39, inlinedAt: !40)
!47 = !DILocation(line: 25, column: 21, scope: !39, inlinedAt: !40)
!48 = !DILocation(line: 25, column: 13, scope: !39, inlinedAt: !40)
!49 = !DILocation(line: 25, column: 3, scope: !39, inlinedAt: !40)
!50 = !DILocation(line: 25, column: 11, scope: !39, inlinedAt: !40)
!51 = !DILocation(line: 26, column: 1, scope: !33)
!52 = !DILocation(line: 22, column: 17, scope: !39)
!53 = !DILocation(line: 22, column: 15, scope: !39)
!54 = !DILocation(line: 22, column: 25, scope: !39)
!55 = !DILocation(line: 22, column: 23, scope: !39)
!56 = !DILocation(line: 23, column: 3, scope: !39)
!57 = !DILocation(line: 23, column: 12, scope: !39)
!58 = !DILocation(line: 24, column: 3, scope: !39)
!59 = !DILocation(line: 25, column: 21, scope: !39)
!60 = !DILocation(line: 25, column: 13, scope: !39)
!61 = !DILocation(line: 25, column: 3, scope: !39)
!62 = !DILocation(line: 25, column: 11, scope: !39)
!63 = !DILocation(line: 26, column: 1, scope: !39)
!64 = distinct !DISubprogram(name: "overwritten", scope: !1, file: !1, line: 35, type: !13, scopeLine: 35, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!65 = !DILocation(line: 36, column: 17, scope: !66, inlinedAt: !67)
!66 = distinct !DISubprogram(name: "overwritten", scope: !1, file: !1, line: 35, type: !13, scopeLine: 35, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!67 = distinct !DILocation(line: 35, column: 73, scope: !64)
!68 = !DILocation(line: 36, column: 15, scope: !66, inlinedAt: !67)
!69 = !DILocation(line: 36, column: 25, scope: !66, inlinedAt: !67)
!70 = !DILocation(line: 36, column: 23, scope: !66, inlinedAt: !67)
!71 = !DILocation(line: 37, column: 21, scope: !66, inlinedAt: !67)
!72 = !DILocation(line: 37, column: 13, scope: !66, inlinedAt: !67)
!73 = !DILocation(line: 37, column: 3, scope: !66, inlinedAt: !67)
!74 = !DILocation(line: 37, column: 11, scope: !66, inlinedAt: !67)
!75 = !DILocation(line: 38, column: 3, scope: !66, inlinedAt: !67)
!76 = !DILocation(line: 39, column: 13, scope: !66, inlinedAt: !67)
!77 = !DILocation(line: 39, column: 28, scope: !66, inlinedAt: !67)
!78 = !DILocation(line: 39, column: 19, scope: !66, inlinedAt: !67)
!79 = !DILocation(line: 40, column: 1, scope: !64)
!80 = !DILocation(line: 36, column: 17, scope: !66)
!81 = !DILocation(line: 36, column: 15, scope: !66)
!82 = !DILocation(line: 36, column: 25, scope: !66)
!83 = !DILocation(line: 36, column: 23, scope: !66)
!84 = !DILocation(line: 37, column: 21, scope: !66)
!85 = !DILocation(line: 37, column: 13, scope: !66)
!86 = !DILocation(line: 37, column: 3, scope: !66)
!87 = !DILocation(line: 37, column: 11, scope: !66)
!88 = !DILocation(line: 38, column: 3, scope: !66)
!89 = !DILocation(line: 39, column: 13, scope: !66)
!90 = !DILocation(line: 39, column: 28, scope: !66)
!91 = !DILocation(line: 39, column: 19, scope: !66)
!92 = !DILocation(line: 40, column: 1, scope: !66)
!93 = distinct !DISubprogram(name: "look_back", scope: !1, file: !1, line: 53, type: !13, scopeLine: 53, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!94 = !DILocation(line: 54, column: 7, scope: !95, inlinedAt: !96)
!95 = distinct !DISubprogram(name: "look_back", scope: !1, file: !1, line: 53, type: !13, scopeLine: 53, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!96 = distinct !DILocation(line: 53, column: 72, scope: !93)
!97 = !DILocation(line: 54, column: 10, scope: !95, inlinedAt: !96)
!98 = !DILocation(line: 56, column: 7, scope: !95, inlinedAt: !96)
!99 = !DILocation(line: 56, column: 13, scope: !95, inlinedAt: !96)
!100 = !DILocation(line: 57, column: 5, scope: !95, inlinedAt: !96)
!101 = !DILocation(line: 57, column: 13, scope: !95, inlinedAt: !96)
!102 = !DILocation(line: 57, column: 12, scope: !95, inlinedAt: !96)
!103 = !DILocation(line: 58, column: 16, scope: !95, inlinedAt: !96)
!104 = !DILocation(line: 58, column: 27, scope: !95, inlinedAt: !96)
!105 = !DILocation(line: 59, column: 12, scope: !95, inlinedAt: !96)
!106 = !DILocation(line: 59, column: 9, scope: !95, inlinedAt: !96)
!107 = !DILocation(line: 60, column: 3, scope: !95, inlinedAt: !96)
!108 = !DILocation(line: 0, scope: !95, inlinedAt: !96)
!109 = !DILocation(line: 61, column: 3, scope: !95, inlinedAt: !96)
!110 = !DILocation(line: 61, column: 15, scope: !95, inlinedAt: !96)
!111 = !DILocation(line: 62, column: 14, scope: !95, inlinedAt: !96)
!112 = !DILocation(line: 62, column: 25, scope: !95, inlinedAt: !96)
!113 = !DILocation(line: 63, column: 10, scope: !95, inlinedAt: !96)
!114 = !DILocation(line: 63, column: 3, scope: !95, inlinedAt: !96)
!115 = !DILocation(line: 64, column: 1, scope: !95, inlinedAt: !96)
!116 = !DILocation(line: 64, column: 1, scope: !93)
!117 = !DILocation(line: 54, column: 7, scope: !95)
!118 = !DILocation(line: 54, column: 10, scope: !95)
!119 = !DILocation(line: 56, column: 7, scope: !95)
!120 = !DILocation(line: 56, column: 13, scope: !95)
!121 = !DILocation(line: 57, column: 5, scope: !95)
!122 = !DILocation(line: 57, column: 13, scope: !95)
!123 = !DILocation(line: 57, column: 12, scope: !95)
!124 = !DILocation(line: 58, column: 16, scope: !95)
!125 = !DILocation(line: 58, column: 27, scope: !95)
!126 = !DILocation(line: 59, column: 12, scope: !95)
!127 = !DILocation(line: 59, column: 9, scope: !95)
!128 = !DILocation(line: 60, column: 3, scope: !95)
!129 = !DILocation(line: 0, scope: !95)
!130 = !DILocation(line: 61, column: 3, scope: !95)
!131 = !DILocation(line: 61, column: 15, scope: !95)
!132 = !DILocation(line: 62, column: 14, scope: !95)
!133 = !DILocation(line: 62, column: 25, scope: !95)
!134 = !DILocation(line: 63, column: 10, scope: !95)
!135 = !DILocation(line: 63, column: 3, scope: !95)
!136 = !DILocation(line: 64, column: 1, scope: !95)
!137 = distinct !DISubprogram(name: "last_group", scope: !1, file: !1, line: 72, type: !13, scopeLine: 72, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!138 = !{i32 1, i32 1, i32 1, i32 0}
!139 = !{!"none", !"none", !"none", !"none"}
!140 = !{!"int*", !"int*", !"int*", !"int"}
!141 = !{!"", !"", !"", !""}
!142 = !DILocation(line: 74, column: 7, scope: !143, inlinedAt: !144)
!143 = distinct !DISubprogram(name: "last_group", scope: !1, file: !1, line: 72, type: !13, scopeLine: 72, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!144 = distinct !DILocation(line: 72, column: 93, scope: !137)
!145 = !DILocation(line: 74, column: 10, scope: !143, inlinedAt: !144)
!146 = !DILocation(line: 75, column: 20, scope: !143, inlinedAt: !144)
!147 = !DILocation(line: 75, column: 5, scope: !143, inlinedAt: !144)
!148 = !DILocation(line: 75, column: 18, scope: !143, inlinedAt: !144)
!149 = !DILocation(line: 76, column: 9, scope: !143, inlinedAt: !144)
!150 = !DILocation(line: 76, column: 23, scope: !143, inlinedAt: !144)
!151 = !DILocation(line: 77, column: 15, scope: !143, inlinedAt: !144)
!152 = !DILocation(line: 77, column: 48, scope: !143, inlinedAt: !144)
!153 = !DILocation(line: 77, column: 13, scope: !143, inlinedAt: !144)
!154 = !{!155, !155, i64 0}
!155 = !{!"bool", !10, i64 0}
!156 = !DILocation(line: 78, column: 3, scope: !143, inlinedAt: !144)
!157 = !DILocation(line: 79, column: 3, scope: !143, inlinedAt: !144)
!158 = !DILocation(line: 80, column: 7, scope: !143, inlinedAt: !144)
!159 = !{i8 0, i8 2}
!160 = !DILocation(line: 80, column: 15, scope: !143, inlinedAt: !144)
!161 = !DILocation(line: 80, column: 38, scope: !143, inlinedAt: !144)
!162 = !DILocation(line: 80, column: 29, scope: !143, inlinedAt: !144)
!163 = !DILocation(line: 81, column: 15, scope: !143, inlinedAt: !144)
!164 = !DILocation(line: 81, column: 36, scope: !143, inlinedAt: !144)
!165 = !DILocation(line: 81, column: 27, scope: !143, inlinedAt: !144)
!166 = !DILocation(line: 82, column: 1, scope: !137)
!167 = !DILocation(line: 74, column: 7, scope: !143)
!168 = !DILocation(line: 74, column: 10, scope: !143)
!169 = !DILocation(line: 75, column: 20, scope: !143)
!170 = !DILocation(line: 75, column: 5, scope: !143)
!171 = !DILocation(line: 75, column: 18, scope: !143)
!172 = !DILocation(line: 76, column: 9, scope: !143)
!173 = !DILocation(line: 76, column: 23, scope: !143)
!174 = !DILocation(line: 77, column: 15, scope: !143)
!175 = !DILocation(line: 77, column: 48, scope: !143)
!176 = !DILocation(line: 77, column: 13, scope: !143)
!177 = !DILocation(line: 78, column: 3, scope: !143)
!178 = !DILocation(line: 79, column: 3, scope: !143)
!179 = !DILocation(line: 80, column: 7, scope: !143)
!180 = !DILocation(line: 80, column: 15, scope: !143)
!181 = !DILocation(line: 80, column: 38, scope: !143)
!182 = !DILocation(line: 80, column: 29, scope: !143)
!183 = !DILocation(line: 81, column: 15, scope: !143)
!184 = !DILocation(line: 81, column: 36, scope: !143)
!185 = !DILocation(line: 81, column: 27, scope: !143)
!186 = !DILocation(line: 82, column: 1, scope: !143)
!187 = distinct !DISubprogram(name: "lock", scope: !1, file: !1, line: 86, type: !13, scopeLine: 86, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!188 = !{i32 1, i32 1}
!189 = !{!"int*", !"int*"}
!190 = !DILocation(line: 87, column: 7, scope: !191, inlinedAt: !192)
!191 = distinct !DISubprogram(name: "lock", scope: !1, file: !1, line: 86, type: !13, scopeLine: 86, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!192 = distinct !DILocation(line: 86, column: 55, scope: !187)
!193 = !DILocation(line: 87, column: 10, scope: !191, inlinedAt: !192)
!194 = !DILocation(line: 87, column: 15, scope: !191, inlinedAt: !192)
!195 = !DILocation(line: 88, column: 23, scope: !191, inlinedAt: !192)
!196 = !DILocation(line: 88, column: 3, scope: !191, inlinedAt: !192)
!197 = !DILocation(line: 89, column: 10, scope: !191, inlinedAt: !192)
!198 = !DILocation(line: 90, column: 3, scope: !191, inlinedAt: !192)
!199 = !DILocation(line: 91, column: 1, scope: !191, inlinedAt: !192)
!200 = !DILocation(line: 91, column: 1, scope: !187)
!201 = !DILocation(line: 87, column: 7, scope: !191)
!202 = !DILocation(line: 87, column: 10, scope: !191)
!203 = !DILocation(line: 87, column: 15, scope: !191)
!204 = !DILocation(line: 88, column: 23, scope: !191)
!205 = !DILocation(line: 88, column: 3, scope: !191)
!206 = !DILocation(line: 89, column: 10, scope: !191)
!207 = !DILocation(line: 90, column: 3, scope: !191)
!208 = !DILocation(line: 91, column: 1, scope: !191)
!209 = distinct !DISubprogram(name: "multiply", scope: !1, file: !1, line: 96, type: !13, scopeLine: 96, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!210 = !{i32 1}
!211 = !{!"none"}
!212 = !{!"int*"}
!213 = !{!""}
!214 = !DILocation(line: 97, column: 7, scope: !215, inlinedAt: !216)
!215 = distinct !DISubprogram(name: "multiply", scope: !1, file: !1, line: 96, type: !13, scopeLine: 96, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!216 = distinct !DILocation(line: 96, column: 43, scope: !209)
!217 = !DILocation(line: 97, column: 10, scope: !215, inlinedAt: !216)
!218 = !DILocation(line: 97, column: 15, scope: !215, inlinedAt: !216)
!219 = !DILocation(line: 98, column: 13, scope: !215, inlinedAt: !216)
!220 = !DILocation(line: 99, column: 3, scope: !215, inlinedAt: !216)
!221 = !DILocation(line: 98, column: 7, scope: !215, inlinedAt: !216)
!222 = !DILocation(line: 99, column: 63, scope: !215, inlinedAt: !216)
!223 = !DILocation(line: 99, column: 11, scope: !215, inlinedAt: !216)
!224 = !DILocation(line: 100, column: 1, scope: !209)
!225 = !DILocation(line: 97, column: 7, scope: !215)
!226 = !DILocation(line: 97, column: 10, scope: !215)
!227 = !DILocation(line: 97, column: 15, scope: !215)
!228 = !DILocation(line: 98, column: 13, scope: !215)
!229 = !DILocation(line: 99, column: 3, scope: !215)
!230 = !DILocation(line: 98, column: 7, scope: !215)
!231 = !DILocation(line: 99, column: 63, scope: !215)
!232 = !DILocation(line: 99, column: 11, scope: !215)
!233 = !DILocation(line: 100, column: 1, scope: !215)
!234 = distinct !DISubprogram(name: "grid_barrier", scope: !1, file: !1, line: 107, type: !13, scopeLine: 107, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!235 = !DILocation(line: 108, column: 18, scope: !236, inlinedAt: !237)
!236 = distinct !DISubprogram(name: "grid_barrier", scope: !1, file: !1, line: 107, type: !13, scopeLine: 107, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!237 = distinct !DILocation(line: 107, column: 94, scope: !234)
!238 = !DILocation(line: 108, column: 16, scope: !236, inlinedAt: !237)
!239 = !DILocation(line: 108, column: 26, scope: !236, inlinedAt: !237)
!240 = !DILocation(line: 108, column: 24, scope: !236, inlinedAt: !237)
!241 = !DILocation(line: 109, column: 3, scope: !236, inlinedAt: !237)
!242 = !DILocation(line: 109, column: 12, scope: !236, inlinedAt: !237)
!243 = !DILocation(line: 110, column: 3, scope: !236, inlinedAt: !237)
!244 = !DILocation(line: 111, column: 10, scope: !236, inlinedAt: !237)
!245 = !DILocation(line: 111, column: 15, scope: !236, inlinedAt: !237)
!246 = !DILocation(line: 112, column: 5, scope: !236, inlinedAt: !237)
!247 = !DILocation(line: 113, column: 12, scope: !236, inlinedAt: !237)
!248 = !DILocation(line: 113, column: 52, scope: !236, inlinedAt: !237)
!249 = !DILocation(line: 113, column: 5, scope: !236, inlinedAt: !237)
!250 = !DILocation(line: 113, column: 62, scope: !236, inlinedAt: !237)
!251 = distinct !{!251, !249, !252}
!252 = !DILocation(line: 113, column: 88, scope: !236, inlinedAt: !237)
!253 = !DILocation(line: 115, column: 3, scope: !236, inlinedAt: !237)
!254 = !DILocation(line: 116, column: 22, scope: !236, inlinedAt: !237)
!255 = !DILocation(line: 116, column: 13, scope: !236, inlinedAt: !237)
!256 = !DILocation(line: 116, column: 3, scope: !236, inlinedAt: !237)
!257 = !DILocation(line: 116, column: 11, scope: !236, inlinedAt: !237)
!258 = !DILocation(line: 117, column: 1, scope: !234)
!259 = !DILocation(line: 108, column: 18, scope: !236)
!260 = !DILocation(line: 108, column: 16, scope: !236)
!261 = !DILocation(line: 108, column: 26, scope: !236)
!262 = !DILocation(line: 108, column: 24, scope: !236)
!263 = !DILocation(line: 109, column: 3, scope: !236)
!264 = !DILocation(line: 109, column: 12, scope: !236)
!265 = !DILocation(line: 110, column: 3, scope: !236)
!266 = !DILocation(line: 111, column: 10, scope: !236)
!267 = !DILocation(line: 111, column: 15, scope: !236)
!268 = !DILocation(line: 112, column: 5, scope: !236)
!269 = !DILocation(line: 113, column: 12, scope: !236)
!270 = !DILocation(line: 113, column: 52, scope: !236)
!271 = !DILocation(line: 113, column: 5, scope: !236)
!272 = !DILocation(line: 113, column: 62, scope: !236)
!273 = distinct !{!273, !271, !274}
!274 = !DILocation(line: 113, column: 88, scope: !236)
!275 = !DILocation(line: 115, column: 3, scope: !236)
!276 = !DILocation(line: 116, column: 22, scope: !236)
!277 = !DILocation(line: 116, column: 13, scope: !236)
!278 = !DILocation(line: 116, column: 3, scope: !236)
!279 = !DILocation(line: 116, column: 11, scope: !236)
!280 = !DILocation(line: 117, column: 1, scope: !236)
!281 = distinct !DISubprogram(name: "all_find", scope: !1, file: !1, line: 126, type: !13, scopeLine: 126, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!282 = !DILocation(line: 127, column: 7, scope: !283, inlinedAt: !284)
!283 = distinct !DISubprogram(name: "all_find", scope: !1, file: !1, line: 126, type: !13, scopeLine: 126, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!284 = distinct !DILocation(line: 126, column: 71, scope: !281)
!285 = !DILocation(line: 127, column: 13, scope: !283, inlinedAt: !284)
!286 = !DILocation(line: 127, column: 23, scope: !283, inlinedAt: !284)
!287 = !DILocation(line: 127, column: 42, scope: !283, inlinedAt: !284)
!288 = !DILocation(line: 127, column: 35, scope: !283, inlinedAt: !284)
!289 = !DILocation(line: 128, column: 3, scope: !283, inlinedAt: !284)
!290 = !DILocation(line: 129, column: 26, scope: !283, inlinedAt: !284)
!291 = !DILocation(line: 129, column: 10, scope: !283, inlinedAt: !284)
!292 = !DILocation(line: 129, column: 18, scope: !283, inlinedAt: !284)
!293 = !DILocation(line: 129, column: 3, scope: !283, inlinedAt: !284)
!294 = !DILocation(line: 129, column: 24, scope: !283, inlinedAt: !284)
!295 = !DILocation(line: 130, column: 1, scope: !281)
!296 = !DILocation(line: 127, column: 7, scope: !283)
!297 = !DILocation(line: 127, column: 13, scope: !283)
!298 = !DILocation(line: 127, column: 23, scope: !283)
!299 = !DILocation(line: 127, column: 42, scope: !283)
!300 = !DILocation(line: 127, column: 35, scope: !283)
!301 = !DILocation(line: 128, column: 3, scope: !283)
!302 = !DILocation(line: 129, column: 26, scope: !283)
!303 = !DILocation(line: 129, column: 10, scope: !283)
!304 = !DILocation(line: 129, column: 18, scope: !283)
!305 = !DILocation(line: 129, column: 3, scope: !283)
!306 = !DILocation(line: 129, column: 24, scope: !283)
!307 = !DILocation(line: 130, column: 1, scope: !283)
!308 = distinct !DISubprogram(name: "volatile_sum", scope: !1, file: !1, line: 138, type: !13, scopeLine: 138, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!309 = !{i32 1, i32 0, i32 0}
!310 = !{!"int*", !"int", !"int"}
!311 = !{!"volatile", !"", !""}
!312 = !DILocation(line: 139, column: 7, scope: !313, inlinedAt: !314)
!313 = distinct !DISubprogram(name: "volatile_sum", scope: !1, file: !1, line: 138, type: !13, scopeLine: 138, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!314 = distinct !DILocation(line: 138, column: 78, scope: !308)
!315 = !DILocation(line: 139, column: 10, scope: !313, inlinedAt: !314)
!316 = !DILocation(line: 140, column: 3, scope: !313, inlinedAt: !314)
!317 = !DILocation(line: 141, column: 28, scope: !313, inlinedAt: !314)
!318 = !DILocation(line: 140, column: 40, scope: !313, inlinedAt: !314)
!319 = !DILocation(line: 140, column: 27, scope: !313, inlinedAt: !314)
!320 = distinct !{!320, !316, !321}
!321 = !DILocation(line: 141, column: 31, scope: !313, inlinedAt: !314)
!322 = !DILocation(line: 142, column: 1, scope: !308)
!323 = !DILocation(line: 139, column: 7, scope: !313)
!324 = !DILocation(line: 139, column: 10, scope: !313)
!325 = !DILocation(line: 140, column: 3, scope: !313)
!326 = !DILocation(line: 141, column: 28, scope: !313)
!327 = !DILocation(line: 140, column: 40, scope: !313)
!328 = !DILocation(line: 140, column: 27, scope: !313)
!329 = distinct !{!329, !325, !330}
!330 = !DILocation(line: 141, column: 31, scope: !313)
!331 = !DILocation(line: 142, column: 1, scope: !313)
!332 = distinct !DISubprogram(name: "volatile_flag", scope: !1, file: !1, line: 147, type: !13, scopeLine: 147, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!333 = !{i32 1, i32 1, i32 1}
!334 = !{!"int*", !"int*", !"int*"}
!335 = !{!"", !"volatile", !""}
!336 = !DILocation(line: 148, column: 7, scope: !337, inlinedAt: !338)
!337 = distinct !DISubprogram(name: "volatile_flag", scope: !1, file: !1, line: 147, type: !13, scopeLine: 147, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!338 = distinct !DILocation(line: 147, column: 92, scope: !332)
!339 = !DILocation(line: 148, column: 10, scope: !337, inlinedAt: !338)
!340 = !DILocation(line: 150, column: 7, scope: !337, inlinedAt: !338)
!341 = !DILocation(line: 150, column: 13, scope: !337, inlinedAt: !338)
!342 = !DILocation(line: 151, column: 13, scope: !337, inlinedAt: !338)
!343 = !DILocation(line: 151, column: 12, scope: !337, inlinedAt: !338)
!344 = !DILocation(line: 151, column: 5, scope: !337, inlinedAt: !338)
!345 = !DILocation(line: 151, column: 31, scope: !337, inlinedAt: !338)
!346 = distinct !{!346, !344, !345}
!347 = !DILocation(line: 152, column: 11, scope: !337, inlinedAt: !338)
!348 = !DILocation(line: 153, column: 12, scope: !337, inlinedAt: !338)
!349 = !DILocation(line: 153, column: 9, scope: !337, inlinedAt: !338)
!350 = !DILocation(line: 154, column: 3, scope: !337, inlinedAt: !338)
!351 = !DILocation(line: 0, scope: !337, inlinedAt: !338)
!352 = !DILocation(line: 155, column: 3, scope: !337, inlinedAt: !338)
!353 = !DILocation(line: 155, column: 15, scope: !337, inlinedAt: !338)
!354 = !DILocation(line: 156, column: 9, scope: !337, inlinedAt: !338)
!355 = !DILocation(line: 157, column: 3, scope: !337, inlinedAt: !338)
!356 = !DILocation(line: 157, column: 16, scope: !337, inlinedAt: !338)
!357 = !DILocation(line: 158, column: 1, scope: !337, inlinedAt: !338)
!358 = !DILocation(line: 158, column: 1, scope: !332)
!359 = !DILocation(line: 148, column: 7, scope: !337)
!360 = !DILocation(line: 148, column: 10, scope: !337)
!361 = !DILocation(line: 150, column: 7, scope: !337)
!362 = !DILocation(line: 150, column: 13, scope: !337)
!363 = !DILocation(line: 151, column: 13, scope: !337)
!364 = !DILocation(line: 151, column: 12, scope: !337)
!365 = !DILocation(line: 151, column: 5, scope: !337)
!366 = !DILocation(line: 151, column: 31, scope: !337)
!367 = distinct !{!367, !365, !366}
!368 = !DILocation(line: 152, column: 11, scope: !337)
!369 = !DILocation(line: 153, column: 12, scope: !337)
!370 = !DILocation(line: 153, column: 9, scope: !337)
!371 = !DILocation(line: 154, column: 3, scope: !337)
!372 = !DILocation(line: 0, scope: !337)
!373 = !DILocation(line: 155, column: 3, scope: !337)
!374 = !DILocation(line: 155, column: 15, scope: !337)
!375 = !DILocation(line: 156, column: 9, scope: !337)
!376 = !DILocation(line: 157, column: 3, scope: !337)
!377 = !DILocation(line: 157, column: 16, scope: !337)
!378 = !DILocation(line: 158, column: 1, scope: !337)
!379 = distinct !DISubprogram(name: "group_scope", scope: !1, file: !1, line: 165, type: !13, scopeLine: 165, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!380 = !DILocation(line: 166, column: 15, scope: !381, inlinedAt: !382)
!381 = distinct !DISubprogram(name: "group_scope", scope: !1, file: !1, line: 165, type: !13, scopeLine: 165, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!382 = distinct !DILocation(line: 165, column: 57, scope: !379)
!383 = !DILocation(line: 166, column: 21, scope: !381, inlinedAt: !382)
!384 = !DILocation(line: 166, column: 8, scope: !381, inlinedAt: !382)
!385 = !DILocation(line: 166, column: 3, scope: !381, inlinedAt: !382)
!386 = !DILocation(line: 167, column: 1, scope: !379)
!387 = !DILocation(line: 166, column: 15, scope: !381)
!388 = !DILocation(line: 166, column: 21, scope: !381)
!389 = !DILocation(line: 166, column: 8, scope: !381)
!390 = !DILocation(line: 166, column: 3, scope: !381)
!391 = !DILocation(line: 167, column: 1, scope: !381)
!392 = distinct !DISubprogram(name: "barrier_alone", scope: !1, file: !1, line: 174, type: !13, scopeLine: 174, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!393 = !DILocation(line: 176, column: 29, scope: !394, inlinedAt: !395)
!394 = distinct !DISubprogram(name: "barrier_alone", scope: !1, file: !1, line: 174, type: !13, scopeLine: 174, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!395 = distinct !DILocation(line: 174, column: 84, scope: !392)
!396 = !DILocation(line: 176, column: 15, scope: !394, inlinedAt: !395)
!397 = !DILocation(line: 176, column: 13, scope: !394, inlinedAt: !395)
!398 = !DILocation(line: 176, column: 21, scope: !394, inlinedAt: !395)
!399 = !DILocation(line: 176, column: 3, scope: !394, inlinedAt: !395)
!400 = !DILocation(line: 176, column: 27, scope: !394, inlinedAt: !395)
!401 = !DILocation(line: 177, column: 3, scope: !394, inlinedAt: !395)
!402 = !DILocation(line: 178, column: 10, scope: !394, inlinedAt: !395)
!403 = !DILocation(line: 178, column: 26, scope: !394, inlinedAt: !395)
!404 = !DILocation(line: 178, column: 59, scope: !394, inlinedAt: !395)
!405 = !DILocation(line: 178, column: 24, scope: !394, inlinedAt: !395)
!406 = !DILocation(line: 178, column: 16, scope: !394, inlinedAt: !395)
!407 = !DILocation(line: 179, column: 3, scope: !394, inlinedAt: !395)
!408 = !DILocation(line: 180, column: 8, scope: !394, inlinedAt: !395)
!409 = !DILocation(line: 180, column: 7, scope: !394, inlinedAt: !395)
!410 = !DILocation(line: 181, column: 9, scope: !394, inlinedAt: !395)
!411 = !DILocation(line: 182, column: 13, scope: !394, inlinedAt: !395)
!412 = !DILocation(line: 182, column: 25, scope: !394, inlinedAt: !395)
!413 = !DILocation(line: 182, column: 23, scope: !394, inlinedAt: !395)
!414 = !DILocation(line: 182, column: 3, scope: !394, inlinedAt: !395)
!415 = !DILocation(line: 182, column: 11, scope: !394, inlinedAt: !395)
!416 = !DILocation(line: 183, column: 1, scope: !394, inlinedAt: !395)
!417 = !DILocation(line: 183, column: 1, scope: !392)
!418 = !DILocation(line: 176, column: 29, scope: !394)
!419 = !DILocation(line: 176, column: 15, scope: !394)
!420 = !DILocation(line: 176, column: 13, scope: !394)
!421 = !DILocation(line: 176, column: 21, scope: !394)
!422 = !DILocation(line: 176, column: 3, scope: !394)
!423 = !DILocation(line: 176, column: 27, scope: !394)
!424 = !DILocation(line: 177, column: 3, scope: !394)
!425 = !DILocation(line: 178, column: 10, scope: !394)
!426 = !DILocation(line: 178, column: 26, scope: !394)
!427 = !DILocation(line: 178, column: 59, scope: !394)
!428 = !DILocation(line: 178, column: 24, scope: !394)
!429 = !DILocation(line: 178, column: 16, scope: !394)
!430 = !DILocation(line: 179, column: 3, scope: !394)
!431 = !DILocation(line: 180, column: 8, scope: !394)
!432 = !DILocation(line: 180, column: 7, scope: !394)
!433 = !DILocation(line: 181, column: 9, scope: !394)
!434 = !DILocation(line: 182, column: 13, scope: !394)
!435 = !DILocation(line: 182, column: 25, scope: !394)
!436 = !DILocation(line: 182, column: 23, scope: !394)
!437 = !DILocation(line: 182, column: 3, scope: !394)
!438 = !DILocation(line: 182, column: 11, scope: !394)
!439 = !DILocation(line: 183, column: 1, scope: !394)
!440 = distinct !DISubprogram(name: "barrier_and_fence", scope: !1, file: !1, line: 188, type: !13, scopeLine: 188, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!441 = !DILocation(line: 190, column: 29, scope: !442, inlinedAt: !443)
!442 = distinct !DISubprogram(name: "barrier_and_fence", scope: !1, file: !1, line: 188, type: !13, scopeLine: 188, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!443 = distinct !DILocation(line: 188, column: 88, scope: !440)
!444 = !DILocation(line: 190, column: 15, scope: !442, inlinedAt: !443)
!445 = !DILocation(line: 190, column: 13, scope: !442, inlinedAt: !443)
!446 = !DILocation(line: 190, column: 21, scope: !442, inlinedAt: !443)
!447 = !DILocation(line: 190, column: 3, scope: !442, inlinedAt: !443)
!448 = !DILocation(line: 190, column: 27, scope: !442, inlinedAt: !443)
!449 = !DILocation(line: 191, column: 3, scope: !442, inlinedAt: !443)
!450 = !DILocation(line: 192, column: 10, scope: !442, inlinedAt: !443)
!451 = !DILocation(line: 193, column: 11, scope: !442, inlinedAt: !443)
!452 = !DILocation(line: 194, column: 15, scope: !442, inlinedAt: !443)
!453 = !DILocation(line: 194, column: 48, scope: !442, inlinedAt: !443)
!454 = !DILocation(line: 194, column: 13, scope: !442, inlinedAt: !443)
!455 = !DILocation(line: 195, column: 3, scope: !442, inlinedAt: !443)
!456 = !DILocation(line: 196, column: 3, scope: !442, inlinedAt: !443)
!457 = !DILocation(line: 197, column: 8, scope: !442, inlinedAt: !443)
!458 = !DILocation(line: 197, column: 7, scope: !442, inlinedAt: !443)
!459 = !DILocation(line: 198, column: 9, scope: !442, inlinedAt: !443)
!460 = !DILocation(line: 199, column: 13, scope: !442, inlinedAt: !443)
!461 = !DILocation(line: 199, column: 25, scope: !442, inlinedAt: !443)
!462 = !DILocation(line: 199, column: 23, scope: !442, inlinedAt: !443)
!463 = !DILocation(line: 199, column: 3, scope: !442, inlinedAt: !443)
!464 = !DILocation(line: 199, column: 11, scope: !442, inlinedAt: !443)
!465 = !DILocation(line: 200, column: 1, scope: !442, inlinedAt: !443)
!466 = !DILocation(line: 200, column: 1, scope: !440)
!467 = !DILocation(line: 190, column: 29, scope: !442)
!468 = !DILocation(line: 190, column: 15, scope: !442)
!469 = !DILocation(line: 190, column: 13, scope: !442)
!470 = !DILocation(line: 190, column: 21, scope: !442)
!471 = !DILocation(line: 190, column: 3, scope: !442)
!472 = !DILocation(line: 190, column: 27, scope: !442)
!473 = !DILocation(line: 191, column: 3, scope: !442)
!474 = !DILocation(line: 192, column: 10, scope: !442)
!475 = !DILocation(line: 193, column: 11, scope: !442)
!476 = !DILocation(line: 194, column: 15, scope: !442)
!477 = !DILocation(line: 194, column: 48, scope: !442)
!478 = !DILocation(line: 194, column: 13, scope: !442)
!479 = !DILocation(line: 195, column: 3, scope: !442)
!480 = !DILocation(line: 196, column: 3, scope: !442)
!481 = !DILocation(line: 197, column: 8, scope: !442)
!482 = !DILocation(line: 197, column: 7, scope: !442)
!483 = !DILocation(line: 198, column: 9, scope: !442)
!484 = !DILocation(line: 199, column: 13, scope: !442)
!485 = !DILocation(line: 199, column: 25, scope: !442)
!486 = !DILocation(line: 199, column: 23, scope: !442)
!487 = !DILocation(line: 199, column: 3, scope: !442)
!488 = !DILocation(line: 199, column: 11, scope: !442)
!489 = !DILocation(line: 200, column: 1, scope: !442)
!490 = distinct !DISubprogram(name: "early_total", scope: !1, file: !1, line: 209, type: !13, scopeLine: 209, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!491 = !DILocation(line: 210, column: 13, scope: !492, inlinedAt: !493)
!492 = distinct !DISubprogram(name: "early_total", scope: !1, file: !1, line: 209, type: !13, scopeLine: 209, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!493 = distinct !DILocation(line: 209, column: 69, scope: !490)
!494 = !DILocation(line: 210, column: 16, scope: !492, inlinedAt: !493)
!495 = !DILocation(line: 210, column: 8, scope: !492, inlinedAt: !493)
!496 = !DILocation(line: 210, column: 3, scope: !492, inlinedAt: !493)
!497 = !DILocation(line: 211, column: 7, scope: !492, inlinedAt: !493)
!498 = !DILocation(line: 211, column: 13, scope: !492, inlinedAt: !493)
!499 = !DILocation(line: 211, column: 18, scope: !492, inlinedAt: !493)
!500 = !DILocation(line: 211, column: 37, scope: !492, inlinedAt: !493)
!501 = !DILocation(line: 211, column: 35, scope: !492, inlinedAt: !493)
!502 = !DILocation(line: 211, column: 30, scope: !492, inlinedAt: !493)
!503 = !DILocation(line: 212, column: 1, scope: !490)
!504 = !DILocation(line: 210, column: 13, scope: !492)
!505 = !DILocation(line: 210, column: 16, scope: !492)
!506 = !DILocation(line: 210, column: 8, scope: !492)
!507 = !DILocation(line: 210, column: 3, scope: !492)
!508 = !DILocation(line: 211, column: 7, scope: !492)
!509 = !DILocation(line: 211, column: 13, scope: !492)
!510 = !DILocation(line: 211, column: 18, scope: !492)
!511 = !DILocation(line: 211, column: 37, scope: !492)
!512 = !DILocation(line: 211, column: 35, scope: !492)
!513 = !DILocation(line: 211, column: 30, scope: !492)
!514 = !DILocation(line: 212, column: 1, scope: !492)
