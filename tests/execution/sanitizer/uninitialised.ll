; `../update.py` makes this file from uninitialised.cl.
; CPUS: tahiti gfx900 gfx942 gfx1030 gfx1100 gfx1201
; LAUNCH: --sanitize --kernel stored --global 64 f32[64] i32:63
; FAILS: an uninitialised value is computed with and stored
; FAILS: it comes from offset 252 of LDS
; FAILS: uninitialised.cl:15
; FAILS: uninitialised.cl:16
; LAUNCH: --sanitize --kernel stored --global 64 f32[64] i32:64
; EXPECT: 0=64,63
; LAUNCH: --sanitize --kernel branch --global 64 i32[64] i32:63
; FAILS: an uninitialised value decides a branch
; FAILS: uninitialised.cl:28
; LAUNCH: --sanitize --kernel branch --global 64 i32[64] i32:64
; EXPECT: 0=1
; LAUNCH: --sanitize --kernel address --global 64 i32[64] i32:63
; FAILS: an uninitialised value decides an address
; FAILS: uninitialised.cl:40
; LAUNCH: --sanitize --kernel address --global 64 i32[64] i32:64
; EXPECT: 0=63,62
; LAUNCH: --sanitize --kernel doubled --global 64 i32[64] i32:63
; FAILS: an uninitialised value is computed with and stored
; LAUNCH: --sanitize --kernel bins --global 64 i32[4] i32:3
; FAILS: an uninitialised value is computed with and stored
; FAILS: uninitialised.cl:62
; LAUNCH: --sanitize --kernel bins --global 64 i32[4] i32:4
; EXPECT: 0=16,16,16,16
; LAUNCH: --sanitize --kernel stack --global 64 i32[64] i32:10
; FAILS: of scratch memory, which nothing had written
; FAILS: uninitialised.cl:75
; LAUNCH: --sanitize --kernel stack --global 64 i32[64] i32:64
; EXPECT: 0=1,2
; LAUNCH: --sanitize --kernel selected --global 64 f32[64] i32:10
; EXPECT: 0=1,2
; LAUNCH: --sanitize --kernel other_lane --global 32 i32[32] i32:16 i32:16
; FAILS: an uninitialised value is computed with and stored
; LAUNCH: --sanitize --kernel other_lane --global 32 i32[32] i32:16 i32:15
; EXPECT: 0=16,16
; LAUNCH: --sanitize --kernel masked --global 64 i32[64] i32:0xff
; EXPECT: 0=1,2
; LAUNCH: --sanitize --kernel masked --global 64 i32[64] i32:0x1ff
; FAILS: an uninitialised value is computed with and stored
; LAUNCH: --sanitize --kernel padding --global 64 u8[768]
; EXPECT: 0=63

source_filename = "uninitialised.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.padded = type { i8, i32, i16 }

@stored.tile = internal unnamed_addr addrspace(3) global [64 x float] undef, align 4
@branch.tile = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@address.tile = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@doubled.tile = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@bins.bins = internal addrspace(3) global [4 x i32] undef, align 4
@selected.tile = internal unnamed_addr addrspace(3) global [64 x float] undef, align 4
@other_lane.tile = internal unnamed_addr addrspace(3) global [32 x i32] undef, align 4
@masked.tile = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@padding.items = internal unnamed_addr addrspace(3) global [64 x %struct.padded] undef, align 4

define protected amdgpu_kernel void @stored(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !12 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !19
  %4 = icmp ult i32 %3, %1, !dbg !22
  br i1 %4, label %5, label %8, !dbg !22

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw float, ptr addrspace(3) @stored.tile, i32 %3
  %7 = uitofp nneg i32 %3 to float
  store float %7, ptr addrspace(3) %6, align 4, !dbg !23, !tbaa !24
  br label %8, !dbg !26

8:                                                ; preds = %2, %5
  fence syncscope("workgroup") release, !dbg !27
  tail call void @llvm.amdgcn.s.barrier(), !dbg !27
  fence syncscope("workgroup") acquire, !dbg !27
  %9 = sub nsw i32 63, %3, !dbg !28
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) @stored.tile, i32 %9, !dbg !29
  %11 = load float, ptr addrspace(3) %10, align 4, !dbg !29, !tbaa !24
  %12 = fadd float %11, 1.000000e+00, !dbg !30
  %13 = zext nneg i32 %3 to i64, !dbg !31
  %14 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %13, !dbg !31
  store float %12, ptr addrspace(1) %14, align 4, !dbg !32, !tbaa !24
  ret void, !dbg !33
}

define protected void @__clang_ocl_kern_imp_stored(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !20 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !34
  %4 = icmp ult i32 %3, %1, !dbg !35
  br i1 %4, label %5, label %8, !dbg !35

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw float, ptr addrspace(3) @stored.tile, i32 %3
  %7 = uitofp nneg i32 %3 to float
  store float %7, ptr addrspace(3) %6, align 4, !dbg !36, !tbaa !24
  br label %8, !dbg !37

8:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !38
  tail call void @llvm.amdgcn.s.barrier(), !dbg !38
  fence syncscope("workgroup") acquire, !dbg !38
  %9 = sub nsw i32 63, %3, !dbg !39
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) @stored.tile, i32 %9, !dbg !40
  %11 = load float, ptr addrspace(3) %10, align 4, !dbg !40, !tbaa !24
  %12 = fadd float %11, 1.000000e+00, !dbg !41
  %13 = zext nneg i32 %3 to i64, !dbg !42
  %14 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %13, !dbg !42
  store float %12, ptr addrspace(1) %14, align 4, !dbg !43, !tbaa !24
  ret void, !dbg !44
}

define protected amdgpu_kernel void @branch(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !45 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !47
  %4 = icmp ult i32 %3, %1, !dbg !50
  br i1 %4, label %5, label %7, !dbg !50

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @branch.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !51, !tbaa !8
  br label %7, !dbg !52

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !53
  tail call void @llvm.amdgcn.s.barrier(), !dbg !53
  fence syncscope("workgroup") acquire, !dbg !53
  %8 = sub nsw i32 63, %3, !dbg !54
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @branch.tile, i32 %8, !dbg !55
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !55, !tbaa !8
  %11 = icmp eq i32 %10, 42, !dbg !56
  br i1 %11, label %12, label %13, !dbg !56

12:                                               ; preds = %7
  store i32 1, ptr addrspace(1) %0, align 4, !dbg !57, !tbaa !8
  br label %13, !dbg !58

13:                                               ; preds = %7, %12
  ret void, !dbg !59
}

