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
; LAUNCH: --sanitize --kernel multiply_by_call --global 256 --local 128 i32[1]:1 i32:0
; FAILS: a race
; FAILS: global-races.cl:114
; LAUNCH: --sanitize --kernel multiply_by_call --global 256 --local 128 i32[1]:1 i32:1
; EXPECT: 0=81
; LAUNCH: --sanitize --kernel relay --global 256 --local 64 i32[5] i32[1] i32:0
; FAILS: a race
; FAILS: global-races.cl:130
; LAUNCH: --sanitize --kernel relay --global 256 --local 64 i32[5] i32[1] i32:1
; EXPECT: 0=1,2,3,4,10
; LAUNCH: --sanitize --kernel grid_barrier --cooperative --global 384 --local 128 i32[384] i32[384] i32[1] i32:0
; FAILS: a race
; LAUNCH: --sanitize --kernel grid_barrier --cooperative --global 384 --local 128 i32[384] i32[384] i32[1] i32:3
; EXPECT: 0=383,382
; LAUNCH: --sanitize --kernel all_find --global 192 --local 64 i32[192] i32[1] i32:2
; FAILS: a race
; FAILS: global-races.cl:163
; FAILS: global-races.cl:165
; LAUNCH: --sanitize --kernel all_find --global 192 --local 64 i32[192] i32[1] i32:3
; EXPECT: 0=1,1
; LAUNCH: --sanitize --kernel volatile_sum --global 128 --local 64 i32[2] i32:3 i32:0
; FAILS: a race
; FAILS: global-races.cl:177
; LAUNCH: --sanitize --kernel volatile_sum --global 128 --local 64 i32[2] i32:3 i32:1
; EXPECT: 0=3,3
; LAUNCH: --sanitize --kernel volatile_flag --global 192 --local 64 i32[3] i32[3] i32[1]
; EXPECT: 0=1,2,3
; LAUNCH: --sanitize --kernel group_scope --global 128 --local 64 i32[2] i32:0
; FAILS: these atomics of two groups need agent scope
; FAILS: global-races.cl:202
; LAUNCH: --sanitize --kernel group_scope --global 128 --local 64 i32[2] i32:1
; EXPECT: 0=64,64
; LAUNCH: --sanitize --kernel barrier_alone --global 256 --local 128 i32[128] i32[256] i32[1]
; FAILS: with no release before them
; FAILS: global-races.cl:212
; FAILS: global-races.cl:218
; LAUNCH: --sanitize --kernel barrier_and_fence --global 256 --local 128 i32[128] i32[256] i32[1]
; EXPECT: 0=0,2
; LAUNCH: --sanitize --kernel early_total --global 128 --local 64 i32[4] i32[1] i32:3
; FAILS: a race on offset 12 of argument 0
; FAILS: global-races.cl:246
; FAILS: global-races.cl:247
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

define hidden i32 @swap_if(ptr addrspace(1) noundef captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #9 !dbg !234 {
  %4 = cmpxchg ptr addrspace(1) %0, i32 %1, i32 %2 syncscope("agent") monotonic monotonic, align 4, !dbg !235
  %5 = extractvalue { i32, i1 } %4, 0
  ret i32 %5, !dbg !236
}

define protected amdgpu_kernel void @multiply_by_call(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #7 !dbg !237 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !238
  %4 = icmp ne i32 %3, 65, !dbg !241
  %5 = icmp ne i32 %1, 0
  %6 = or i1 %4, %5, !dbg !242
  br i1 %6, label %8, label %7, !dbg !242

7:                                                ; preds = %2
  store i32 1, ptr addrspace(1) %0, align 4, !dbg !243, !tbaa !8
  br label %8, !dbg !244

8:                                                ; preds = %7, %2
  %9 = and i32 %3, 63, !dbg !245
  %10 = icmp eq i32 %9, 0, !dbg !246
  br i1 %10, label %11, label %18, !dbg !246

11:                                               ; preds = %8
  %12 = load i32, ptr addrspace(1) %0, align 4, !dbg !247, !tbaa !8
  br label %13, !dbg !248

13:                                               ; preds = %13, %11
  %14 = phi i32 [ %12, %11 ], [ %16, %13 ], !dbg !249
  %15 = mul nsw i32 %14, 3, !dbg !250
  %16 = tail call i32 @swap_if(ptr addrspace(1) noundef align 4 %0, i32 noundef %14, i32 noundef %15) #19, !dbg !251
  %17 = icmp eq i32 %16, %14, !dbg !252
  br i1 %17, label %18, label %13, !dbg !253, !llvm.loop !254

18:                                               ; preds = %13, %8
  ret void, !dbg !256
}

define protected void @__clang_ocl_kern_imp_multiply_by_call(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #8 !dbg !239 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !257
  %4 = icmp ne i32 %3, 65, !dbg !258
  %5 = icmp ne i32 %1, 0
  %6 = or i1 %4, %5, !dbg !259
  br i1 %6, label %8, label %7, !dbg !259

7:                                                ; preds = %2
  store i32 1, ptr addrspace(1) %0, align 4, !dbg !260, !tbaa !8
  br label %8, !dbg !261

8:                                                ; preds = %7, %2
  %9 = and i32 %3, 63, !dbg !262
  %10 = icmp eq i32 %9, 0, !dbg !263
  br i1 %10, label %11, label %18, !dbg !263

11:                                               ; preds = %8
  %12 = load i32, ptr addrspace(1) %0, align 4, !dbg !264, !tbaa !8
  br label %13, !dbg !265

13:                                               ; preds = %13, %11
  %14 = phi i32 [ %12, %11 ], [ %16, %13 ], !dbg !266
  %15 = mul nsw i32 %14, 3, !dbg !267
  %16 = tail call i32 @swap_if(ptr addrspace(1) noundef %0, i32 noundef %14, i32 noundef %15) #19, !dbg !268
  %17 = icmp eq i32 %16, %14, !dbg !269
  br i1 %17, label %18, label %13, !dbg !270, !llvm.loop !271

18:                                               ; preds = %13, %8
  ret void, !dbg !273
}

define protected amdgpu_kernel void @relay(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !dbg !274 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !275
  %5 = icmp eq i32 %4, 0, !dbg !278
  br i1 %5, label %6, label %36, !dbg !278

6:                                                ; preds = %3
  %7 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !279
  %8 = icmp ne i32 %7, 1, !dbg !280
  %9 = icmp ne i32 %2, 0
  %10 = or i1 %8, %9, !dbg !281
  br i1 %10, label %13, label %11, !dbg !281

11:                                               ; preds = %6
  %12 = atomicrmw add ptr addrspace(1) %1, i32 1 syncscope("agent") release, align 4, !dbg !282, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  br label %13, !dbg !282

13:                                               ; preds = %11, %6
  %14 = add i32 %7, 1, !dbg !283
  %15 = zext i32 %7 to i64, !dbg !284
  %16 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %15, !dbg !284
  store i32 %14, ptr addrspace(1) %16, align 4, !dbg !285, !tbaa !8
  %17 = icmp eq i32 %7, 1, !dbg !286
  br i1 %17, label %18, label %21, !dbg !286

18:                                               ; preds = %13
  br i1 %9, label %19, label %36, !dbg !287

19:                                               ; preds = %18
  %20 = atomicrmw add ptr addrspace(1) %1, i32 1 syncscope("agent") release, align 4, !dbg !288, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  br label %36, !dbg !288

21:                                               ; preds = %13
  %22 = atomicrmw add ptr addrspace(1) %1, i32 1 syncscope("agent") acq_rel, align 4, !dbg !289, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %23 = icmp eq i32 %22, 3, !dbg !290
  br i1 %23, label %24, label %36, !dbg !290

24:                                               ; preds = %21
  %25 = load <2 x i32>, ptr addrspace(1) %0, align 4, !dbg !291, !tbaa !8
  %26 = extractelement <2 x i32> %25, i64 0, !dbg !292
  %27 = extractelement <2 x i32> %25, i64 1, !dbg !292
  %28 = add nsw i32 %27, %26, !dbg !292
  %29 = getelementptr inbounds nuw i8, ptr addrspace(1) %0, i64 8, !dbg !293
  %30 = load i32, ptr addrspace(1) %29, align 4, !dbg !293, !tbaa !8
  %31 = add nsw i32 %28, %30, !dbg !294
  %32 = getelementptr inbounds nuw i8, ptr addrspace(1) %0, i64 12, !dbg !295
  %33 = load i32, ptr addrspace(1) %32, align 4, !dbg !295, !tbaa !8
  %34 = add nsw i32 %31, %33, !dbg !296
  %35 = getelementptr inbounds nuw i8, ptr addrspace(1) %0, i64 16, !dbg !297
  store i32 %34, ptr addrspace(1) %35, align 4, !dbg !298, !tbaa !8
  br label %36, !dbg !299

36:                                               ; preds = %3, %18, %19, %21, %24
  ret void, !dbg !300
}