define protected void @__clang_ocl_kern_imp_branch(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !48 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !60
  %4 = icmp ult i32 %3, %1, !dbg !61
  br i1 %4, label %5, label %7, !dbg !61

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @branch.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !62, !tbaa !8
  br label %7, !dbg !63

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !64
  tail call void @llvm.amdgcn.s.barrier(), !dbg !64
  fence syncscope("workgroup") acquire, !dbg !64
  %8 = sub nsw i32 63, %3, !dbg !65
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @branch.tile, i32 %8, !dbg !66
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !66, !tbaa !8
  %11 = icmp eq i32 %10, 42, !dbg !67
  br i1 %11, label %12, label %13, !dbg !67

12:                                               ; preds = %7
  store i32 1, ptr addrspace(1) %0, align 4, !dbg !68, !tbaa !8
  br label %13, !dbg !69

13:                                               ; preds = %12, %7
  ret void, !dbg !70
}

define protected amdgpu_kernel void @address(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !71 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !72
  %4 = icmp ult i32 %3, %1, !dbg !75
  br i1 %4, label %5, label %7, !dbg !75

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @address.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !76, !tbaa !8
  br label %7, !dbg !77

7:                                                ; preds = %2, %5
  fence syncscope("workgroup") release, !dbg !78
  tail call void @llvm.amdgcn.s.barrier(), !dbg !78
  fence syncscope("workgroup") acquire, !dbg !78
  %8 = sub nsw i32 63, %3, !dbg !79
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @address.tile, i32 %8, !dbg !80
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !80, !tbaa !8
  %11 = and i32 %10, 63, !dbg !81
  %12 = zext nneg i32 %11 to i64, !dbg !82
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12, !dbg !82
  store i32 %3, ptr addrspace(1) %13, align 4, !dbg !83, !tbaa !8
  ret void, !dbg !84
}

define protected void @__clang_ocl_kern_imp_address(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !73 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !85
  %4 = icmp ult i32 %3, %1, !dbg !86
  br i1 %4, label %5, label %7, !dbg !86

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @address.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !87, !tbaa !8
  br label %7, !dbg !88

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !89
  tail call void @llvm.amdgcn.s.barrier(), !dbg !89
  fence syncscope("workgroup") acquire, !dbg !89
  %8 = sub nsw i32 63, %3, !dbg !90
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @address.tile, i32 %8, !dbg !91
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !91, !tbaa !8
  %11 = and i32 %10, 63, !dbg !92
  %12 = zext nneg i32 %11 to i64, !dbg !93
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12, !dbg !93
  store i32 %3, ptr addrspace(1) %13, align 4, !dbg !94, !tbaa !8
  ret void, !dbg !95
}

define protected amdgpu_kernel void @doubled(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !96 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !97
  %4 = icmp ult i32 %3, %1, !dbg !100
  br i1 %4, label %5, label %7, !dbg !100

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @doubled.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !101, !tbaa !8
  br label %7, !dbg !102

7:                                                ; preds = %2, %5
  fence syncscope("workgroup") release, !dbg !103
  tail call void @llvm.amdgcn.s.barrier(), !dbg !103
  fence syncscope("workgroup") acquire, !dbg !103
  %8 = sub nsw i32 63, %3, !dbg !104
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @doubled.tile, i32 %8, !dbg !105
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !105, !tbaa !8
  %11 = shl nsw i32 %10, 1, !dbg !106
  %12 = zext nneg i32 %3 to i64, !dbg !107
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12, !dbg !107
  store i32 %11, ptr addrspace(1) %13, align 4, !dbg !108, !tbaa !8
  ret void, !dbg !109
}

define protected void @__clang_ocl_kern_imp_doubled(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !98 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !110
  %4 = icmp ult i32 %3, %1, !dbg !111
  br i1 %4, label %5, label %7, !dbg !111

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @doubled.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !112, !tbaa !8
  br label %7, !dbg !113

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !114
  tail call void @llvm.amdgcn.s.barrier(), !dbg !114
  fence syncscope("workgroup") acquire, !dbg !114
  %8 = sub nsw i32 63, %3, !dbg !115
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @doubled.tile, i32 %8, !dbg !116
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !116, !tbaa !8
  %11 = shl nsw i32 %10, 1, !dbg !117
  %12 = zext nneg i32 %3 to i64, !dbg !118
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12, !dbg !118
  store i32 %11, ptr addrspace(1) %13, align 4, !dbg !119, !tbaa !8
  ret void, !dbg !120
}

define protected amdgpu_kernel void @bins(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !121 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !122
  %4 = icmp ult i32 %3, %1, !dbg !125
  br i1 %4, label %5, label %7, !dbg !125

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @bins.bins, i32 %3
  store i32 0, ptr addrspace(3) %6, align 4, !dbg !126, !tbaa !8
  br label %7, !dbg !127

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !128
  tail call void @llvm.amdgcn.s.barrier(), !dbg !128
  fence syncscope("workgroup") acquire, !dbg !128
  %8 = and i32 %3, 3, !dbg !129
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @bins.bins, i32 %8, !dbg !130
  %10 = atomicrmw add ptr addrspace(3) %9, i32 1 syncscope("workgroup") monotonic, align 4, !dbg !131, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  fence syncscope("workgroup") release, !dbg !132
  tail call void @llvm.amdgcn.s.barrier(), !dbg !132
  fence syncscope("workgroup") acquire, !dbg !132
  %11 = icmp samesign ult i32 %3, 4, !dbg !133
  br i1 %11, label %12, label %17, !dbg !133

12:                                               ; preds = %7
  %13 = zext nneg i32 %3 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %13
  %15 = getelementptr inbounds nuw i32, ptr addrspace(3) @bins.bins, i32 %3
  %16 = load i32, ptr addrspace(3) %15, align 4, !dbg !134, !tbaa !8
  store i32 %16, ptr addrspace(1) %14, align 4, !dbg !135, !tbaa !8
  br label %17, !dbg !136

17:                                               ; preds = %7, %12
  ret void, !dbg !137
}

define protected void @__clang_ocl_kern_imp_bins(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !123 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !138
  %4 = icmp ult i32 %3, %1, !dbg !139
  br i1 %4, label %5, label %7, !dbg !139

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @bins.bins, i32 %3
  store i32 0, ptr addrspace(3) %6, align 4, !dbg !140, !tbaa !8
  br label %7, !dbg !141

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !142
  tail call void @llvm.amdgcn.s.barrier(), !dbg !142
  fence syncscope("workgroup") acquire, !dbg !142
  %8 = and i32 %3, 3, !dbg !143
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @bins.bins, i32 %8, !dbg !144
  %10 = atomicrmw add ptr addrspace(3) %9, i32 1 syncscope("workgroup") monotonic, align 4, !dbg !145, !amdgpu.no.fine.grained.memory !14, !amdgpu.no.remote.memory !14
  fence syncscope("workgroup") release, !dbg !146
  tail call void @llvm.amdgcn.s.barrier(), !dbg !146
  fence syncscope("workgroup") acquire, !dbg !146
  %11 = icmp samesign ult i32 %3, 4, !dbg !147
  br i1 %11, label %12, label %17, !dbg !147

12:                                               ; preds = %7
  %13 = zext nneg i32 %3 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %13
  %15 = getelementptr inbounds nuw i32, ptr addrspace(3) @bins.bins, i32 %3
  %16 = load i32, ptr addrspace(3) %15, align 4, !dbg !148, !tbaa !8
  store i32 %16, ptr addrspace(1) %14, align 4, !dbg !149, !tbaa !8
  br label %17, !dbg !150

17:                                               ; preds = %12, %7
  ret void, !dbg !151
}