define protected void @__clang_ocl_kern_imp_relay(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #10 !dbg !276 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !301
  %5 = icmp eq i32 %4, 0, !dbg !302
  br i1 %5, label %6, label %36, !dbg !302

6:                                                ; preds = %3
  %7 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !303
  %8 = icmp ne i32 %7, 1, !dbg !304
  %9 = icmp ne i32 %2, 0
  %10 = or i1 %8, %9, !dbg !305
  br i1 %10, label %13, label %11, !dbg !305

11:                                               ; preds = %6
  %12 = atomicrmw add ptr addrspace(1) %1, i32 1 syncscope("agent") release, align 4, !dbg !306, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  br label %13, !dbg !306

13:                                               ; preds = %11, %6
  %14 = add i32 %7, 1, !dbg !307
  %15 = zext i32 %7 to i64, !dbg !308
  %16 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %15, !dbg !308
  store i32 %14, ptr addrspace(1) %16, align 4, !dbg !309, !tbaa !8
  %17 = icmp eq i32 %7, 1, !dbg !310
  br i1 %17, label %18, label %21, !dbg !310

18:                                               ; preds = %13
  br i1 %9, label %19, label %36, !dbg !311

19:                                               ; preds = %18
  %20 = atomicrmw add ptr addrspace(1) %1, i32 1 syncscope("agent") release, align 4, !dbg !312, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  br label %36, !dbg !312

21:                                               ; preds = %13
  %22 = atomicrmw add ptr addrspace(1) %1, i32 1 syncscope("agent") acq_rel, align 4, !dbg !313, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %23 = icmp eq i32 %22, 3, !dbg !314
  br i1 %23, label %24, label %36, !dbg !314

24:                                               ; preds = %21
  %25 = load <2 x i32>, ptr addrspace(1) %0, align 4, !dbg !315, !tbaa !8
  %26 = extractelement <2 x i32> %25, i64 0, !dbg !316
  %27 = extractelement <2 x i32> %25, i64 1, !dbg !316
  %28 = add nsw i32 %27, %26, !dbg !316
  %29 = getelementptr inbounds nuw i8, ptr addrspace(1) %0, i64 8, !dbg !317
  %30 = load i32, ptr addrspace(1) %29, align 4, !dbg !317, !tbaa !8
  %31 = add nsw i32 %28, %30, !dbg !318
  %32 = getelementptr inbounds nuw i8, ptr addrspace(1) %0, i64 12, !dbg !319
  %33 = load i32, ptr addrspace(1) %32, align 4, !dbg !319, !tbaa !8
  %34 = add nsw i32 %31, %33, !dbg !320
  %35 = getelementptr inbounds nuw i8, ptr addrspace(1) %0, i64 16, !dbg !321
  store i32 %34, ptr addrspace(1) %35, align 4, !dbg !322, !tbaa !8
  br label %36, !dbg !323

36:                                               ; preds = %21, %24, %18, %19, %3
  ret void, !dbg !324
}

define protected amdgpu_kernel void @grid_barrier(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2, i32 noundef %3) local_unnamed_addr #11 !dbg !325 !kernel_arg_addr_space !138 !kernel_arg_access_qual !139 !kernel_arg_type !140 !kernel_arg_base_type !140 !kernel_arg_type_qual !141 {
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !326
  %6 = shl i32 %5, 7, !dbg !329
  %7 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !330
  %8 = add i32 %6, %7, !dbg !331
  %9 = sext i32 %8 to i64, !dbg !332
  %10 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %9, !dbg !332
  store i32 %8, ptr addrspace(1) %10, align 4, !dbg !333, !tbaa !8
  fence syncscope("workgroup") release, !dbg !334
  tail call void @llvm.amdgcn.s.barrier(), !dbg !334
  fence syncscope("workgroup") acquire, !dbg !334
  %11 = icmp eq i32 %7, 0, !dbg !335
  %12 = icmp ne i32 %3, 0
  %13 = and i1 %11, %12, !dbg !336
  br i1 %13, label %14, label %21, !dbg !336

14:                                               ; preds = %4
  %15 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") release, align 4, !dbg !337, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %16 = load atomic i32, ptr addrspace(1) %2 syncscope("agent") acquire, align 4, !dbg !338
  %17 = icmp slt i32 %16, %3, !dbg !339
  br i1 %17, label %18, label %21, !dbg !340

18:                                               ; preds = %14, %18
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !341
  %19 = load atomic i32, ptr addrspace(1) %2 syncscope("agent") acquire, align 4, !dbg !338
  %20 = icmp slt i32 %19, %3, !dbg !339
  br i1 %20, label %18, label %21, !dbg !340, !llvm.loop !342

21:                                               ; preds = %18, %14, %4
  fence syncscope("workgroup") release, !dbg !344
  tail call void @llvm.amdgcn.s.barrier(), !dbg !344
  fence syncscope("workgroup") acquire, !dbg !344
  %22 = sub nsw i32 383, %8, !dbg !345
  %23 = sext i32 %22 to i64, !dbg !346
  %24 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %23, !dbg !346
  %25 = load i32, ptr addrspace(1) %24, align 4, !dbg !346, !tbaa !8
  %26 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %9, !dbg !347
  store i32 %25, ptr addrspace(1) %26, align 4, !dbg !348, !tbaa !8
  ret void, !dbg !349
}

define protected void @__clang_ocl_kern_imp_grid_barrier(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2, i32 noundef %3) local_unnamed_addr #12 !dbg !327 !kernel_arg_addr_space !138 !kernel_arg_access_qual !139 !kernel_arg_type !140 !kernel_arg_base_type !140 !kernel_arg_type_qual !141 {
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !350
  %6 = shl i32 %5, 7, !dbg !351
  %7 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !352
  %8 = add i32 %6, %7, !dbg !353
  %9 = sext i32 %8 to i64, !dbg !354
  %10 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %9, !dbg !354
  store i32 %8, ptr addrspace(1) %10, align 4, !dbg !355, !tbaa !8
  fence syncscope("workgroup") release, !dbg !356
  tail call void @llvm.amdgcn.s.barrier(), !dbg !356
  fence syncscope("workgroup") acquire, !dbg !356
  %11 = icmp eq i32 %7, 0, !dbg !357
  %12 = icmp ne i32 %3, 0
  %13 = and i1 %11, %12, !dbg !358
  br i1 %13, label %14, label %21, !dbg !358

14:                                               ; preds = %4
  %15 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") release, align 4, !dbg !359, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %16 = load atomic i32, ptr addrspace(1) %2 syncscope("agent") acquire, align 4, !dbg !360
  %17 = icmp slt i32 %16, %3, !dbg !361
  br i1 %17, label %18, label %21, !dbg !362

18:                                               ; preds = %14, %18
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !363
  %19 = load atomic i32, ptr addrspace(1) %2 syncscope("agent") acquire, align 4, !dbg !360
  %20 = icmp slt i32 %19, %3, !dbg !361
  br i1 %20, label %18, label %21, !dbg !362, !llvm.loop !364

21:                                               ; preds = %18, %14, %4
  fence syncscope("workgroup") release, !dbg !366
  tail call void @llvm.amdgcn.s.barrier(), !dbg !366
  fence syncscope("workgroup") acquire, !dbg !366
  %22 = sub nsw i32 383, %8, !dbg !367
  %23 = sext i32 %22 to i64, !dbg !368
  %24 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %23, !dbg !368
  %25 = load i32, ptr addrspace(1) %24, align 4, !dbg !368, !tbaa !8
  %26 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %9, !dbg !369
  store i32 %25, ptr addrspace(1) %26, align 4, !dbg !370, !tbaa !8
  ret void, !dbg !371
}

define protected amdgpu_kernel void @all_find(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #2 !dbg !372 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !373
  %5 = icmp ult i32 %4, %2, !dbg !376
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %7 = icmp eq i32 %6, 0
  %8 = and i1 %7, %5, !dbg !377
  br i1 %8, label %9, label %10, !dbg !377

9:                                                ; preds = %3
  store i32 1, ptr addrspace(1) %1, align 4, !dbg !378, !tbaa !8
  br label %10, !dbg !379

10:                                               ; preds = %3, %9
  fence syncscope("workgroup") release, !dbg !380
  tail call void @llvm.amdgcn.s.barrier(), !dbg !380
  fence syncscope("workgroup") acquire, !dbg !380
  %11 = load i32, ptr addrspace(1) %1, align 4, !dbg !381, !tbaa !8
  %12 = shl i32 %4, 6, !dbg !382
  %13 = add i32 %12, %6, !dbg !383
  %14 = zext i32 %13 to i64, !dbg !384
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %14, !dbg !384
  store i32 %11, ptr addrspace(1) %15, align 4, !dbg !385, !tbaa !8
  ret void, !dbg !386
}