define protected amdgpu_kernel void @stack(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #2 !dbg !152 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !18 {
  %3 = alloca [300 x i32], align 4, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %3) #10, !dbg !153
  %4 = icmp sgt i32 %1, 0, !dbg !156
  br i1 %4, label %5, label %10, !dbg !157

5:                                                ; preds = %2, %5
  %6 = phi i32 [ %8, %5 ], [ 0, %2 ]
  %7 = getelementptr inbounds nuw i32, ptr addrspace(5) %3, i32 %6, !dbg !158
  store i32 %6, ptr addrspace(5) %7, align 4, !dbg !159, !tbaa !8
  %8 = add nuw nsw i32 %6, 1, !dbg !160
  %9 = icmp eq i32 %8, %1, !dbg !156
  br i1 %9, label %10, label %5, !dbg !157, !llvm.loop !161

10:                                               ; preds = %5, %2
  %11 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !163
  %12 = zext nneg i32 %11 to i64, !dbg !164
  %13 = getelementptr inbounds nuw i32, ptr addrspace(5) %3, i32 %11, !dbg !164
  %14 = load i32, ptr addrspace(5) %13, align 4, !dbg !164, !tbaa !8
  %15 = add nsw i32 %14, 1, !dbg !165
  %16 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12, !dbg !166
  store i32 %15, ptr addrspace(1) %16, align 4, !dbg !167, !tbaa !8
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %3) #10, !dbg !168
  ret void, !dbg !169
}

define protected void @__clang_ocl_kern_imp_stack(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #3 !dbg !154 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !18 {
  %3 = alloca [300 x i32], align 4, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %3) #10, !dbg !170
  %4 = icmp sgt i32 %1, 0, !dbg !171
  br i1 %4, label %12, label %5, !dbg !172

5:                                                ; preds = %12, %2
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !173
  %7 = zext nneg i32 %6 to i64, !dbg !174
  %8 = getelementptr inbounds nuw i32, ptr addrspace(5) %3, i32 %6, !dbg !174
  %9 = load i32, ptr addrspace(5) %8, align 4, !dbg !174, !tbaa !8
  %10 = add nsw i32 %9, 1, !dbg !175
  %11 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7, !dbg !176
  store i32 %10, ptr addrspace(1) %11, align 4, !dbg !177, !tbaa !8
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %3) #10, !dbg !178
  ret void, !dbg !178

12:                                               ; preds = %2, %12
  %13 = phi i32 [ %15, %12 ], [ 0, %2 ]
  %14 = getelementptr inbounds nuw i32, ptr addrspace(5) %3, i32 %13, !dbg !179
  store i32 %13, ptr addrspace(5) %14, align 4, !dbg !180, !tbaa !8
  %15 = add nuw nsw i32 %13, 1, !dbg !181
  %16 = icmp eq i32 %15, %1, !dbg !171
  br i1 %16, label %5, label %12, !dbg !172, !llvm.loop !182
}

define protected amdgpu_kernel void @selected(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #4 !dbg !184 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !185
  %4 = icmp ult i32 %3, %1, !dbg !188
  br i1 %4, label %5, label %8, !dbg !188

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw float, ptr addrspace(3) @selected.tile, i32 %3
  %7 = uitofp nneg i32 %3 to float
  store float %7, ptr addrspace(3) %6, align 4, !dbg !189, !tbaa !24
  br label %8, !dbg !190

8:                                                ; preds = %2, %5
  fence syncscope("workgroup") release, !dbg !191
  tail call void @llvm.amdgcn.s.barrier(), !dbg !191
  fence syncscope("workgroup") acquire, !dbg !191
  %9 = zext nneg i32 %3 to i64, !dbg !192
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) @selected.tile, i32 %3, !dbg !192
  %11 = load float, ptr addrspace(3) %10, align 4, !dbg !192, !tbaa !24
  %12 = fadd float %11, 1.000000e+00, !dbg !193
  tail call void asm sideeffect "", "~{memory}"() #11, !dbg !194, !srcloc !195
  %13 = fcmp ogt float %12, 0.000000e+00
  %14 = select i1 %4, i1 %13, i1 false, !dbg !196
  %15 = select i1 %14, float %12, float 0.000000e+00, !dbg !196
  %16 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %9, !dbg !197
  store float %15, ptr addrspace(1) %16, align 4, !dbg !198, !tbaa !24
  ret void, !dbg !199
}

define protected void @__clang_ocl_kern_imp_selected(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #5 !dbg !186 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !200
  %4 = icmp ult i32 %3, %1, !dbg !201
  br i1 %4, label %5, label %8, !dbg !201

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw float, ptr addrspace(3) @selected.tile, i32 %3
  %7 = uitofp nneg i32 %3 to float
  store float %7, ptr addrspace(3) %6, align 4, !dbg !202, !tbaa !24
  br label %8, !dbg !203

8:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !204
  tail call void @llvm.amdgcn.s.barrier(), !dbg !204
  fence syncscope("workgroup") acquire, !dbg !204
  %9 = zext nneg i32 %3 to i64, !dbg !205
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) @selected.tile, i32 %3, !dbg !205
  %11 = load float, ptr addrspace(3) %10, align 4, !dbg !205, !tbaa !24
  %12 = fadd float %11, 1.000000e+00, !dbg !206
  tail call void asm sideeffect "", "~{memory}"() #11, !dbg !207, !srcloc !195
  %13 = fcmp ogt float %12, 0.000000e+00
  %14 = select i1 %4, i1 %13, i1 false, !dbg !208
  %15 = select i1 %14, float %12, float 0.000000e+00, !dbg !208
  %16 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %9, !dbg !209
  store float %15, ptr addrspace(1) %16, align 4, !dbg !210, !tbaa !24
  ret void, !dbg !211
}