define protected void @__clang_ocl_kern_imp_all_find(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #3 !dbg !374 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !387
  %5 = icmp ult i32 %4, %2, !dbg !388
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %7 = icmp eq i32 %6, 0
  %8 = and i1 %7, %5, !dbg !389
  br i1 %8, label %9, label %10, !dbg !389

9:                                                ; preds = %3
  store i32 1, ptr addrspace(1) %1, align 4, !dbg !390, !tbaa !8
  br label %10, !dbg !391

10:                                               ; preds = %9, %3
  fence syncscope("workgroup") release, !dbg !392
  tail call void @llvm.amdgcn.s.barrier(), !dbg !392
  fence syncscope("workgroup") acquire, !dbg !392
  %11 = load i32, ptr addrspace(1) %1, align 4, !dbg !393, !tbaa !8
  %12 = shl i32 %4, 6, !dbg !394
  %13 = add i32 %12, %6, !dbg !395
  %14 = zext i32 %13 to i64, !dbg !396
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %14, !dbg !396
  store i32 %11, ptr addrspace(1) %15, align 4, !dbg !397, !tbaa !8
  ret void, !dbg !398
}

define protected amdgpu_kernel void @volatile_sum(ptr addrspace(1) noundef align 4 %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #13 !dbg !399 !kernel_arg_addr_space !400 !kernel_arg_access_qual !35 !kernel_arg_type !401 !kernel_arg_base_type !401 !kernel_arg_type_qual !402 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !403
  %5 = icmp eq i32 %4, 0, !dbg !406
  %6 = icmp sgt i32 %1, 0
  %7 = and i1 %5, %6, !dbg !406
  br i1 %7, label %8, label %19, !dbg !406

8:                                                ; preds = %3
  %9 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %10 = mul i32 %2, %9
  %11 = zext i32 %10 to i64
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11
  br label %13, !dbg !407

13:                                               ; preds = %8, %13
  %14 = phi i32 [ 0, %8 ], [ %17, %13 ]
  %15 = load volatile i32, ptr addrspace(1) %12, align 4, !dbg !408, !tbaa !8
  %16 = add nsw i32 %15, 1, !dbg !408
  store volatile i32 %16, ptr addrspace(1) %12, align 4, !dbg !408, !tbaa !8
  %17 = add nuw nsw i32 %14, 1, !dbg !409
  %18 = icmp eq i32 %17, %1, !dbg !410
  br i1 %18, label %19, label %13, !dbg !407, !llvm.loop !411

19:                                               ; preds = %13, %3
  ret void, !dbg !413
}

define protected void @__clang_ocl_kern_imp_volatile_sum(ptr addrspace(1) noundef align 4 %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #14 !dbg !404 !kernel_arg_addr_space !400 !kernel_arg_access_qual !35 !kernel_arg_type !401 !kernel_arg_base_type !401 !kernel_arg_type_qual !402 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !414
  %5 = icmp eq i32 %4, 0, !dbg !415
  %6 = icmp sgt i32 %1, 0
  %7 = and i1 %5, %6, !dbg !415
  br i1 %7, label %8, label %19, !dbg !415

8:                                                ; preds = %3
  %9 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %10 = mul i32 %2, %9
  %11 = zext i32 %10 to i64
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11
  br label %13, !dbg !416

13:                                               ; preds = %8, %13
  %14 = phi i32 [ 0, %8 ], [ %17, %13 ]
  %15 = load volatile i32, ptr addrspace(1) %12, align 4, !dbg !417, !tbaa !8
  %16 = add nsw i32 %15, 1, !dbg !417
  store volatile i32 %16, ptr addrspace(1) %12, align 4, !dbg !417, !tbaa !8
  %17 = add nuw nsw i32 %14, 1, !dbg !418
  %18 = icmp eq i32 %17, %1, !dbg !419
  br i1 %18, label %19, label %13, !dbg !416, !llvm.loop !420

19:                                               ; preds = %13, %3
  ret void, !dbg !422
}

define protected amdgpu_kernel void @volatile_flag(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(1) noundef align 4 captures(none) %2) local_unnamed_addr #4 !dbg !423 !kernel_arg_addr_space !424 !kernel_arg_access_qual !35 !kernel_arg_type !425 !kernel_arg_base_type !425 !kernel_arg_type_qual !426 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !427
  %5 = icmp eq i32 %4, 0, !dbg !430
  br i1 %5, label %6, label %28, !dbg !430

6:                                                ; preds = %3
  %7 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !431
  %8 = icmp eq i32 %7, 0, !dbg !432
  br i1 %8, label %23, label %9, !dbg !432

9:                                                ; preds = %6
  %10 = add i32 %7, -1
  %11 = zext i32 %10 to i64
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %11
  %13 = load volatile i32, ptr addrspace(1) %12, align 4, !dbg !433, !tbaa !8
  %14 = icmp eq i32 %13, 0, !dbg !434
  br i1 %14, label %15, label %19, !dbg !435

15:                                               ; preds = %9, %15
  %16 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !436, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %17 = load volatile i32, ptr addrspace(1) %12, align 4, !dbg !433, !tbaa !8
  %18 = icmp eq i32 %17, 0, !dbg !434
  br i1 %18, label %15, label %19, !dbg !435, !llvm.loop !437

19:                                               ; preds = %15, %9
  fence syncscope("agent") seq_cst, !dbg !438
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !439
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !439, !tbaa !8
  %22 = add nsw i32 %21, 1, !dbg !440
  br label %23, !dbg !441

23:                                               ; preds = %19, %6
  %24 = phi i32 [ %22, %19 ], [ 1, %6 ], !dbg !442
  %25 = zext i32 %7 to i64, !dbg !443
  %26 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %25, !dbg !443
  store i32 %24, ptr addrspace(1) %26, align 4, !dbg !444, !tbaa !8
  fence syncscope("agent") seq_cst, !dbg !445
  %27 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %25, !dbg !446
  store volatile i32 1, ptr addrspace(1) %27, align 4, !dbg !447, !tbaa !8
  br label %28, !dbg !448

28:                                               ; preds = %3, %23
  ret void, !dbg !449
}

define protected void @__clang_ocl_kern_imp_volatile_flag(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(1) noundef align 4 captures(none) %2) local_unnamed_addr #5 !dbg !428 !kernel_arg_addr_space !424 !kernel_arg_access_qual !35 !kernel_arg_type !425 !kernel_arg_base_type !425 !kernel_arg_type_qual !426 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !450
  %5 = icmp eq i32 %4, 0, !dbg !451
  br i1 %5, label %6, label %28, !dbg !451

6:                                                ; preds = %3
  %7 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !452
  %8 = icmp eq i32 %7, 0, !dbg !453
  br i1 %8, label %23, label %9, !dbg !453

9:                                                ; preds = %6
  %10 = add i32 %7, -1
  %11 = zext i32 %10 to i64
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %11
  %13 = load volatile i32, ptr addrspace(1) %12, align 4, !dbg !454, !tbaa !8
  %14 = icmp eq i32 %13, 0, !dbg !455
  br i1 %14, label %15, label %19, !dbg !456

15:                                               ; preds = %9, %15
  %16 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !457, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %17 = load volatile i32, ptr addrspace(1) %12, align 4, !dbg !454, !tbaa !8
  %18 = icmp eq i32 %17, 0, !dbg !455
  br i1 %18, label %15, label %19, !dbg !456, !llvm.loop !458

19:                                               ; preds = %15, %9
  fence syncscope("agent") seq_cst, !dbg !459
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !460
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !460, !tbaa !8
  %22 = add nsw i32 %21, 1, !dbg !461
  br label %23, !dbg !462

23:                                               ; preds = %19, %6
  %24 = phi i32 [ %22, %19 ], [ 1, %6 ], !dbg !463
  %25 = zext i32 %7 to i64, !dbg !464
  %26 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %25, !dbg !464
  store i32 %24, ptr addrspace(1) %26, align 4, !dbg !465, !tbaa !8
  fence syncscope("agent") seq_cst, !dbg !466
  %27 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %25, !dbg !467
  store volatile i32 1, ptr addrspace(1) %27, align 4, !dbg !468, !tbaa !8
  br label %28, !dbg !469

28:                                               ; preds = %3, %23
  ret void, !dbg !469
}