define protected amdgpu_kernel void @other_lane(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #0 !dbg !212 !kernel_arg_addr_space !213 !kernel_arg_access_qual !214 !kernel_arg_type !215 !kernel_arg_base_type !215 !kernel_arg_type_qual !216 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !217
  %5 = icmp ult i32 %4, %1, !dbg !220
  br i1 %5, label %6, label %8, !dbg !220

6:                                                ; preds = %3
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @other_lane.tile, i32 %4
  store i32 %4, ptr addrspace(3) %7, align 4, !dbg !221, !tbaa !8
  br label %8, !dbg !222

8:                                                ; preds = %3, %6
  fence syncscope("workgroup") release, !dbg !223
  tail call void @llvm.amdgcn.s.barrier(), !dbg !223
  fence syncscope("workgroup") acquire, !dbg !223
  %9 = zext nneg i32 %4 to i64, !dbg !224
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) @other_lane.tile, i32 %4, !dbg !224
  %11 = load i32, ptr addrspace(3) %10, align 4, !dbg !224, !tbaa !8
  %12 = tail call i32 @llvm.amdgcn.readlane.i32(i32 %11, i32 %2), !dbg !225
  %13 = add nsw i32 %12, 1, !dbg !226
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %9, !dbg !227
  store i32 %13, ptr addrspace(1) %14, align 4, !dbg !228, !tbaa !8
  ret void, !dbg !229
}

define protected void @__clang_ocl_kern_imp_other_lane(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #1 !dbg !218 !kernel_arg_addr_space !213 !kernel_arg_access_qual !214 !kernel_arg_type !215 !kernel_arg_base_type !215 !kernel_arg_type_qual !216 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !230
  %5 = icmp ult i32 %4, %1, !dbg !231
  br i1 %5, label %6, label %8, !dbg !231

6:                                                ; preds = %3
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @other_lane.tile, i32 %4
  store i32 %4, ptr addrspace(3) %7, align 4, !dbg !232, !tbaa !8
  br label %8, !dbg !233

8:                                                ; preds = %6, %3
  fence syncscope("workgroup") release, !dbg !234
  tail call void @llvm.amdgcn.s.barrier(), !dbg !234
  fence syncscope("workgroup") acquire, !dbg !234
  %9 = zext nneg i32 %4 to i64, !dbg !235
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) @other_lane.tile, i32 %4, !dbg !235
  %11 = load i32, ptr addrspace(3) %10, align 4, !dbg !235, !tbaa !8
  %12 = tail call i32 @llvm.amdgcn.readlane.i32(i32 %11, i32 %2), !dbg !236
  %13 = add nsw i32 %12, 1, !dbg !237
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %9, !dbg !238
  store i32 %13, ptr addrspace(1) %14, align 4, !dbg !239, !tbaa !8
  ret void, !dbg !240
}

define protected amdgpu_kernel void @masked(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !241 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !242
  %4 = trunc i32 %3 to i8, !dbg !242
  %5 = shl nuw nsw i32 %3, 2, !dbg !245
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) @masked.tile, i32 %5, !dbg !246
  store i8 %4, ptr addrspace(3) %6, align 4, !dbg !247, !tbaa !248
  fence syncscope("workgroup") release, !dbg !249
  tail call void @llvm.amdgcn.s.barrier(), !dbg !249
  fence syncscope("workgroup") acquire, !dbg !249
  %7 = zext nneg i32 %3 to i64, !dbg !250
  %8 = getelementptr inbounds nuw i32, ptr addrspace(3) @masked.tile, i32 %3, !dbg !250
  %9 = load i32, ptr addrspace(3) %8, align 4, !dbg !250, !tbaa !8
  %10 = add nsw i32 %9, 1, !dbg !251
  %11 = and i32 %10, %1, !dbg !252
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7, !dbg !253
  store i32 %11, ptr addrspace(1) %12, align 4, !dbg !254, !tbaa !8
  ret void, !dbg !255
}

define protected void @__clang_ocl_kern_imp_masked(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !243 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !46 !kernel_arg_base_type !46 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !256
  %4 = trunc i32 %3 to i8, !dbg !256
  %5 = shl nuw nsw i32 %3, 2, !dbg !257
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) @masked.tile, i32 %5, !dbg !258
  store i8 %4, ptr addrspace(3) %6, align 4, !dbg !259, !tbaa !248
  fence syncscope("workgroup") release, !dbg !260
  tail call void @llvm.amdgcn.s.barrier(), !dbg !260
  fence syncscope("workgroup") acquire, !dbg !260
  %7 = zext nneg i32 %3 to i64, !dbg !261
  %8 = getelementptr inbounds nuw i32, ptr addrspace(3) @masked.tile, i32 %3, !dbg !261
  %9 = load i32, ptr addrspace(3) %8, align 4, !dbg !261, !tbaa !8
  %10 = add nsw i32 %9, 1, !dbg !262
  %11 = and i32 %10, %1, !dbg !263
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7, !dbg !264
  store i32 %11, ptr addrspace(1) %12, align 4, !dbg !265, !tbaa !8
  ret void, !dbg !266
}

define protected amdgpu_kernel void @padding(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #0 !dbg !267 !kernel_arg_addr_space !268 !kernel_arg_access_qual !269 !kernel_arg_type !270 !kernel_arg_base_type !270 !kernel_arg_type_qual !271 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !272
  %3 = trunc nuw nsw i32 %2 to i16, !dbg !272
  %4 = zext nneg i32 %2 to i64, !dbg !275
  %5 = getelementptr inbounds nuw %struct.padded, ptr addrspace(3) @padding.items, i32 %2, !dbg !275
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) %5, i32 8, !dbg !276
  store i16 %3, ptr addrspace(3) %6, align 4, !dbg !277, !tbaa !278
  %7 = getelementptr inbounds nuw i8, ptr addrspace(3) %5, i32 4, !dbg !281
  store i32 %2, ptr addrspace(3) %7, align 4, !dbg !282, !tbaa !283
  %8 = trunc i32 %2 to i8, !dbg !284
  store i8 %8, ptr addrspace(3) %5, align 4, !dbg !285, !tbaa !286
  fence syncscope("workgroup") release, !dbg !287
  tail call void @llvm.amdgcn.s.barrier(), !dbg !287
  fence syncscope("workgroup") acquire, !dbg !287
  %9 = sub nsw i32 63, %2, !dbg !288
  %10 = getelementptr inbounds nuw %struct.padded, ptr addrspace(3) @padding.items, i32 %9, !dbg !289
  %11 = load i64, ptr addrspace(3) %10, align 4, !dbg !289
  %12 = getelementptr inbounds nuw i8, ptr addrspace(3) %10, i32 8, !dbg !289
  %13 = load i16, ptr addrspace(3) %12, align 4, !dbg !289, !tbaa !290
  %14 = getelementptr inbounds nuw i8, ptr addrspace(3) %10, i32 10, !dbg !289
  %15 = load i16, ptr addrspace(3) %14, align 2, !dbg !289
  %16 = add i16 %13, 1, !dbg !291
  %17 = getelementptr inbounds nuw %struct.padded, ptr addrspace(1) %0, i64 %4, !dbg !292
  store i64 %11, ptr addrspace(1) %17, align 4, !dbg !293
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 8, !dbg !293
  store i16 %16, ptr addrspace(1) %18, align 4, !dbg !293, !tbaa !290
  %19 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 10, !dbg !293
  store i16 %15, ptr addrspace(1) %19, align 2, !dbg !293
  ret void, !dbg !294
}