define protected amdgpu_kernel void @group_scope(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !470 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !471
  %4 = mul i32 %1, %3, !dbg !474
  %5 = zext i32 %4 to i64, !dbg !475
  %6 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %5, !dbg !475
  %7 = atomicrmw add ptr addrspace(1) %6, i32 1 syncscope("workgroup") monotonic, align 4, !dbg !476, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  ret void, !dbg !477
}

define protected void @__clang_ocl_kern_imp_group_scope(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #15 !dbg !472 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !478
  %4 = mul i32 %1, %3, !dbg !479
  %5 = zext i32 %4 to i64, !dbg !480
  %6 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %5, !dbg !480
  %7 = atomicrmw add ptr addrspace(1) %6, i32 1 syncscope("workgroup") monotonic, align 4, !dbg !481, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  ret void, !dbg !482
}

define protected amdgpu_kernel void @barrier_alone(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2) local_unnamed_addr #2 !dbg !483 !kernel_arg_addr_space !424 !kernel_arg_access_qual !35 !kernel_arg_type !425 !kernel_arg_base_type !425 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !484
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !487
  %6 = shl i32 %5, 7, !dbg !488
  %7 = add i32 %6, %4, !dbg !489
  %8 = zext i32 %7 to i64, !dbg !490
  %9 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %8, !dbg !490
  store i32 %4, ptr addrspace(1) %9, align 4, !dbg !491, !tbaa !8
  fence syncscope("workgroup") release, !dbg !492
  tail call void @llvm.amdgcn.s.barrier(), !dbg !492
  fence syncscope("workgroup") acquire, !dbg !492
  %10 = icmp eq i32 %4, 0, !dbg !493
  br i1 %10, label %11, label %15, !dbg !493

11:                                               ; preds = %3
  %12 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !494, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %13 = icmp eq i32 %12, 1, !dbg !495
  %14 = zext i1 %13 to i8, !dbg !496
  store i8 %14, ptr addrspace(3) @barrier_alone.is_last, align 1, !dbg !496, !tbaa !154
  br label %15, !dbg !497

15:                                               ; preds = %11, %3
  fence syncscope("workgroup") release, !dbg !498
  tail call void @llvm.amdgcn.s.barrier(), !dbg !498
  fence syncscope("workgroup") acquire, !dbg !498
  %16 = load i8, ptr addrspace(3) @barrier_alone.is_last, align 1, !dbg !499, !tbaa !154, !range !159, !noundef !14
  %17 = trunc nuw i8 %16 to i1, !dbg !499
  br i1 %17, label %18, label %26, !dbg !500

18:                                               ; preds = %15
  fence syncscope("agent") seq_cst, !dbg !501
  %19 = zext nneg i32 %4 to i64, !dbg !502
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %19, !dbg !502
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !502, !tbaa !8
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %20, i64 512, !dbg !503
  %23 = load i32, ptr addrspace(1) %22, align 4, !dbg !503, !tbaa !8
  %24 = add nsw i32 %23, %21, !dbg !504
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !505
  store i32 %24, ptr addrspace(1) %25, align 4, !dbg !506, !tbaa !8
  br label %26, !dbg !507

26:                                               ; preds = %15, %18
  ret void, !dbg !508
}

define protected void @__clang_ocl_kern_imp_barrier_alone(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2) local_unnamed_addr #6 !dbg !485 !kernel_arg_addr_space !424 !kernel_arg_access_qual !35 !kernel_arg_type !425 !kernel_arg_base_type !425 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !509
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !510
  %6 = shl i32 %5, 7, !dbg !511
  %7 = add i32 %6, %4, !dbg !512
  %8 = zext i32 %7 to i64, !dbg !513
  %9 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %8, !dbg !513
  store i32 %4, ptr addrspace(1) %9, align 4, !dbg !514, !tbaa !8
  fence syncscope("workgroup") release, !dbg !515
  tail call void @llvm.amdgcn.s.barrier(), !dbg !515
  fence syncscope("workgroup") acquire, !dbg !515
  %10 = icmp eq i32 %4, 0, !dbg !516
  br i1 %10, label %11, label %15, !dbg !516

11:                                               ; preds = %3
  %12 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !517, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %13 = icmp eq i32 %12, 1, !dbg !518
  %14 = zext i1 %13 to i8, !dbg !519
  store i8 %14, ptr addrspace(3) @barrier_alone.is_last, align 1, !dbg !519, !tbaa !154
  br label %15, !dbg !520

15:                                               ; preds = %11, %3
  fence syncscope("workgroup") release, !dbg !521
  tail call void @llvm.amdgcn.s.barrier(), !dbg !521
  fence syncscope("workgroup") acquire, !dbg !521
  %16 = load i8, ptr addrspace(3) @barrier_alone.is_last, align 1, !dbg !522, !tbaa !154, !range !159, !noundef !14
  %17 = trunc nuw i8 %16 to i1, !dbg !522
  br i1 %17, label %18, label %26, !dbg !523

18:                                               ; preds = %15
  fence syncscope("agent") seq_cst, !dbg !524
  %19 = zext nneg i32 %4 to i64, !dbg !525
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %19, !dbg !525
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !525, !tbaa !8
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %20, i64 512, !dbg !526
  %23 = load i32, ptr addrspace(1) %22, align 4, !dbg !526, !tbaa !8
  %24 = add nsw i32 %23, %21, !dbg !527
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !528
  store i32 %24, ptr addrspace(1) %25, align 4, !dbg !529, !tbaa !8
  br label %26, !dbg !530

26:                                               ; preds = %15, %18
  ret void, !dbg !530
}

define protected amdgpu_kernel void @barrier_and_fence(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2) local_unnamed_addr #2 !dbg !531 !kernel_arg_addr_space !424 !kernel_arg_access_qual !35 !kernel_arg_type !425 !kernel_arg_base_type !425 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !532
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !535
  %6 = shl i32 %5, 7, !dbg !536
  %7 = add i32 %6, %4, !dbg !537
  %8 = zext i32 %7 to i64, !dbg !538
  %9 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %8, !dbg !538
  store i32 %4, ptr addrspace(1) %9, align 4, !dbg !539, !tbaa !8
  fence syncscope("workgroup") release, !dbg !540
  tail call void @llvm.amdgcn.s.barrier(), !dbg !540
  fence syncscope("workgroup") acquire, !dbg !540
  %10 = icmp eq i32 %4, 0, !dbg !541
  br i1 %10, label %11, label %15, !dbg !541

11:                                               ; preds = %3
  fence syncscope("agent") release, !dbg !542
  %12 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !543, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %13 = icmp eq i32 %12, 1, !dbg !544
  %14 = zext i1 %13 to i8, !dbg !545
  store i8 %14, ptr addrspace(3) @barrier_and_fence.is_last, align 1, !dbg !545, !tbaa !154
  br label %15, !dbg !546

15:                                               ; preds = %11, %3
  fence syncscope("workgroup") release, !dbg !547
  tail call void @llvm.amdgcn.s.barrier(), !dbg !547
  fence syncscope("workgroup") acquire, !dbg !547
  %16 = load i8, ptr addrspace(3) @barrier_and_fence.is_last, align 1, !dbg !548, !tbaa !154, !range !159, !noundef !14
  %17 = trunc nuw i8 %16 to i1, !dbg !548
  br i1 %17, label %18, label %26, !dbg !549

18:                                               ; preds = %15
  fence syncscope("agent") seq_cst, !dbg !550
  %19 = zext nneg i32 %4 to i64, !dbg !551
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %19, !dbg !551
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !551, !tbaa !8
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %20, i64 512, !dbg !552
  %23 = load i32, ptr addrspace(1) %22, align 4, !dbg !552, !tbaa !8
  %24 = add nsw i32 %23, %21, !dbg !553
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !554
  store i32 %24, ptr addrspace(1) %25, align 4, !dbg !555, !tbaa !8
  br label %26, !dbg !556

26:                                               ; preds = %15, %18
  ret void, !dbg !557
}

define protected void @__clang_ocl_kern_imp_barrier_and_fence(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 captures(none) %2) local_unnamed_addr #6 !dbg !533 !kernel_arg_addr_space !424 !kernel_arg_access_qual !35 !kernel_arg_type !425 !kernel_arg_base_type !425 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !558
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !559
  %6 = shl i32 %5, 7, !dbg !560
  %7 = add i32 %6, %4, !dbg !561
  %8 = zext i32 %7 to i64, !dbg !562
  %9 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %8, !dbg !562
  store i32 %4, ptr addrspace(1) %9, align 4, !dbg !563, !tbaa !8
  fence syncscope("workgroup") release, !dbg !564
  tail call void @llvm.amdgcn.s.barrier(), !dbg !564
  fence syncscope("workgroup") acquire, !dbg !564
  %10 = icmp eq i32 %4, 0, !dbg !565
  br i1 %10, label %11, label %15, !dbg !565