define protected void @__clang_ocl_kern_imp_padding(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #1 !dbg !273 !kernel_arg_addr_space !268 !kernel_arg_access_qual !269 !kernel_arg_type !270 !kernel_arg_base_type !270 !kernel_arg_type_qual !271 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !295
  %3 = trunc nuw nsw i32 %2 to i16, !dbg !295
  %4 = zext nneg i32 %2 to i64, !dbg !296
  %5 = getelementptr inbounds nuw %struct.padded, ptr addrspace(3) @padding.items, i32 %2, !dbg !296
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) %5, i32 8, !dbg !297
  store i16 %3, ptr addrspace(3) %6, align 4, !dbg !298, !tbaa !278
  %7 = getelementptr inbounds nuw i8, ptr addrspace(3) %5, i32 4, !dbg !299
  store i32 %2, ptr addrspace(3) %7, align 4, !dbg !300, !tbaa !283
  %8 = trunc i32 %2 to i8, !dbg !301
  store i8 %8, ptr addrspace(3) %5, align 4, !dbg !302, !tbaa !286
  fence syncscope("workgroup") release, !dbg !303
  tail call void @llvm.amdgcn.s.barrier(), !dbg !303
  fence syncscope("workgroup") acquire, !dbg !303
  %9 = sub nsw i32 63, %2, !dbg !304
  %10 = getelementptr inbounds nuw %struct.padded, ptr addrspace(3) @padding.items, i32 %9, !dbg !305
  %11 = load i64, ptr addrspace(3) %10, align 4, !dbg !305
  %12 = getelementptr inbounds nuw i8, ptr addrspace(3) %10, i32 8, !dbg !305
  %13 = load i16, ptr addrspace(3) %12, align 4, !dbg !305, !tbaa !290
  %14 = getelementptr inbounds nuw i8, ptr addrspace(3) %10, i32 10, !dbg !305
  %15 = load i16, ptr addrspace(3) %14, align 2, !dbg !305
  %16 = add i16 %13, 1, !dbg !306
  %17 = getelementptr inbounds nuw %struct.padded, ptr addrspace(1) %0, i64 %4, !dbg !307
  store i64 %11, ptr addrspace(1) %17, align 4, !dbg !308
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 8, !dbg !308
  store i16 %16, ptr addrspace(1) %18, align 4, !dbg !308, !tbaa !290
  %19 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 10, !dbg !308
  store i16 %15, ptr addrspace(1) %19, align 2, !dbg !308
  ret void, !dbg !309
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #6

declare void @llvm.amdgcn.s.barrier() #7

declare void @llvm.lifetime.start.p5(ptr addrspace(5) captures(none)) #8

declare void @llvm.lifetime.end.p5(ptr addrspace(5) captures(none)) #8

declare i32 @llvm.amdgcn.readlane.i32(i32, i32) #9

attributes #0 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { nofree norecurse nosync nounwind memory(argmem: write) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #3 = { alwaysinline nofree norecurse nosync nounwind memory(argmem: write) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #4 = { convergent norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #5 = { alwaysinline convergent norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #6 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #7 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #8 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #9 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #10 = { nounwind }
attributes #11 = { convergent nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!opencl.ocl.version = !{!7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "uninitialised.cl", directory: ".", checksumkind: CSK_MD5, checksum: "c08dca37725ee782d2d06e78cf5005b0")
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
!12 = distinct !DISubprogram(name: "stored", scope: !1, file: !1, line: 11, type: !13, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !{i32 1, i32 0}
!16 = !{!"none", !"none"}
!17 = !{!"float*", !"int"}
!18 = !{!"", !""}
!19 = !DILocation(line: 13, column: 7, scope: !20, inlinedAt: !21)
!20 = distinct !DISubprogram(name: "stored", scope: !1, file: !1, line: 11, type: !13, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!21 = distinct !DILocation(line: 11, column: 50, scope: !12)
!22 = !DILocation(line: 13, column: 10, scope: !20, inlinedAt: !21)
!23 = !DILocation(line: 13, column: 28, scope: !20, inlinedAt: !21)
!24 = !{!25, !25, i64 0}
!25 = !{!"float", !10, i64 0}
!26 = !DILocation(line: 13, column: 19, scope: !20, inlinedAt: !21)
!27 = !DILocation(line: 14, column: 3, scope: !20, inlinedAt: !21)
!28 = !DILocation(line: 15, column: 25, scope: !20, inlinedAt: !21)
!29 = !DILocation(line: 15, column: 17, scope: !20, inlinedAt: !21)
!30 = !DILocation(line: 16, column: 19, scope: !20, inlinedAt: !21)
!31 = !DILocation(line: 16, column: 3, scope: !20, inlinedAt: !21)
!32 = !DILocation(line: 16, column: 11, scope: !20, inlinedAt: !21)
!33 = !DILocation(line: 17, column: 1, scope: !12)
!34 = !DILocation(line: 13, column: 7, scope: !20)
!35 = !DILocation(line: 13, column: 10, scope: !20)
!36 = !DILocation(line: 13, column: 28, scope: !20)
!37 = !DILocation(line: 13, column: 19, scope: !20)
!38 = !DILocation(line: 14, column: 3, scope: !20)
!39 = !DILocation(line: 15, column: 25, scope: !20)
!40 = !DILocation(line: 15, column: 17, scope: !20)
!41 = !DILocation(line: 16, column: 19, scope: !20)
!42 = !DILocation(line: 16, column: 3, scope: !20)
!43 = !DILocation(line: 16, column: 11, scope: !20)
!44 = !DILocation(line: 17, column: 1, scope: !20)
!45 = distinct !DISubprogram(name: "branch", scope: !1, file: !1, line: 24, type: !13, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!46 = !{!"int*", !"int"}
!47 = !DILocation(line: 26, column: 7, scope: !48, inlinedAt: !49)
!48 = distinct !DISubprogram(name: "branch", scope: !1, file: !1, line: 24, type: !13, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!49 = distinct !DILocation(line: 24, column: 48, scope: !45)
!50 = !DILocation(line: 26, column: 10, scope: !48, inlinedAt: !49)
!51 = !DILocation(line: 26, column: 28, scope: !48, inlinedAt: !49)
!52 = !DILocation(line: 26, column: 19, scope: !48, inlinedAt: !49)
!53 = !DILocation(line: 27, column: 3, scope: !48, inlinedAt: !49)
!54 = !DILocation(line: 28, column: 15, scope: !48, inlinedAt: !49)
!55 = !DILocation(line: 28, column: 7, scope: !48, inlinedAt: !49)
!56 = !DILocation(line: 28, column: 21, scope: !48, inlinedAt: !49)
!57 = !DILocation(line: 28, column: 33, scope: !48, inlinedAt: !49)
!58 = !DILocation(line: 28, column: 28, scope: !48, inlinedAt: !49)
!59 = !DILocation(line: 29, column: 1, scope: !45)
!60 = !DILocation(line: 26, column: 7, scope: !48)
!61 = !DILocation(line: 26, column: 10, scope: !48)
!62 = !DILocation(line: 26, column: 28, scope: !48)
!63 = !DILocation(line: 26, column: 19, scope: !48)
!64 = !DILocation(line: 27, column: 3, scope: !48)
!65 = !DILocation(line: 28, column: 15, scope: !48)
!66 = !DILocation(line: 28, column: 7, scope: !48)
!67 = !DILocation(line: 28, column: 21, scope: !48)
!68 = !DILocation(line: 28, column: 33, scope: !48)
!69 = !DILocation(line: 28, column: 28, scope: !48)
!70 = !DILocation(line: 29, column: 1, scope: !48)
!71 = distinct !DISubprogram(name: "address", scope: !1, file: !1, line: 36, type: !13, scopeLine: 36, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!72 = !DILocation(line: 38, column: 7, scope: !73, inlinedAt: !74)
!73 = distinct !DISubprogram(name: "address", scope: !1, file: !1, line: 36, type: !13, scopeLine: 36, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!74 = distinct !DILocation(line: 36, column: 49, scope: !71)
!75 = !DILocation(line: 38, column: 10, scope: !73, inlinedAt: !74)
!76 = !DILocation(line: 38, column: 28, scope: !73, inlinedAt: !74)
!77 = !DILocation(line: 38, column: 19, scope: !73, inlinedAt: !74)
!78 = !DILocation(line: 39, column: 3, scope: !73, inlinedAt: !74)
!79 = !DILocation(line: 40, column: 15, scope: !73, inlinedAt: !74)
!80 = !DILocation(line: 40, column: 7, scope: !73, inlinedAt: !74)
!81 = !DILocation(line: 40, column: 21, scope: !73, inlinedAt: !74)
!82 = !DILocation(line: 40, column: 3, scope: !73, inlinedAt: !74)
!83 = !DILocation(line: 40, column: 27, scope: !73, inlinedAt: !74)
!84 = !DILocation(line: 41, column: 1, scope: !71)
!85 = !DILocation(line: 38, column: 7, scope: !73)
!86 = !DILocation(line: 38, column: 10, scope: !73)
!87 = !DILocation(line: 38, column: 28, scope: !73)
!88 = !DILocation(line: 38, column: 19, scope: !73)
!89 = !DILocation(line: 39, column: 3, scope: !73)
!90 = !DILocation(line: 40, column: 15, scope: !73)
!91 = !DILocation(line: 40, column: 7, scope: !73)
!92 = !DILocation(line: 40, column: 21, scope: !73)
!93 = !DILocation(line: 40, column: 3, scope: !73)
!94 = !DILocation(line: 40, column: 27, scope: !73)
!95 = !DILocation(line: 41, column: 1, scope: !73)
!96 = distinct !DISubprogram(name: "doubled", scope: !1, file: !1, line: 46, type: !13, scopeLine: 46, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!97 = !DILocation(line: 48, column: 7, scope: !98, inlinedAt: !99)
!98 = distinct !DISubprogram(name: "doubled", scope: !1, file: !1, line: 46, type: !13, scopeLine: 46, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!99 = distinct !DILocation(line: 46, column: 49, scope: !96)
!100 = !DILocation(line: 48, column: 10, scope: !98, inlinedAt: !99)
!101 = !DILocation(line: 48, column: 28, scope: !98, inlinedAt: !99)
!102 = !DILocation(line: 48, column: 19, scope: !98, inlinedAt: !99)
!103 = !DILocation(line: 49, column: 3, scope: !98, inlinedAt: !99)
!104 = !DILocation(line: 50, column: 25, scope: !98, inlinedAt: !99)
!105 = !DILocation(line: 50, column: 17, scope: !98, inlinedAt: !99)
!106 = !DILocation(line: 50, column: 15, scope: !98, inlinedAt: !99)
!107 = !DILocation(line: 50, column: 3, scope: !98, inlinedAt: !99)
!108 = !DILocation(line: 50, column: 11, scope: !98, inlinedAt: !99)
!109 = !DILocation(line: 51, column: 1, scope: !96)
!110 = !DILocation(line: 48, column: 7, scope: !98)
!111 = !DILocation(line: 48, column: 10, scope: !98)
!112 = !DILocation(line: 48, column: 28, scope: !98)
!113 = !DILocation(line: 48, column: 19, scope: !98)
!114 = !DILocation(line: 49, column: 3, scope: !98)
!115 = !DILocation(line: 50, column: 25, scope: !98)
!116 = !DILocation(line: 50, column: 17, scope: !98)
!117 = !DILocation(line: 50, column: 15, scope: !98)
!118 = !DILocation(line: 50, column: 3, scope: !98)
!119 = !DILocation(line: 50, column: 11, scope: !98)
!120 = !DILocation(line: 51, column: 1, scope: !98)
!121 = distinct !DISubprogram(name: "bins", scope: !1, file: !1, line: 58, type: !13, scopeLine: 58, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!122 = !DILocation(line: 60, column: 7, scope: !123, inlinedAt: !124)
!123 = distinct !DISubprogram(name: "bins", scope: !1, file: !1, line: 58, type: !13, scopeLine: 58, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!124 = distinct !DILocation(line: 58, column: 46, scope: !121)
!125 = !DILocation(line: 60, column: 10, scope: !123, inlinedAt: !124)
!126 = !DILocation(line: 60, column: 28, scope: !123, inlinedAt: !124)
!127 = !DILocation(line: 60, column: 19, scope: !123, inlinedAt: !124)
!128 = !DILocation(line: 61, column: 3, scope: !123, inlinedAt: !124)
!129 = !DILocation(line: 62, column: 16, scope: !123, inlinedAt: !124)
!130 = !DILocation(line: 62, column: 8, scope: !123, inlinedAt: !124)
!131 = !DILocation(line: 62, column: 3, scope: !123, inlinedAt: !124)
!132 = !DILocation(line: 63, column: 3, scope: !123, inlinedAt: !124)
!133 = !DILocation(line: 64, column: 10, scope: !123, inlinedAt: !124)
!134 = !DILocation(line: 64, column: 25, scope: !123, inlinedAt: !124)
!135 = !DILocation(line: 64, column: 23, scope: !123, inlinedAt: !124)
!136 = !DILocation(line: 64, column: 15, scope: !123, inlinedAt: !124)
!137 = !DILocation(line: 65, column: 1, scope: !121)
!138 = !DILocation(line: 60, column: 7, scope: !123)
!139 = !DILocation(line: 60, column: 10, scope: !123)
!140 = !DILocation(line: 60, column: 28, scope: !123)
!141 = !DILocation(line: 60, column: 19, scope: !123)
!142 = !DILocation(line: 61, column: 3, scope: !123)
!143 = !DILocation(line: 62, column: 16, scope: !123)
!144 = !DILocation(line: 62, column: 8, scope: !123)
!145 = !DILocation(line: 62, column: 3, scope: !123)
!146 = !DILocation(line: 63, column: 3, scope: !123)
!147 = !DILocation(line: 64, column: 10, scope: !123)
!148 = !DILocation(line: 64, column: 25, scope: !123)
!149 = !DILocation(line: 64, column: 23, scope: !123)
!150 = !DILocation(line: 64, column: 15, scope: !123)
!151 = !DILocation(line: 65, column: 1, scope: !123)
!152 = distinct !DISubprogram(name: "stack", scope: !1, file: !1, line: 72, type: !13, scopeLine: 72, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!153 = !DILocation(line: 73, column: 3, scope: !154, inlinedAt: !155)
!154 = distinct !DISubprogram(name: "stack", scope: !1, file: !1, line: 72, type: !13, scopeLine: 72, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!155 = distinct !DILocation(line: 72, column: 47, scope: !152)
!156 = !DILocation(line: 74, column: 29, scope: !154, inlinedAt: !155)
!157 = !DILocation(line: 74, column: 3, scope: !154, inlinedAt: !155)
!158 = !DILocation(line: 74, column: 47, scope: !154, inlinedAt: !155)
!159 = !DILocation(line: 74, column: 60, scope: !154, inlinedAt: !155)
!160 = !DILocation(line: 74, column: 43, scope: !154, inlinedAt: !155)
!161 = distinct !{!161, !157, !162}
!162 = !DILocation(line: 74, column: 62, scope: !154, inlinedAt: !155)
!163 = !DILocation(line: 75, column: 19, scope: !154, inlinedAt: !155)
!164 = !DILocation(line: 75, column: 13, scope: !154, inlinedAt: !155)
!165 = !DILocation(line: 75, column: 23, scope: !154, inlinedAt: !155)
!166 = !DILocation(line: 75, column: 3, scope: !154, inlinedAt: !155)
!167 = !DILocation(line: 75, column: 11, scope: !154, inlinedAt: !155)
!168 = !DILocation(line: 76, column: 1, scope: !154, inlinedAt: !155)
!169 = !DILocation(line: 76, column: 1, scope: !152)
!170 = !DILocation(line: 73, column: 3, scope: !154)
!171 = !DILocation(line: 74, column: 29, scope: !154)
!172 = !DILocation(line: 74, column: 3, scope: !154)
!173 = !DILocation(line: 75, column: 19, scope: !154)
!174 = !DILocation(line: 75, column: 13, scope: !154)
!175 = !DILocation(line: 75, column: 23, scope: !154)
!176 = !DILocation(line: 75, column: 3, scope: !154)
!177 = !DILocation(line: 75, column: 11, scope: !154)
!178 = !DILocation(line: 76, column: 1, scope: !154)
!179 = !DILocation(line: 74, column: 47, scope: !154)
!180 = !DILocation(line: 74, column: 60, scope: !154)
!181 = !DILocation(line: 74, column: 43, scope: !154)
!182 = distinct !{!182, !172, !183}
!183 = !DILocation(line: 74, column: 62, scope: !154)
!184 = distinct !DISubprogram(name: "selected", scope: !1, file: !1, line: 81, type: !13, scopeLine: 81, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!185 = !DILocation(line: 83, column: 7, scope: !186, inlinedAt: !187)
!186 = distinct !DISubprogram(name: "selected", scope: !1, file: !1, line: 81, type: !13, scopeLine: 81, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!187 = distinct !DILocation(line: 81, column: 52, scope: !184)
!188 = !DILocation(line: 83, column: 10, scope: !186, inlinedAt: !187)
!189 = !DILocation(line: 83, column: 28, scope: !186, inlinedAt: !187)
!190 = !DILocation(line: 83, column: 19, scope: !186, inlinedAt: !187)
!191 = !DILocation(line: 84, column: 3, scope: !186, inlinedAt: !187)
!192 = !DILocation(line: 85, column: 17, scope: !186, inlinedAt: !187)
!193 = !DILocation(line: 85, column: 26, scope: !186, inlinedAt: !187)
!194 = !DILocation(line: 86, column: 3, scope: !186, inlinedAt: !187)
!195 = !{i64 2147547906}
!196 = !DILocation(line: 87, column: 24, scope: !186, inlinedAt: !187)
!197 = !DILocation(line: 87, column: 3, scope: !186, inlinedAt: !187)
!198 = !DILocation(line: 87, column: 11, scope: !186, inlinedAt: !187)
!199 = !DILocation(line: 88, column: 1, scope: !184)
!200 = !DILocation(line: 83, column: 7, scope: !186)
!201 = !DILocation(line: 83, column: 10, scope: !186)
!202 = !DILocation(line: 83, column: 28, scope: !186)
!203 = !DILocation(line: 83, column: 19, scope: !186)
!204 = !DILocation(line: 84, column: 3, scope: !186)
!205 = !DILocation(line: 85, column: 17, scope: !186)
!206 = !DILocation(line: 85, column: 26, scope: !186)
!207 = !DILocation(line: 86, column: 3, scope: !186)
!208 = !DILocation(line: 87, column: 24, scope: !186)
!209 = !DILocation(line: 87, column: 3, scope: !186)
!210 = !DILocation(line: 87, column: 11, scope: !186)
!211 = !DILocation(line: 88, column: 1, scope: !186)
!212 = distinct !DISubprogram(name: "other_lane", scope: !1, file: !1, line: 95, type: !13, scopeLine: 95, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!213 = !{i32 1, i32 0, i32 0}
!214 = !{!"none", !"none", !"none"}
!215 = !{!"int*", !"int", !"int"}
!216 = !{!"", !"", !""}
!217 = !DILocation(line: 97, column: 7, scope: !218, inlinedAt: !219)
!218 = distinct !DISubprogram(name: "other_lane", scope: !1, file: !1, line: 95, type: !13, scopeLine: 95, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!219 = distinct !DILocation(line: 95, column: 62, scope: !212)
!220 = !DILocation(line: 97, column: 10, scope: !218, inlinedAt: !219)
!221 = !DILocation(line: 97, column: 28, scope: !218, inlinedAt: !219)
!222 = !DILocation(line: 97, column: 19, scope: !218, inlinedAt: !219)
!223 = !DILocation(line: 98, column: 3, scope: !218, inlinedAt: !219)
!224 = !DILocation(line: 99, column: 39, scope: !218, inlinedAt: !219)
!225 = !DILocation(line: 99, column: 13, scope: !218, inlinedAt: !219)
!226 = !DILocation(line: 99, column: 48, scope: !218, inlinedAt: !219)
!227 = !DILocation(line: 99, column: 3, scope: !218, inlinedAt: !219)
!228 = !DILocation(line: 99, column: 11, scope: !218, inlinedAt: !219)
!229 = !DILocation(line: 100, column: 1, scope: !212)
!230 = !DILocation(line: 97, column: 7, scope: !218)
!231 = !DILocation(line: 97, column: 10, scope: !218)
!232 = !DILocation(line: 97, column: 28, scope: !218)
!233 = !DILocation(line: 97, column: 19, scope: !218)
!234 = !DILocation(line: 98, column: 3, scope: !218)
!235 = !DILocation(line: 99, column: 39, scope: !218)
!236 = !DILocation(line: 99, column: 13, scope: !218)
!237 = !DILocation(line: 99, column: 48, scope: !218)
!238 = !DILocation(line: 99, column: 3, scope: !218)
!239 = !DILocation(line: 99, column: 11, scope: !218)
!240 = !DILocation(line: 100, column: 1, scope: !218)
!241 = distinct !DISubprogram(name: "masked", scope: !1, file: !1, line: 107, type: !13, scopeLine: 107, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!242 = !DILocation(line: 109, column: 35, scope: !243, inlinedAt: !244)
!243 = distinct !DISubprogram(name: "masked", scope: !1, file: !1, line: 107, type: !13, scopeLine: 107, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!244 = distinct !DILocation(line: 107, column: 47, scope: !241)
!245 = !DILocation(line: 109, column: 27, scope: !243, inlinedAt: !244)
!246 = !DILocation(line: 109, column: 3, scope: !243, inlinedAt: !244)
!247 = !DILocation(line: 109, column: 33, scope: !243, inlinedAt: !244)
!248 = !{!10, !10, i64 0}
!249 = !DILocation(line: 110, column: 3, scope: !243, inlinedAt: !244)
!250 = !DILocation(line: 111, column: 14, scope: !243, inlinedAt: !244)
!251 = !DILocation(line: 111, column: 23, scope: !243, inlinedAt: !244)
!252 = !DILocation(line: 111, column: 28, scope: !243, inlinedAt: !244)
!253 = !DILocation(line: 111, column: 3, scope: !243, inlinedAt: !244)
!254 = !DILocation(line: 111, column: 11, scope: !243, inlinedAt: !244)
!255 = !DILocation(line: 112, column: 1, scope: !241)
!256 = !DILocation(line: 109, column: 35, scope: !243)
!257 = !DILocation(line: 109, column: 27, scope: !243)
!258 = !DILocation(line: 109, column: 3, scope: !243)
!259 = !DILocation(line: 109, column: 33, scope: !243)
!260 = !DILocation(line: 110, column: 3, scope: !243)
!261 = !DILocation(line: 111, column: 14, scope: !243)
!262 = !DILocation(line: 111, column: 23, scope: !243)
!263 = !DILocation(line: 111, column: 28, scope: !243)
!264 = !DILocation(line: 111, column: 3, scope: !243)
!265 = !DILocation(line: 111, column: 11, scope: !243)
!266 = !DILocation(line: 112, column: 1, scope: !243)
!267 = distinct !DISubprogram(name: "padding", scope: !1, file: !1, line: 118, type: !13, scopeLine: 118, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!268 = !{i32 1}
!269 = !{!"none"}
!270 = !{!"struct padded*"}
!271 = !{!""}
!272 = !DILocation(line: 120, column: 55, scope: !273, inlinedAt: !274)
!273 = distinct !DISubprogram(name: "padding", scope: !1, file: !1, line: 118, type: !13, scopeLine: 118, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!274 = distinct !DILocation(line: 118, column: 48, scope: !267)
!275 = !DILocation(line: 120, column: 37, scope: !273, inlinedAt: !274)
!276 = !DILocation(line: 120, column: 47, scope: !273, inlinedAt: !274)
!277 = !DILocation(line: 120, column: 53, scope: !273, inlinedAt: !274)
!278 = !{!279, !280, i64 8}
!279 = !{!"padded", !10, i64 0, !9, i64 4, !280, i64 8}
!280 = !{!"short", !10, i64 0}
!281 = !DILocation(line: 120, column: 29, scope: !273, inlinedAt: !274)
!282 = !DILocation(line: 120, column: 35, scope: !273, inlinedAt: !274)
!283 = !{!279, !9, i64 4}
!284 = !DILocation(line: 120, column: 19, scope: !273, inlinedAt: !274)
!285 = !DILocation(line: 120, column: 17, scope: !273, inlinedAt: !274)
!286 = !{!279, !10, i64 0}
!287 = !DILocation(line: 121, column: 3, scope: !273, inlinedAt: !274)
!288 = !DILocation(line: 122, column: 33, scope: !273, inlinedAt: !274)
!289 = !DILocation(line: 122, column: 24, scope: !273, inlinedAt: !274)
!290 = !{!280, !280, i64 0}
!291 = !DILocation(line: 123, column: 14, scope: !273, inlinedAt: !274)
!292 = !DILocation(line: 124, column: 3, scope: !273, inlinedAt: !274)
!293 = !DILocation(line: 124, column: 13, scope: !273, inlinedAt: !274)
!294 = !DILocation(line: 125, column: 1, scope: !267)
!295 = !DILocation(line: 120, column: 55, scope: !273)
!296 = !DILocation(line: 120, column: 37, scope: !273)
!297 = !DILocation(line: 120, column: 47, scope: !273)
!298 = !DILocation(line: 120, column: 53, scope: !273)
!299 = !DILocation(line: 120, column: 29, scope: !273)
!300 = !DILocation(line: 120, column: 35, scope: !273)
!301 = !DILocation(line: 120, column: 19, scope: !273)
!302 = !DILocation(line: 120, column: 17, scope: !273)
!303 = !DILocation(line: 121, column: 3, scope: !273)
!304 = !DILocation(line: 122, column: 33, scope: !273)
!305 = !DILocation(line: 122, column: 24, scope: !273)
!306 = !DILocation(line: 123, column: 14, scope: !273)
!307 = !DILocation(line: 124, column: 3, scope: !273)
!308 = !DILocation(line: 124, column: 13, scope: !273)
!309 = !DILocation(line: 125, column: 1, scope: !273)