11:                                               ; preds = %3
  fence syncscope("agent") release, !dbg !566
  %12 = atomicrmw add ptr addrspace(1) %2, i32 1 syncscope("agent") monotonic, align 4, !dbg !567, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %13 = icmp eq i32 %12, 1, !dbg !568
  %14 = zext i1 %13 to i8, !dbg !569
  store i8 %14, ptr addrspace(3) @barrier_and_fence.is_last, align 1, !dbg !569, !tbaa !154
  br label %15, !dbg !570

15:                                               ; preds = %11, %3
  fence syncscope("workgroup") release, !dbg !571
  tail call void @llvm.amdgcn.s.barrier(), !dbg !571
  fence syncscope("workgroup") acquire, !dbg !571
  %16 = load i8, ptr addrspace(3) @barrier_and_fence.is_last, align 1, !dbg !572, !tbaa !154, !range !159, !noundef !14
  %17 = trunc nuw i8 %16 to i1, !dbg !572
  br i1 %17, label %18, label %26, !dbg !573

18:                                               ; preds = %15
  fence syncscope("agent") seq_cst, !dbg !574
  %19 = zext nneg i32 %4 to i64, !dbg !575
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %19, !dbg !575
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !575, !tbaa !8
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %20, i64 512, !dbg !576
  %23 = load i32, ptr addrspace(1) %22, align 4, !dbg !576, !tbaa !8
  %24 = add nsw i32 %23, %21, !dbg !577
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !578
  store i32 %24, ptr addrspace(1) %25, align 4, !dbg !579, !tbaa !8
  br label %26, !dbg !580

26:                                               ; preds = %15, %18
  ret void, !dbg !580
}

define protected amdgpu_kernel void @early_total(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef writeonly align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !dbg !581 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !582
  %5 = and i32 %4, 3, !dbg !585
  %6 = zext nneg i32 %5 to i64, !dbg !586
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6, !dbg !586
  %8 = atomicrmw add ptr addrspace(1) %7, i32 1 syncscope("agent") monotonic, align 4, !dbg !587, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %9 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !588
  %10 = icmp eq i32 %9, 1, !dbg !589
  %11 = icmp eq i32 %4, 0
  %12 = and i1 %10, %11, !dbg !590
  br i1 %12, label %13, label %17, !dbg !590

13:                                               ; preds = %3
  %14 = sext i32 %2 to i64
  %15 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %14
  %16 = load i32, ptr addrspace(1) %15, align 4, !dbg !591, !tbaa !8
  store i32 %16, ptr addrspace(1) %1, align 4, !dbg !592, !tbaa !8
  br label %17, !dbg !593

17:                                               ; preds = %3, %13
  ret void, !dbg !594
}

define protected void @__clang_ocl_kern_imp_early_total(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(1) noundef writeonly align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #10 !dbg !583 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !595
  %5 = and i32 %4, 3, !dbg !596
  %6 = zext nneg i32 %5 to i64, !dbg !597
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6, !dbg !597
  %8 = atomicrmw add ptr addrspace(1) %7, i32 1 syncscope("agent") monotonic, align 4, !dbg !598, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  %9 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !599
  %10 = icmp eq i32 %9, 1, !dbg !600
  %11 = icmp eq i32 %4, 0
  %12 = and i1 %10, %11, !dbg !601
  br i1 %12, label %13, label %17, !dbg !601

13:                                               ; preds = %3
  %14 = sext i32 %2 to i64
  %15 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %14
  %16 = load i32, ptr addrspace(1) %15, align 4, !dbg !602, !tbaa !8
  store i32 %16, ptr addrspace(1) %1, align 4, !dbg !603, !tbaa !8
  br label %17, !dbg !604

17:                                               ; preds = %13, %3
  ret void, !dbg !605
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #16

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #16

declare void @llvm.amdgcn.s.barrier() #17

declare void @llvm.amdgcn.s.sleep(i32 immarg) #18

attributes #0 = { mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #3 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #4 = { nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #5 = { alwaysinline nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #6 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #7 = { nofree norecurse nounwind memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #8 = { alwaysinline nofree norecurse nounwind memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #9 = { mustprogress nofree noinline norecurse nounwind willreturn memory(argmem: readwrite) "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #10 = { alwaysinline mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #11 = { convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #12 = { alwaysinline convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #13 = { nofree norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #14 = { alwaysinline nofree norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #15 = { alwaysinline mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #16 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #17 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #18 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #19 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!opencl.ocl.version = !{!7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "global-races.cl", directory: ".", checksumkind: CSK_MD5, checksum: "6335330b937c1bba61b75b910b2bcfd0")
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
!234 = distinct !DISubprogram(name: "swap_if", scope: !1, file: !1, line: 102, type: !13, scopeLine: 102, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!235 = !DILocation(line: 103, column: 3, scope: !234)
!236 = !DILocation(line: 104, column: 3, scope: !234)
!237 = distinct !DISubprogram(name: "multiply_by_call", scope: !1, file: !1, line: 113, type: !13, scopeLine: 113, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!238 = !DILocation(line: 114, column: 7, scope: !239, inlinedAt: !240)
!239 = distinct !DISubprogram(name: "multiply_by_call", scope: !1, file: !1, line: 113, type: !13, scopeLine: 113, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!240 = distinct !DILocation(line: 113, column: 63, scope: !237)
!241 = !DILocation(line: 114, column: 10, scope: !239, inlinedAt: !240)
!242 = !DILocation(line: 114, column: 16, scope: !239, inlinedAt: !240)
!243 = !DILocation(line: 114, column: 37, scope: !239, inlinedAt: !240)
!244 = !DILocation(line: 114, column: 28, scope: !239, inlinedAt: !240)
!245 = !DILocation(line: 115, column: 10, scope: !239, inlinedAt: !240)
!246 = !DILocation(line: 115, column: 15, scope: !239, inlinedAt: !240)
!247 = !DILocation(line: 116, column: 13, scope: !239, inlinedAt: !240)
!248 = !DILocation(line: 117, column: 3, scope: !239, inlinedAt: !240)
!249 = !DILocation(line: 0, scope: !239, inlinedAt: !240)
!250 = !DILocation(line: 117, column: 44, scope: !239, inlinedAt: !240)
!251 = !DILocation(line: 117, column: 12, scope: !239, inlinedAt: !240)
!252 = !DILocation(line: 118, column: 14, scope: !239, inlinedAt: !240)
!253 = !DILocation(line: 117, column: 6, scope: !239, inlinedAt: !240)
!254 = distinct !{!254, !248, !255}
!255 = !DILocation(line: 118, column: 22, scope: !239, inlinedAt: !240)
!256 = !DILocation(line: 119, column: 1, scope: !237)
!257 = !DILocation(line: 114, column: 7, scope: !239)
!258 = !DILocation(line: 114, column: 10, scope: !239)
!259 = !DILocation(line: 114, column: 16, scope: !239)
!260 = !DILocation(line: 114, column: 37, scope: !239)
!261 = !DILocation(line: 114, column: 28, scope: !239)
!262 = !DILocation(line: 115, column: 10, scope: !239)
!263 = !DILocation(line: 115, column: 15, scope: !239)
!264 = !DILocation(line: 116, column: 13, scope: !239)
!265 = !DILocation(line: 117, column: 3, scope: !239)
!266 = !DILocation(line: 0, scope: !239)
!267 = !DILocation(line: 117, column: 44, scope: !239)
!268 = !DILocation(line: 117, column: 12, scope: !239)
!269 = !DILocation(line: 118, column: 14, scope: !239)
!270 = !DILocation(line: 117, column: 6, scope: !239)
!271 = distinct !{!271, !265, !272}
!272 = !DILocation(line: 118, column: 22, scope: !239)
!273 = !DILocation(line: 119, column: 1, scope: !239)
!274 = distinct !DISubprogram(name: "relay", scope: !1, file: !1, line: 127, type: !13, scopeLine: 127, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!275 = !DILocation(line: 128, column: 7, scope: !276, inlinedAt: !277)
!276 = distinct !DISubprogram(name: "relay", scope: !1, file: !1, line: 127, type: !13, scopeLine: 127, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!277 = distinct !DILocation(line: 127, column: 69, scope: !274)
!278 = !DILocation(line: 128, column: 10, scope: !276, inlinedAt: !277)
!279 = !DILocation(line: 129, column: 7, scope: !276, inlinedAt: !277)
!280 = !DILocation(line: 129, column: 13, scope: !276, inlinedAt: !277)
!281 = !DILocation(line: 129, column: 18, scope: !276, inlinedAt: !277)
!282 = !DILocation(line: 129, column: 30, scope: !276, inlinedAt: !277)
!283 = !DILocation(line: 130, column: 24, scope: !276, inlinedAt: !277)
!284 = !DILocation(line: 130, column: 3, scope: !276, inlinedAt: !277)
!285 = !DILocation(line: 130, column: 16, scope: !276, inlinedAt: !277)
!286 = !DILocation(line: 131, column: 13, scope: !276, inlinedAt: !277)
!287 = !DILocation(line: 132, column: 9, scope: !276, inlinedAt: !277)
!288 = !DILocation(line: 132, column: 17, scope: !276, inlinedAt: !277)
!289 = !DILocation(line: 133, column: 14, scope: !276, inlinedAt: !277)
!290 = !DILocation(line: 133, column: 54, scope: !276, inlinedAt: !277)
!291 = !DILocation(line: 134, column: 16, scope: !276, inlinedAt: !277)
!292 = !DILocation(line: 134, column: 25, scope: !276, inlinedAt: !277)
!293 = !DILocation(line: 134, column: 38, scope: !276, inlinedAt: !277)
!294 = !DILocation(line: 134, column: 36, scope: !276, inlinedAt: !277)
!295 = !DILocation(line: 134, column: 49, scope: !276, inlinedAt: !277)
!296 = !DILocation(line: 134, column: 47, scope: !276, inlinedAt: !277)
!297 = !DILocation(line: 134, column: 5, scope: !276, inlinedAt: !277)
!298 = !DILocation(line: 134, column: 14, scope: !276, inlinedAt: !277)
!299 = !DILocation(line: 135, column: 3, scope: !276, inlinedAt: !277)
!300 = !DILocation(line: 136, column: 1, scope: !274)
!301 = !DILocation(line: 128, column: 7, scope: !276)
!302 = !DILocation(line: 128, column: 10, scope: !276)
!303 = !DILocation(line: 129, column: 7, scope: !276)
!304 = !DILocation(line: 129, column: 13, scope: !276)
!305 = !DILocation(line: 129, column: 18, scope: !276)
!306 = !DILocation(line: 129, column: 30, scope: !276)
!307 = !DILocation(line: 130, column: 24, scope: !276)
!308 = !DILocation(line: 130, column: 3, scope: !276)
!309 = !DILocation(line: 130, column: 16, scope: !276)
!310 = !DILocation(line: 131, column: 13, scope: !276)
!311 = !DILocation(line: 132, column: 9, scope: !276)
!312 = !DILocation(line: 132, column: 17, scope: !276)
!313 = !DILocation(line: 133, column: 14, scope: !276)
!314 = !DILocation(line: 133, column: 54, scope: !276)
!315 = !DILocation(line: 134, column: 16, scope: !276)
!316 = !DILocation(line: 134, column: 25, scope: !276)
!317 = !DILocation(line: 134, column: 38, scope: !276)
!318 = !DILocation(line: 134, column: 36, scope: !276)
!319 = !DILocation(line: 134, column: 49, scope: !276)
!320 = !DILocation(line: 134, column: 47, scope: !276)
!321 = !DILocation(line: 134, column: 5, scope: !276)
!322 = !DILocation(line: 134, column: 14, scope: !276)
!323 = !DILocation(line: 135, column: 3, scope: !276)
!324 = !DILocation(line: 136, column: 1, scope: !276)
!325 = distinct !DISubprogram(name: "grid_barrier", scope: !1, file: !1, line: 143, type: !13, scopeLine: 143, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!326 = !DILocation(line: 144, column: 18, scope: !327, inlinedAt: !328)
!327 = distinct !DISubprogram(name: "grid_barrier", scope: !1, file: !1, line: 143, type: !13, scopeLine: 143, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!328 = distinct !DILocation(line: 143, column: 94, scope: !325)
!329 = !DILocation(line: 144, column: 16, scope: !327, inlinedAt: !328)
!330 = !DILocation(line: 144, column: 26, scope: !327, inlinedAt: !328)
!331 = !DILocation(line: 144, column: 24, scope: !327, inlinedAt: !328)
!332 = !DILocation(line: 145, column: 3, scope: !327, inlinedAt: !328)
!333 = !DILocation(line: 145, column: 12, scope: !327, inlinedAt: !328)
!334 = !DILocation(line: 146, column: 3, scope: !327, inlinedAt: !328)
!335 = !DILocation(line: 147, column: 10, scope: !327, inlinedAt: !328)
!336 = !DILocation(line: 147, column: 15, scope: !327, inlinedAt: !328)
!337 = !DILocation(line: 148, column: 5, scope: !327, inlinedAt: !328)
!338 = !DILocation(line: 149, column: 12, scope: !327, inlinedAt: !328)
!339 = !DILocation(line: 149, column: 52, scope: !327, inlinedAt: !328)
!340 = !DILocation(line: 149, column: 5, scope: !327, inlinedAt: !328)
!341 = !DILocation(line: 149, column: 62, scope: !327, inlinedAt: !328)
!342 = distinct !{!342, !340, !343}
!343 = !DILocation(line: 149, column: 88, scope: !327, inlinedAt: !328)
!344 = !DILocation(line: 151, column: 3, scope: !327, inlinedAt: !328)
!345 = !DILocation(line: 152, column: 22, scope: !327, inlinedAt: !328)
!346 = !DILocation(line: 152, column: 13, scope: !327, inlinedAt: !328)
!347 = !DILocation(line: 152, column: 3, scope: !327, inlinedAt: !328)
!348 = !DILocation(line: 152, column: 11, scope: !327, inlinedAt: !328)
!349 = !DILocation(line: 153, column: 1, scope: !325)
!350 = !DILocation(line: 144, column: 18, scope: !327)
!351 = !DILocation(line: 144, column: 16, scope: !327)
!352 = !DILocation(line: 144, column: 26, scope: !327)
!353 = !DILocation(line: 144, column: 24, scope: !327)
!354 = !DILocation(line: 145, column: 3, scope: !327)
!355 = !DILocation(line: 145, column: 12, scope: !327)
!356 = !DILocation(line: 146, column: 3, scope: !327)
!357 = !DILocation(line: 147, column: 10, scope: !327)
!358 = !DILocation(line: 147, column: 15, scope: !327)
!359 = !DILocation(line: 148, column: 5, scope: !327)
!360 = !DILocation(line: 149, column: 12, scope: !327)
!361 = !DILocation(line: 149, column: 52, scope: !327)
!362 = !DILocation(line: 149, column: 5, scope: !327)
!363 = !DILocation(line: 149, column: 62, scope: !327)
!364 = distinct !{!364, !362, !365}
!365 = !DILocation(line: 149, column: 88, scope: !327)
!366 = !DILocation(line: 151, column: 3, scope: !327)
!367 = !DILocation(line: 152, column: 22, scope: !327)
!368 = !DILocation(line: 152, column: 13, scope: !327)
!369 = !DILocation(line: 152, column: 3, scope: !327)
!370 = !DILocation(line: 152, column: 11, scope: !327)
!371 = !DILocation(line: 153, column: 1, scope: !327)
!372 = distinct !DISubprogram(name: "all_find", scope: !1, file: !1, line: 162, type: !13, scopeLine: 162, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!373 = !DILocation(line: 163, column: 7, scope: !374, inlinedAt: !375)
!374 = distinct !DISubprogram(name: "all_find", scope: !1, file: !1, line: 162, type: !13, scopeLine: 162, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!375 = distinct !DILocation(line: 162, column: 71, scope: !372)
!376 = !DILocation(line: 163, column: 13, scope: !374, inlinedAt: !375)
!377 = !DILocation(line: 163, column: 23, scope: !374, inlinedAt: !375)
!378 = !DILocation(line: 163, column: 42, scope: !374, inlinedAt: !375)
!379 = !DILocation(line: 163, column: 35, scope: !374, inlinedAt: !375)
!380 = !DILocation(line: 164, column: 3, scope: !374, inlinedAt: !375)
!381 = !DILocation(line: 165, column: 26, scope: !374, inlinedAt: !375)
!382 = !DILocation(line: 165, column: 10, scope: !374, inlinedAt: !375)
!383 = !DILocation(line: 165, column: 18, scope: !374, inlinedAt: !375)
!384 = !DILocation(line: 165, column: 3, scope: !374, inlinedAt: !375)
!385 = !DILocation(line: 165, column: 24, scope: !374, inlinedAt: !375)
!386 = !DILocation(line: 166, column: 1, scope: !372)
!387 = !DILocation(line: 163, column: 7, scope: !374)
!388 = !DILocation(line: 163, column: 13, scope: !374)
!389 = !DILocation(line: 163, column: 23, scope: !374)
!390 = !DILocation(line: 163, column: 42, scope: !374)
!391 = !DILocation(line: 163, column: 35, scope: !374)
!392 = !DILocation(line: 164, column: 3, scope: !374)
!393 = !DILocation(line: 165, column: 26, scope: !374)
!394 = !DILocation(line: 165, column: 10, scope: !374)
!395 = !DILocation(line: 165, column: 18, scope: !374)
!396 = !DILocation(line: 165, column: 3, scope: !374)
!397 = !DILocation(line: 165, column: 24, scope: !374)
!398 = !DILocation(line: 166, column: 1, scope: !374)
!399 = distinct !DISubprogram(name: "volatile_sum", scope: !1, file: !1, line: 174, type: !13, scopeLine: 174, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!400 = !{i32 1, i32 0, i32 0}
!401 = !{!"int*", !"int", !"int"}
!402 = !{!"volatile", !"", !""}
!403 = !DILocation(line: 175, column: 7, scope: !404, inlinedAt: !405)
!404 = distinct !DISubprogram(name: "volatile_sum", scope: !1, file: !1, line: 174, type: !13, scopeLine: 174, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!405 = distinct !DILocation(line: 174, column: 78, scope: !399)
!406 = !DILocation(line: 175, column: 10, scope: !404, inlinedAt: !405)
!407 = !DILocation(line: 176, column: 3, scope: !404, inlinedAt: !405)
!408 = !DILocation(line: 177, column: 28, scope: !404, inlinedAt: !405)
!409 = !DILocation(line: 176, column: 40, scope: !404, inlinedAt: !405)
!410 = !DILocation(line: 176, column: 27, scope: !404, inlinedAt: !405)
!411 = distinct !{!411, !407, !412}
!412 = !DILocation(line: 177, column: 31, scope: !404, inlinedAt: !405)
!413 = !DILocation(line: 178, column: 1, scope: !399)
!414 = !DILocation(line: 175, column: 7, scope: !404)
!415 = !DILocation(line: 175, column: 10, scope: !404)
!416 = !DILocation(line: 176, column: 3, scope: !404)
!417 = !DILocation(line: 177, column: 28, scope: !404)
!418 = !DILocation(line: 176, column: 40, scope: !404)
!419 = !DILocation(line: 176, column: 27, scope: !404)
!420 = distinct !{!420, !416, !421}
!421 = !DILocation(line: 177, column: 31, scope: !404)
!422 = !DILocation(line: 178, column: 1, scope: !404)
!423 = distinct !DISubprogram(name: "volatile_flag", scope: !1, file: !1, line: 183, type: !13, scopeLine: 183, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!424 = !{i32 1, i32 1, i32 1}
!425 = !{!"int*", !"int*", !"int*"}
!426 = !{!"", !"volatile", !""}
!427 = !DILocation(line: 184, column: 7, scope: !428, inlinedAt: !429)
!428 = distinct !DISubprogram(name: "volatile_flag", scope: !1, file: !1, line: 183, type: !13, scopeLine: 183, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!429 = distinct !DILocation(line: 183, column: 92, scope: !423)
!430 = !DILocation(line: 184, column: 10, scope: !428, inlinedAt: !429)
!431 = !DILocation(line: 186, column: 7, scope: !428, inlinedAt: !429)
!432 = !DILocation(line: 186, column: 13, scope: !428, inlinedAt: !429)
!433 = !DILocation(line: 187, column: 13, scope: !428, inlinedAt: !429)
!434 = !DILocation(line: 187, column: 12, scope: !428, inlinedAt: !429)
!435 = !DILocation(line: 187, column: 5, scope: !428, inlinedAt: !429)
!436 = !DILocation(line: 187, column: 31, scope: !428, inlinedAt: !429)
!437 = distinct !{!437, !435, !436}
!438 = !DILocation(line: 188, column: 11, scope: !428, inlinedAt: !429)
!439 = !DILocation(line: 189, column: 12, scope: !428, inlinedAt: !429)
!440 = !DILocation(line: 189, column: 9, scope: !428, inlinedAt: !429)
!441 = !DILocation(line: 190, column: 3, scope: !428, inlinedAt: !429)
!442 = !DILocation(line: 0, scope: !428, inlinedAt: !429)
!443 = !DILocation(line: 191, column: 3, scope: !428, inlinedAt: !429)
!444 = !DILocation(line: 191, column: 15, scope: !428, inlinedAt: !429)
!445 = !DILocation(line: 192, column: 9, scope: !428, inlinedAt: !429)
!446 = !DILocation(line: 193, column: 3, scope: !428, inlinedAt: !429)
!447 = !DILocation(line: 193, column: 16, scope: !428, inlinedAt: !429)
!448 = !DILocation(line: 194, column: 1, scope: !428, inlinedAt: !429)
!449 = !DILocation(line: 194, column: 1, scope: !423)
!450 = !DILocation(line: 184, column: 7, scope: !428)
!451 = !DILocation(line: 184, column: 10, scope: !428)
!452 = !DILocation(line: 186, column: 7, scope: !428)
!453 = !DILocation(line: 186, column: 13, scope: !428)
!454 = !DILocation(line: 187, column: 13, scope: !428)
!455 = !DILocation(line: 187, column: 12, scope: !428)
!456 = !DILocation(line: 187, column: 5, scope: !428)
!457 = !DILocation(line: 187, column: 31, scope: !428)
!458 = distinct !{!458, !456, !457}
!459 = !DILocation(line: 188, column: 11, scope: !428)
!460 = !DILocation(line: 189, column: 12, scope: !428)
!461 = !DILocation(line: 189, column: 9, scope: !428)
!462 = !DILocation(line: 190, column: 3, scope: !428)
!463 = !DILocation(line: 0, scope: !428)
!464 = !DILocation(line: 191, column: 3, scope: !428)
!465 = !DILocation(line: 191, column: 15, scope: !428)
!466 = !DILocation(line: 192, column: 9, scope: !428)
!467 = !DILocation(line: 193, column: 3, scope: !428)
!468 = !DILocation(line: 193, column: 16, scope: !428)
!469 = !DILocation(line: 194, column: 1, scope: !428)
!470 = distinct !DISubprogram(name: "group_scope", scope: !1, file: !1, line: 201, type: !13, scopeLine: 201, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!471 = !DILocation(line: 202, column: 15, scope: !472, inlinedAt: !473)
!472 = distinct !DISubprogram(name: "group_scope", scope: !1, file: !1, line: 201, type: !13, scopeLine: 201, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!473 = distinct !DILocation(line: 201, column: 57, scope: !470)
!474 = !DILocation(line: 202, column: 21, scope: !472, inlinedAt: !473)
!475 = !DILocation(line: 202, column: 8, scope: !472, inlinedAt: !473)
!476 = !DILocation(line: 202, column: 3, scope: !472, inlinedAt: !473)
!477 = !DILocation(line: 203, column: 1, scope: !470)
!478 = !DILocation(line: 202, column: 15, scope: !472)
!479 = !DILocation(line: 202, column: 21, scope: !472)
!480 = !DILocation(line: 202, column: 8, scope: !472)
!481 = !DILocation(line: 202, column: 3, scope: !472)
!482 = !DILocation(line: 203, column: 1, scope: !472)
!483 = distinct !DISubprogram(name: "barrier_alone", scope: !1, file: !1, line: 210, type: !13, scopeLine: 210, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!484 = !DILocation(line: 212, column: 29, scope: !485, inlinedAt: !486)
!485 = distinct !DISubprogram(name: "barrier_alone", scope: !1, file: !1, line: 210, type: !13, scopeLine: 210, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!486 = distinct !DILocation(line: 210, column: 84, scope: !483)
!487 = !DILocation(line: 212, column: 15, scope: !485, inlinedAt: !486)
!488 = !DILocation(line: 212, column: 13, scope: !485, inlinedAt: !486)
!489 = !DILocation(line: 212, column: 21, scope: !485, inlinedAt: !486)
!490 = !DILocation(line: 212, column: 3, scope: !485, inlinedAt: !486)
!491 = !DILocation(line: 212, column: 27, scope: !485, inlinedAt: !486)
!492 = !DILocation(line: 213, column: 3, scope: !485, inlinedAt: !486)
!493 = !DILocation(line: 214, column: 10, scope: !485, inlinedAt: !486)
!494 = !DILocation(line: 214, column: 26, scope: !485, inlinedAt: !486)
!495 = !DILocation(line: 214, column: 59, scope: !485, inlinedAt: !486)
!496 = !DILocation(line: 214, column: 24, scope: !485, inlinedAt: !486)
!497 = !DILocation(line: 214, column: 16, scope: !485, inlinedAt: !486)
!498 = !DILocation(line: 215, column: 3, scope: !485, inlinedAt: !486)
!499 = !DILocation(line: 216, column: 8, scope: !485, inlinedAt: !486)
!500 = !DILocation(line: 216, column: 7, scope: !485, inlinedAt: !486)
!501 = !DILocation(line: 217, column: 9, scope: !485, inlinedAt: !486)
!502 = !DILocation(line: 218, column: 13, scope: !485, inlinedAt: !486)
!503 = !DILocation(line: 218, column: 25, scope: !485, inlinedAt: !486)
!504 = !DILocation(line: 218, column: 23, scope: !485, inlinedAt: !486)
!505 = !DILocation(line: 218, column: 3, scope: !485, inlinedAt: !486)
!506 = !DILocation(line: 218, column: 11, scope: !485, inlinedAt: !486)
!507 = !DILocation(line: 219, column: 1, scope: !485, inlinedAt: !486)
!508 = !DILocation(line: 219, column: 1, scope: !483)
!509 = !DILocation(line: 212, column: 29, scope: !485)
!510 = !DILocation(line: 212, column: 15, scope: !485)
!511 = !DILocation(line: 212, column: 13, scope: !485)
!512 = !DILocation(line: 212, column: 21, scope: !485)
!513 = !DILocation(line: 212, column: 3, scope: !485)
!514 = !DILocation(line: 212, column: 27, scope: !485)
!515 = !DILocation(line: 213, column: 3, scope: !485)
!516 = !DILocation(line: 214, column: 10, scope: !485)
!517 = !DILocation(line: 214, column: 26, scope: !485)
!518 = !DILocation(line: 214, column: 59, scope: !485)
!519 = !DILocation(line: 214, column: 24, scope: !485)
!520 = !DILocation(line: 214, column: 16, scope: !485)
!521 = !DILocation(line: 215, column: 3, scope: !485)
!522 = !DILocation(line: 216, column: 8, scope: !485)
!523 = !DILocation(line: 216, column: 7, scope: !485)
!524 = !DILocation(line: 217, column: 9, scope: !485)
!525 = !DILocation(line: 218, column: 13, scope: !485)
!526 = !DILocation(line: 218, column: 25, scope: !485)
!527 = !DILocation(line: 218, column: 23, scope: !485)
!528 = !DILocation(line: 218, column: 3, scope: !485)
!529 = !DILocation(line: 218, column: 11, scope: !485)
!530 = !DILocation(line: 219, column: 1, scope: !485)
!531 = distinct !DISubprogram(name: "barrier_and_fence", scope: !1, file: !1, line: 224, type: !13, scopeLine: 224, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!532 = !DILocation(line: 226, column: 29, scope: !533, inlinedAt: !534)
!533 = distinct !DISubprogram(name: "barrier_and_fence", scope: !1, file: !1, line: 224, type: !13, scopeLine: 224, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!534 = distinct !DILocation(line: 224, column: 88, scope: !531)
!535 = !DILocation(line: 226, column: 15, scope: !533, inlinedAt: !534)
!536 = !DILocation(line: 226, column: 13, scope: !533, inlinedAt: !534)
!537 = !DILocation(line: 226, column: 21, scope: !533, inlinedAt: !534)
!538 = !DILocation(line: 226, column: 3, scope: !533, inlinedAt: !534)
!539 = !DILocation(line: 226, column: 27, scope: !533, inlinedAt: !534)
!540 = !DILocation(line: 227, column: 3, scope: !533, inlinedAt: !534)
!541 = !DILocation(line: 228, column: 10, scope: !533, inlinedAt: !534)
!542 = !DILocation(line: 229, column: 11, scope: !533, inlinedAt: !534)
!543 = !DILocation(line: 230, column: 15, scope: !533, inlinedAt: !534)
!544 = !DILocation(line: 230, column: 48, scope: !533, inlinedAt: !534)
!545 = !DILocation(line: 230, column: 13, scope: !533, inlinedAt: !534)
!546 = !DILocation(line: 231, column: 3, scope: !533, inlinedAt: !534)
!547 = !DILocation(line: 232, column: 3, scope: !533, inlinedAt: !534)
!548 = !DILocation(line: 233, column: 8, scope: !533, inlinedAt: !534)
!549 = !DILocation(line: 233, column: 7, scope: !533, inlinedAt: !534)
!550 = !DILocation(line: 234, column: 9, scope: !533, inlinedAt: !534)
!551 = !DILocation(line: 235, column: 13, scope: !533, inlinedAt: !534)
!552 = !DILocation(line: 235, column: 25, scope: !533, inlinedAt: !534)
!553 = !DILocation(line: 235, column: 23, scope: !533, inlinedAt: !534)
!554 = !DILocation(line: 235, column: 3, scope: !533, inlinedAt: !534)
!555 = !DILocation(line: 235, column: 11, scope: !533, inlinedAt: !534)
!556 = !DILocation(line: 236, column: 1, scope: !533, inlinedAt: !534)
!557 = !DILocation(line: 236, column: 1, scope: !531)
!558 = !DILocation(line: 226, column: 29, scope: !533)
!559 = !DILocation(line: 226, column: 15, scope: !533)
!560 = !DILocation(line: 226, column: 13, scope: !533)
!561 = !DILocation(line: 226, column: 21, scope: !533)
!562 = !DILocation(line: 226, column: 3, scope: !533)
!563 = !DILocation(line: 226, column: 27, scope: !533)
!564 = !DILocation(line: 227, column: 3, scope: !533)
!565 = !DILocation(line: 228, column: 10, scope: !533)
!566 = !DILocation(line: 229, column: 11, scope: !533)
!567 = !DILocation(line: 230, column: 15, scope: !533)
!568 = !DILocation(line: 230, column: 48, scope: !533)
!569 = !DILocation(line: 230, column: 13, scope: !533)
!570 = !DILocation(line: 231, column: 3, scope: !533)
!571 = !DILocation(line: 232, column: 3, scope: !533)
!572 = !DILocation(line: 233, column: 8, scope: !533)
!573 = !DILocation(line: 233, column: 7, scope: !533)
!574 = !DILocation(line: 234, column: 9, scope: !533)
!575 = !DILocation(line: 235, column: 13, scope: !533)
!576 = !DILocation(line: 235, column: 25, scope: !533)
!577 = !DILocation(line: 235, column: 23, scope: !533)
!578 = !DILocation(line: 235, column: 3, scope: !533)
!579 = !DILocation(line: 235, column: 11, scope: !533)
!580 = !DILocation(line: 236, column: 1, scope: !533)
!581 = distinct !DISubprogram(name: "early_total", scope: !1, file: !1, line: 245, type: !13, scopeLine: 245, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!582 = !DILocation(line: 246, column: 13, scope: !583, inlinedAt: !584)
!583 = distinct !DISubprogram(name: "early_total", scope: !1, file: !1, line: 245, type: !13, scopeLine: 245, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!584 = distinct !DILocation(line: 245, column: 69, scope: !581)
!585 = !DILocation(line: 246, column: 16, scope: !583, inlinedAt: !584)
!586 = !DILocation(line: 246, column: 8, scope: !583, inlinedAt: !584)
!587 = !DILocation(line: 246, column: 3, scope: !583, inlinedAt: !584)
!588 = !DILocation(line: 247, column: 7, scope: !583, inlinedAt: !584)
!589 = !DILocation(line: 247, column: 13, scope: !583, inlinedAt: !584)
!590 = !DILocation(line: 247, column: 18, scope: !583, inlinedAt: !584)
!591 = !DILocation(line: 247, column: 37, scope: !583, inlinedAt: !584)
!592 = !DILocation(line: 247, column: 35, scope: !583, inlinedAt: !584)
!593 = !DILocation(line: 247, column: 30, scope: !583, inlinedAt: !584)
!594 = !DILocation(line: 248, column: 1, scope: !581)
!595 = !DILocation(line: 246, column: 13, scope: !583)
!596 = !DILocation(line: 246, column: 16, scope: !583)
!597 = !DILocation(line: 246, column: 8, scope: !583)
!598 = !DILocation(line: 246, column: 3, scope: !583)
!599 = !DILocation(line: 247, column: 7, scope: !583)
!600 = !DILocation(line: 247, column: 13, scope: !583)
!601 = !DILocation(line: 247, column: 18, scope: !583)
!602 = !DILocation(line: 247, column: 37, scope: !583)
!603 = !DILocation(line: 247, column: 35, scope: !583)
!604 = !DILocation(line: 247, column: 30, scope: !583)
!605 = !DILocation(line: 248, column: 1, scope: !583)
