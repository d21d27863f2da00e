; `../update.py` makes this file from speculation.cl.
; CPUS: tahiti gfx900 gfx942 gfx1030 gfx1100 gfx1201
; LAUNCH: --sanitize --kernel compared --global 128 --local 128 i32[128] i32:127
; EXPECT: 0=2,2
; LAUNCH: --sanitize --kernel compared --global 128 --local 128 i32[128] i32:0
; FAILS: a race on offset 0 of the LDS variable 'compared.shared'
; FAILS: speculation.cl:15
; FAILS: speculation.cl:17
; LAUNCH: --sanitize --kernel used_later --global 256 --local 256 i32[256]:1 i32:255
; EXPECT: 0=7,7
; LAUNCH: --sanitize --kernel used_later --global 256 --local 256 i32[256]:1 i32:3
; FAILS: a race on offset 0 of the LDS variable 'used_later.shared'
; FAILS: a load by wave 0
; FAILS: speculation.cl:37
; FAILS: speculation.cl:39
; FAILS: the value that was loaded is in use
; LAUNCH: --sanitize --kernel masked_store --global 128 --local 128 i64[128]:1
; EXPECT: 0=7,7
; LAUNCH: --sanitize --kernel one_field --global 128 --local 128 i32[128] i32:1
; EXPECT: 0=5,5
; LAUNCH: --sanitize --kernel one_field --global 128 --local 128 i32[128] i32:0
; FAILS: a race on offset 0
; FAILS: speculation.cl:70
; LAUNCH: --sanitize --kernel long_sum --global 128 --local 128 i32[128] i32:2 i32:0
; FAILS: a race
; FAILS: speculation.cl:84
; FAILS: speculation.cl:87
; LAUNCH: --sanitize --kernel long_sum --global 128 --local 128 i32[128] i32:2 i32:1
; EXPECT: 0=128,128

source_filename = "speculation.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@compared.shared = internal unnamed_addr addrspace(3) global i32 undef, align 4
@used_later.shared = internal unnamed_addr addrspace(3) global i32 undef, align 4
@masked_store.shared = internal unnamed_addr addrspace(3) global i64 undef, align 8
@one_field.shared = internal unnamed_addr addrspace(3) global [2 x i32] undef, align 8
@long_sum.tile = internal unnamed_addr addrspace(3) global [128 x i32] undef, align 4

define protected amdgpu_kernel void @compared(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !12 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !19
  %4 = icmp eq i32 %3, 0, !dbg !22
  br i1 %4, label %5, label %6, !dbg !22

5:                                                ; preds = %2
  store i32 5, ptr addrspace(3) @compared.shared, align 4, !dbg !23, !tbaa !8
  br label %6, !dbg !24

6:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !25
  tail call void @llvm.amdgcn.s.barrier(), !dbg !25
  fence syncscope("workgroup") acquire, !dbg !25
  %7 = icmp eq i32 %3, %1, !dbg !26
  %8 = load i32, ptr addrspace(3) @compared.shared, align 4
  %9 = icmp sgt i32 %8, 3
  %10 = select i1 %7, i1 %9, i1 false, !dbg !27
  br i1 %10, label %11, label %14, !dbg !27

11:                                               ; preds = %6
  %12 = zext nneg i32 %1 to i64
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12
  store i32 1, ptr addrspace(1) %13, align 4, !dbg !28, !tbaa !8
  br label %14, !dbg !29

14:                                               ; preds = %11, %6
  tail call void asm sideeffect "", "~{memory}"() #8, !dbg !30, !srcloc !31
  %15 = icmp eq i32 %3, 127, !dbg !32
  br i1 %15, label %16, label %17, !dbg !32

16:                                               ; preds = %14
  store i32 2, ptr addrspace(3) @compared.shared, align 4, !dbg !33, !tbaa !8
  br label %17, !dbg !34

17:                                               ; preds = %14, %16
  fence syncscope("workgroup") release, !dbg !35
  tail call void @llvm.amdgcn.s.barrier(), !dbg !35
  fence syncscope("workgroup") acquire, !dbg !35
  %18 = load i32, ptr addrspace(3) @compared.shared, align 4, !dbg !36, !tbaa !8
  %19 = zext nneg i32 %3 to i64, !dbg !37
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !37
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !38, !tbaa !8
  %22 = add nsw i32 %21, %18, !dbg !38
  store i32 %22, ptr addrspace(1) %20, align 4, !dbg !38, !tbaa !8
  ret void, !dbg !39
}

define protected void @__clang_ocl_kern_imp_compared(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !20 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !40
  %4 = icmp eq i32 %3, 0, !dbg !41
  br i1 %4, label %5, label %6, !dbg !41

5:                                                ; preds = %2
  store i32 5, ptr addrspace(3) @compared.shared, align 4, !dbg !42, !tbaa !8
  br label %6, !dbg !43

6:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !44
  tail call void @llvm.amdgcn.s.barrier(), !dbg !44
  fence syncscope("workgroup") acquire, !dbg !44
  %7 = icmp eq i32 %3, %1, !dbg !45
  %8 = load i32, ptr addrspace(3) @compared.shared, align 4
  %9 = icmp sgt i32 %8, 3
  %10 = select i1 %7, i1 %9, i1 false, !dbg !46
  br i1 %10, label %11, label %14, !dbg !46

11:                                               ; preds = %6
  %12 = zext nneg i32 %1 to i64
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12
  store i32 1, ptr addrspace(1) %13, align 4, !dbg !47, !tbaa !8
  br label %14, !dbg !48

14:                                               ; preds = %11, %6
  tail call void asm sideeffect "", "~{memory}"() #8, !dbg !49, !srcloc !31
  %15 = icmp eq i32 %3, 127, !dbg !50
  br i1 %15, label %16, label %17, !dbg !50

16:                                               ; preds = %14
  store i32 2, ptr addrspace(3) @compared.shared, align 4, !dbg !51, !tbaa !8
  br label %17, !dbg !52

17:                                               ; preds = %16, %14
  fence syncscope("workgroup") release, !dbg !53
  tail call void @llvm.amdgcn.s.barrier(), !dbg !53
  fence syncscope("workgroup") acquire, !dbg !53
  %18 = load i32, ptr addrspace(3) @compared.shared, align 4, !dbg !54, !tbaa !8
  %19 = zext nneg i32 %3 to i64, !dbg !55
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !55
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !56, !tbaa !8
  %22 = add nsw i32 %21, %18, !dbg !56
  store i32 %22, ptr addrspace(1) %20, align 4, !dbg !56, !tbaa !8
  ret void, !dbg !57
}

define protected amdgpu_kernel void @used_later(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !58 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !59
  %4 = icmp eq i32 %3, 0, !dbg !62
  br i1 %4, label %5, label %6, !dbg !62

5:                                                ; preds = %2
  store i32 5, ptr addrspace(3) @used_later.shared, align 4, !dbg !63, !tbaa !8
  br label %6, !dbg !64

6:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !65
  tail call void @llvm.amdgcn.s.barrier(), !dbg !65
  fence syncscope("workgroup") acquire, !dbg !65
  %7 = zext nneg i32 %3 to i64, !dbg !66
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7, !dbg !66
  %9 = load i32, ptr addrspace(1) %8, align 4, !dbg !66, !tbaa !8, !amdgpu.noclobber !14
  %10 = load i32, ptr addrspace(3) @used_later.shared, align 4, !dbg !67
  tail call void asm sideeffect "", "~{memory}"() #8, !dbg !68, !srcloc !69
  %11 = icmp eq i32 %3, 255, !dbg !70
  br i1 %11, label %12, label %13, !dbg !70

12:                                               ; preds = %6
  store i32 6, ptr addrspace(3) @used_later.shared, align 4, !dbg !71, !tbaa !8
  br label %13, !dbg !72

13:                                               ; preds = %6, %12
  %14 = icmp eq i32 %3, %1, !dbg !67
  %15 = select i1 %14, i32 %10, i32 0, !dbg !67
  %16 = add nsw i32 %15, %9, !dbg !67
  fence syncscope("workgroup") release, !dbg !73
  tail call void @llvm.amdgcn.s.barrier(), !dbg !73
  fence syncscope("workgroup") acquire, !dbg !73
  %17 = load i32, ptr addrspace(3) @used_later.shared, align 4, !dbg !74, !tbaa !8
  %18 = add nsw i32 %16, %17, !dbg !75
  store i32 %18, ptr addrspace(1) %8, align 4, !dbg !76, !tbaa !8
  ret void, !dbg !77
}

define protected void @__clang_ocl_kern_imp_used_later(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !60 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !78
  %4 = icmp eq i32 %3, 0, !dbg !79
  br i1 %4, label %5, label %6, !dbg !79

5:                                                ; preds = %2
  store i32 5, ptr addrspace(3) @used_later.shared, align 4, !dbg !80, !tbaa !8
  br label %6, !dbg !81

6:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !82
  tail call void @llvm.amdgcn.s.barrier(), !dbg !82
  fence syncscope("workgroup") acquire, !dbg !82
  %7 = zext nneg i32 %3 to i64, !dbg !83
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7, !dbg !83
  %9 = load i32, ptr addrspace(1) %8, align 4, !dbg !83, !tbaa !8
  %10 = load i32, ptr addrspace(3) @used_later.shared, align 4, !dbg !84
  tail call void asm sideeffect "", "~{memory}"() #8, !dbg !85, !srcloc !69
  %11 = icmp eq i32 %3, 255, !dbg !86
  br i1 %11, label %12, label %13, !dbg !86

12:                                               ; preds = %6
  store i32 6, ptr addrspace(3) @used_later.shared, align 4, !dbg !87, !tbaa !8
  br label %13, !dbg !88

13:                                               ; preds = %12, %6
  %14 = icmp eq i32 %3, %1, !dbg !84
  %15 = select i1 %14, i32 %10, i32 0, !dbg !84
  %16 = add nsw i32 %15, %9, !dbg !84
  fence syncscope("workgroup") release, !dbg !89
  tail call void @llvm.amdgcn.s.barrier(), !dbg !89
  fence syncscope("workgroup") acquire, !dbg !89
  %17 = load i32, ptr addrspace(3) @used_later.shared, align 4, !dbg !90, !tbaa !8
  %18 = add nsw i32 %16, %17, !dbg !91
  store i32 %18, ptr addrspace(1) %8, align 4, !dbg !92, !tbaa !8
  ret void, !dbg !93
}

define protected amdgpu_kernel void @masked_store(ptr addrspace(1) noundef align 8 captures(none) %0) local_unnamed_addr #2 !dbg !94 !kernel_arg_addr_space !95 !kernel_arg_access_qual !96 !kernel_arg_type !97 !kernel_arg_base_type !97 !kernel_arg_type_qual !98 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !99
  %3 = icmp eq i32 %2, 0, !dbg !102
  br i1 %3, label %4, label %5, !dbg !102

4:                                                ; preds = %1
  store i64 5, ptr addrspace(3) @masked_store.shared, align 8, !dbg !103, !tbaa !104
  br label %5, !dbg !106

5:                                                ; preds = %4, %1
  fence syncscope("workgroup") release, !dbg !107
  tail call void @llvm.amdgcn.s.barrier(), !dbg !107
  fence syncscope("workgroup") acquire, !dbg !107
  %6 = zext nneg i32 %2 to i64, !dbg !108
  %7 = getelementptr inbounds nuw i64, ptr addrspace(1) %0, i64 %6, !dbg !108
  %8 = load i64, ptr addrspace(1) %7, align 8, !dbg !108, !tbaa !104, !amdgpu.noclobber !14
  %9 = load i64, ptr addrspace(3) @masked_store.shared, align 8, !dbg !109
  %10 = add nsw i64 %9, %8, !dbg !109
  %11 = icmp eq i32 %2, 127, !dbg !110
  br i1 %11, label %12, label %13, !dbg !110

12:                                               ; preds = %5
  store i64 %10, ptr addrspace(3) @masked_store.shared, align 8, !dbg !111, !tbaa !104
  br label %13, !dbg !112

13:                                               ; preds = %5, %12
  %14 = icmp samesign ugt i32 %2, 95, !dbg !109
  %15 = select i1 %14, i64 %10, i64 %8, !dbg !109
  fence syncscope("workgroup") release, !dbg !113
  tail call void @llvm.amdgcn.s.barrier(), !dbg !113
  fence syncscope("workgroup") acquire, !dbg !113
  %16 = load i64, ptr addrspace(3) @masked_store.shared, align 8, !dbg !114, !tbaa !104
  %17 = add nsw i64 %16, %15, !dbg !115
  store i64 %17, ptr addrspace(1) %7, align 8, !dbg !116, !tbaa !104
  ret void, !dbg !117
}

define protected void @__clang_ocl_kern_imp_masked_store(ptr addrspace(1) noundef align 8 captures(none) %0) local_unnamed_addr #3 !dbg !100 !kernel_arg_addr_space !95 !kernel_arg_access_qual !96 !kernel_arg_type !97 !kernel_arg_base_type !97 !kernel_arg_type_qual !98 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !118
  %3 = icmp eq i32 %2, 0, !dbg !119
  br i1 %3, label %4, label %5, !dbg !119

4:                                                ; preds = %1
  store i64 5, ptr addrspace(3) @masked_store.shared, align 8, !dbg !120, !tbaa !104
  br label %5, !dbg !121

5:                                                ; preds = %4, %1
  fence syncscope("workgroup") release, !dbg !122
  tail call void @llvm.amdgcn.s.barrier(), !dbg !122
  fence syncscope("workgroup") acquire, !dbg !122
  %6 = zext nneg i32 %2 to i64, !dbg !123
  %7 = getelementptr inbounds nuw i64, ptr addrspace(1) %0, i64 %6, !dbg !123
  %8 = load i64, ptr addrspace(1) %7, align 8, !dbg !123, !tbaa !104
  %9 = load i64, ptr addrspace(3) @masked_store.shared, align 8, !dbg !124
  %10 = add nsw i64 %9, %8, !dbg !124
  %11 = icmp eq i32 %2, 127, !dbg !125
  br i1 %11, label %12, label %13, !dbg !125

12:                                               ; preds = %5
  store i64 %10, ptr addrspace(3) @masked_store.shared, align 8, !dbg !126, !tbaa !104
  br label %13, !dbg !127

13:                                               ; preds = %12, %5
  %14 = icmp samesign ugt i32 %2, 95, !dbg !124
  %15 = select i1 %14, i64 %10, i64 %8, !dbg !124
  fence syncscope("workgroup") release, !dbg !128
  tail call void @llvm.amdgcn.s.barrier(), !dbg !128
  fence syncscope("workgroup") acquire, !dbg !128
  %16 = load i64, ptr addrspace(3) @masked_store.shared, align 8, !dbg !129, !tbaa !104
  %17 = add nsw i64 %16, %15, !dbg !130
  store i64 %17, ptr addrspace(1) %7, align 8, !dbg !131, !tbaa !104
  ret void, !dbg !132
}

define protected amdgpu_kernel void @one_field(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !133 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !134
  %4 = icmp samesign ult i32 %3, 2, !dbg !137
  br i1 %4, label %5, label %7, !dbg !137

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @one_field.shared, i32 %3
  store i32 5, ptr addrspace(3) %6, align 4, !dbg !138, !tbaa !8
  br label %7, !dbg !139

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !140
  tail call void @llvm.amdgcn.s.barrier(), !dbg !140
  fence syncscope("workgroup") acquire, !dbg !140
  %8 = load i32, ptr addrspace(3) @one_field.shared, align 8, !dbg !141, !tbaa !8
  %9 = icmp eq i32 %3, 127, !dbg !142
  %10 = load i32, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @one_field.shared, i32 4), align 4, !dbg !143
  %11 = select i1 %9, i32 %10, i32 0, !dbg !143
  %12 = add nsw i32 %11, %8, !dbg !144
  %13 = zext nneg i32 %3 to i64, !dbg !145
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %13, !dbg !145
  store i32 %12, ptr addrspace(1) %14, align 4, !dbg !146, !tbaa !8
  tail call void asm sideeffect "", "~{memory}"() #8, !dbg !147, !srcloc !148
  br i1 %9, label %15, label %17, !dbg !149

15:                                               ; preds = %7
  %16 = getelementptr inbounds i32, ptr addrspace(3) @one_field.shared, i32 %1
  store i32 9, ptr addrspace(3) %16, align 4, !dbg !150, !tbaa !8
  br label %17, !dbg !151

17:                                               ; preds = %7, %15
  ret void, !dbg !152
}

define protected void @__clang_ocl_kern_imp_one_field(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !135 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !153
  %4 = icmp samesign ult i32 %3, 2, !dbg !154
  br i1 %4, label %5, label %7, !dbg !154

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @one_field.shared, i32 %3
  store i32 5, ptr addrspace(3) %6, align 4, !dbg !155, !tbaa !8
  br label %7, !dbg !156

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !157
  tail call void @llvm.amdgcn.s.barrier(), !dbg !157
  fence syncscope("workgroup") acquire, !dbg !157
  %8 = load i32, ptr addrspace(3) @one_field.shared, align 8, !dbg !158, !tbaa !8
  %9 = icmp eq i32 %3, 127, !dbg !159
  %10 = load i32, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @one_field.shared, i32 4), align 4, !dbg !160
  %11 = select i1 %9, i32 %10, i32 0, !dbg !160
  %12 = add nsw i32 %11, %8, !dbg !161
  %13 = zext nneg i32 %3 to i64, !dbg !162
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %13, !dbg !162
  store i32 %12, ptr addrspace(1) %14, align 4, !dbg !163, !tbaa !8
  tail call void asm sideeffect "", "~{memory}"() #8, !dbg !164, !srcloc !148
  br i1 %9, label %15, label %17, !dbg !165

15:                                               ; preds = %7
  %16 = getelementptr inbounds i32, ptr addrspace(3) @one_field.shared, i32 %1
  store i32 9, ptr addrspace(3) %16, align 4, !dbg !166, !tbaa !8
  br label %17, !dbg !167

17:                                               ; preds = %15, %7
  ret void, !dbg !168
}

define protected amdgpu_kernel void @long_sum(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #4 !dbg !169 !kernel_arg_addr_space !170 !kernel_arg_access_qual !171 !kernel_arg_type !172 !kernel_arg_base_type !172 !kernel_arg_type_qual !173 {
  %4 = icmp sgt i32 %1, 0, !dbg !174
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x()
  br i1 %4, label %6, label %37, !dbg !177

6:                                                ; preds = %3
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @long_sum.tile, i32 %5
  %8 = icmp eq i32 %2, 0
  br label %9, !dbg !177

9:                                                ; preds = %6, %34
  %10 = phi i32 [ 0, %6 ], [ %35, %34 ]
  %11 = phi i32 [ 0, %6 ], [ %30, %34 ]
  store i32 %10, ptr addrspace(3) %7, align 4, !dbg !178, !tbaa !8
  fence syncscope("workgroup") release, !dbg !179
  tail call void @llvm.amdgcn.s.barrier(), !dbg !179
  fence syncscope("workgroup") acquire, !dbg !179
  br label %13, !dbg !180

12:                                               ; preds = %13
  br i1 %8, label %34, label %33, !dbg !181

13:                                               ; preds = %13, %9
  %14 = phi i32 [ 0, %9 ], [ %31, %13 ]
  %15 = phi i32 [ %11, %9 ], [ %30, %13 ]
  %16 = getelementptr inbounds nuw i32, ptr addrspace(3) @long_sum.tile, i32 %14, !dbg !182
  %17 = load i32, ptr addrspace(3) %16, align 4, !dbg !182, !tbaa !8
  %18 = add nsw i32 %17, %15, !dbg !183
  %19 = getelementptr inbounds nuw i32, ptr addrspace(3) @long_sum.tile, i32 %14, !dbg !182
  %20 = getelementptr inbounds nuw i8, ptr addrspace(3) %19, i32 4, !dbg !182
  %21 = load i32, ptr addrspace(3) %20, align 4, !dbg !182, !tbaa !8
  %22 = add nsw i32 %21, %18, !dbg !183
  %23 = getelementptr inbounds nuw i32, ptr addrspace(3) @long_sum.tile, i32 %14, !dbg !182
  %24 = getelementptr inbounds nuw i8, ptr addrspace(3) %23, i32 8, !dbg !182
  %25 = load i32, ptr addrspace(3) %24, align 4, !dbg !182, !tbaa !8
  %26 = add nsw i32 %25, %22, !dbg !183
  %27 = getelementptr inbounds nuw i32, ptr addrspace(3) @long_sum.tile, i32 %14, !dbg !182
  %28 = getelementptr inbounds nuw i8, ptr addrspace(3) %27, i32 12, !dbg !182
  %29 = load i32, ptr addrspace(3) %28, align 4, !dbg !182, !tbaa !8
  %30 = add nsw i32 %29, %26, !dbg !183
  %31 = add nuw nsw i32 %14, 4, !dbg !184
  %32 = icmp eq i32 %31, 128, !dbg !185
  br i1 %32, label %12, label %13, !dbg !180, !llvm.loop !186

33:                                               ; preds = %12
  fence syncscope("workgroup") release, !dbg !189
  tail call void @llvm.amdgcn.s.barrier(), !dbg !189
  fence syncscope("workgroup") acquire, !dbg !189
  br label %34, !dbg !189

34:                                               ; preds = %33, %12
  %35 = add nuw nsw i32 %10, 1, !dbg !190
  %36 = icmp eq i32 %35, %1, !dbg !174
  br i1 %36, label %37, label %9, !dbg !177, !llvm.loop !191

37:                                               ; preds = %34, %3
  %38 = phi i32 [ 0, %3 ], [ %30, %34 ], !dbg !193
  %39 = zext nneg i32 %5 to i64, !dbg !194
  %40 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %39, !dbg !194
  store i32 %38, ptr addrspace(1) %40, align 4, !dbg !195, !tbaa !8
  ret void, !dbg !196
}

define protected void @__clang_ocl_kern_imp_long_sum(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #5 !dbg !175 !kernel_arg_addr_space !170 !kernel_arg_access_qual !171 !kernel_arg_type !172 !kernel_arg_base_type !172 !kernel_arg_type_qual !173 {
  %4 = icmp sgt i32 %1, 0, !dbg !197
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x()
  br i1 %4, label %6, label %9, !dbg !198

6:                                                ; preds = %3
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @long_sum.tile, i32 %5
  %8 = icmp eq i32 %2, 0
  br label %13, !dbg !198

9:                                                ; preds = %38, %3
  %10 = phi i32 [ 0, %3 ], [ %34, %38 ], !dbg !199
  %11 = zext nneg i32 %5 to i64, !dbg !200
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !200
  store i32 %10, ptr addrspace(1) %12, align 4, !dbg !201, !tbaa !8
  ret void, !dbg !202

13:                                               ; preds = %6, %38
  %14 = phi i32 [ 0, %6 ], [ %39, %38 ]
  %15 = phi i32 [ 0, %6 ], [ %34, %38 ]
  store i32 %14, ptr addrspace(3) %7, align 4, !dbg !203, !tbaa !8
  fence syncscope("workgroup") release, !dbg !204
  tail call void @llvm.amdgcn.s.barrier(), !dbg !204
  fence syncscope("workgroup") acquire, !dbg !204
  br label %17, !dbg !205

16:                                               ; preds = %17
  br i1 %8, label %38, label %37, !dbg !206

17:                                               ; preds = %17, %13
  %18 = phi i32 [ 0, %13 ], [ %35, %17 ]
  %19 = phi i32 [ %15, %13 ], [ %34, %17 ]
  %20 = getelementptr inbounds nuw i32, ptr addrspace(3) @long_sum.tile, i32 %18, !dbg !207
  %21 = load i32, ptr addrspace(3) %20, align 4, !dbg !207, !tbaa !8
  %22 = add nsw i32 %21, %19, !dbg !208
  %23 = getelementptr inbounds nuw i32, ptr addrspace(3) @long_sum.tile, i32 %18, !dbg !207
  %24 = getelementptr inbounds nuw i8, ptr addrspace(3) %23, i32 4, !dbg !207
  %25 = load i32, ptr addrspace(3) %24, align 4, !dbg !207, !tbaa !8
  %26 = add nsw i32 %25, %22, !dbg !208
  %27 = getelementptr inbounds nuw i32, ptr addrspace(3) @long_sum.tile, i32 %18, !dbg !207
  %28 = getelementptr inbounds nuw i8, ptr addrspace(3) %27, i32 8, !dbg !207
  %29 = load i32, ptr addrspace(3) %28, align 4, !dbg !207, !tbaa !8
  %30 = add nsw i32 %29, %26, !dbg !208
  %31 = getelementptr inbounds nuw i32, ptr addrspace(3) @long_sum.tile, i32 %18, !dbg !207
  %32 = getelementptr inbounds nuw i8, ptr addrspace(3) %31, i32 12, !dbg !207
  %33 = load i32, ptr addrspace(3) %32, align 4, !dbg !207, !tbaa !8
  %34 = add nsw i32 %33, %30, !dbg !208
  %35 = add nuw nsw i32 %18, 4, !dbg !209
  %36 = icmp eq i32 %35, 128, !dbg !210
  br i1 %36, label %16, label %17, !dbg !205, !llvm.loop !211

37:                                               ; preds = %16
  fence syncscope("workgroup") release, !dbg !213
  tail call void @llvm.amdgcn.s.barrier(), !dbg !213
  fence syncscope("workgroup") acquire, !dbg !213
  br label %38, !dbg !213

38:                                               ; preds = %16, %37
  %39 = add nuw nsw i32 %14, 1, !dbg !214
  %40 = icmp eq i32 %39, %1, !dbg !197
  br i1 %40, label %9, label %13, !dbg !198, !llvm.loop !215
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #6

declare void @llvm.amdgcn.s.barrier() #7

attributes #0 = { convergent norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline convergent norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #3 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #4 = { convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #5 = { alwaysinline convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #6 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #7 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #8 = { convergent nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!opencl.ocl.version = !{!7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "speculation.cl", directory: ".", checksumkind: CSK_MD5, checksum: "6ddc015fe13a64608725eec00c37ef77")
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
!12 = distinct !DISubprogram(name: "compared", scope: !1, file: !1, line: 11, type: !13, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !{i32 1, i32 0}
!16 = !{!"none", !"none"}
!17 = !{!"int*", !"int"}
!18 = !{!"", !""}
!19 = !DILocation(line: 13, column: 7, scope: !20, inlinedAt: !21)
!20 = distinct !DISubprogram(name: "compared", scope: !1, file: !1, line: 11, type: !13, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!21 = distinct !DILocation(line: 11, column: 51, scope: !12)
!22 = !DILocation(line: 13, column: 10, scope: !20, inlinedAt: !21)
!23 = !DILocation(line: 13, column: 23, scope: !20, inlinedAt: !21)
!24 = !DILocation(line: 13, column: 16, scope: !20, inlinedAt: !21)
!25 = !DILocation(line: 14, column: 3, scope: !20, inlinedAt: !21)
!26 = !DILocation(line: 15, column: 10, scope: !20, inlinedAt: !21)
!27 = !DILocation(line: 15, column: 20, scope: !20, inlinedAt: !21)
!28 = !DILocation(line: 15, column: 43, scope: !20, inlinedAt: !21)
!29 = !DILocation(line: 15, column: 35, scope: !20, inlinedAt: !21)
!30 = !DILocation(line: 16, column: 3, scope: !20, inlinedAt: !21)
!31 = !{i64 2147536775}
!32 = !DILocation(line: 17, column: 10, scope: !20, inlinedAt: !21)
!33 = !DILocation(line: 17, column: 25, scope: !20, inlinedAt: !21)
!34 = !DILocation(line: 17, column: 18, scope: !20, inlinedAt: !21)
!35 = !DILocation(line: 18, column: 3, scope: !20, inlinedAt: !21)
!36 = !DILocation(line: 19, column: 14, scope: !20, inlinedAt: !21)
!37 = !DILocation(line: 19, column: 3, scope: !20, inlinedAt: !21)
!38 = !DILocation(line: 19, column: 11, scope: !20, inlinedAt: !21)
!39 = !DILocation(line: 20, column: 1, scope: !12)
!40 = !DILocation(line: 13, column: 7, scope: !20)
!41 = !DILocation(line: 13, column: 10, scope: !20)
!42 = !DILocation(line: 13, column: 23, scope: !20)
!43 = !DILocation(line: 13, column: 16, scope: !20)
!44 = !DILocation(line: 14, column: 3, scope: !20)
!45 = !DILocation(line: 15, column: 10, scope: !20)
!46 = !DILocation(line: 15, column: 20, scope: !20)
!47 = !DILocation(line: 15, column: 43, scope: !20)
!48 = !DILocation(line: 15, column: 35, scope: !20)
!49 = !DILocation(line: 16, column: 3, scope: !20)
!50 = !DILocation(line: 17, column: 10, scope: !20)
!51 = !DILocation(line: 17, column: 25, scope: !20)
!52 = !DILocation(line: 17, column: 18, scope: !20)
!53 = !DILocation(line: 18, column: 3, scope: !20)
!54 = !DILocation(line: 19, column: 14, scope: !20)
!55 = !DILocation(line: 19, column: 3, scope: !20)
!56 = !DILocation(line: 19, column: 11, scope: !20)
!57 = !DILocation(line: 20, column: 1, scope: !20)
!58 = distinct !DISubprogram(name: "used_later", scope: !1, file: !1, line: 32, type: !13, scopeLine: 32, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!59 = !DILocation(line: 34, column: 7, scope: !60, inlinedAt: !61)
!60 = distinct !DISubprogram(name: "used_later", scope: !1, file: !1, line: 32, type: !13, scopeLine: 32, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!61 = distinct !DILocation(line: 32, column: 53, scope: !58)
!62 = !DILocation(line: 34, column: 10, scope: !60, inlinedAt: !61)
!63 = !DILocation(line: 34, column: 23, scope: !60, inlinedAt: !61)
!64 = !DILocation(line: 34, column: 16, scope: !60, inlinedAt: !61)
!65 = !DILocation(line: 35, column: 3, scope: !60, inlinedAt: !61)
!66 = !DILocation(line: 36, column: 13, scope: !60, inlinedAt: !61)
!67 = !DILocation(line: 37, column: 10, scope: !60, inlinedAt: !61)
!68 = !DILocation(line: 38, column: 3, scope: !60, inlinedAt: !61)
!69 = !{i64 2147538804}
!70 = !DILocation(line: 39, column: 10, scope: !60, inlinedAt: !61)
!71 = !DILocation(line: 39, column: 25, scope: !60, inlinedAt: !61)
!72 = !DILocation(line: 39, column: 18, scope: !60, inlinedAt: !61)
!73 = !DILocation(line: 40, column: 3, scope: !60, inlinedAt: !61)
!74 = !DILocation(line: 41, column: 19, scope: !60, inlinedAt: !61)
!75 = !DILocation(line: 41, column: 17, scope: !60, inlinedAt: !61)
!76 = !DILocation(line: 41, column: 11, scope: !60, inlinedAt: !61)
!77 = !DILocation(line: 42, column: 1, scope: !58)
!78 = !DILocation(line: 34, column: 7, scope: !60)
!79 = !DILocation(line: 34, column: 10, scope: !60)
!80 = !DILocation(line: 34, column: 23, scope: !60)
!81 = !DILocation(line: 34, column: 16, scope: !60)
!82 = !DILocation(line: 35, column: 3, scope: !60)
!83 = !DILocation(line: 36, column: 13, scope: !60)
!84 = !DILocation(line: 37, column: 10, scope: !60)
!85 = !DILocation(line: 38, column: 3, scope: !60)
!86 = !DILocation(line: 39, column: 10, scope: !60)
!87 = !DILocation(line: 39, column: 25, scope: !60)
!88 = !DILocation(line: 39, column: 18, scope: !60)
!89 = !DILocation(line: 40, column: 3, scope: !60)
!90 = !DILocation(line: 41, column: 19, scope: !60)
!91 = !DILocation(line: 41, column: 17, scope: !60)
!92 = !DILocation(line: 41, column: 11, scope: !60)
!93 = !DILocation(line: 42, column: 1, scope: !60)
!94 = distinct !DISubprogram(name: "masked_store", scope: !1, file: !1, line: 47, type: !13, scopeLine: 47, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!95 = !{i32 1}
!96 = !{!"none"}
!97 = !{!"long*"}
!98 = !{!""}
!99 = !DILocation(line: 49, column: 7, scope: !100, inlinedAt: !101)
!100 = distinct !DISubprogram(name: "masked_store", scope: !1, file: !1, line: 47, type: !13, scopeLine: 47, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!101 = distinct !DILocation(line: 47, column: 44, scope: !94)
!102 = !DILocation(line: 49, column: 10, scope: !100, inlinedAt: !101)
!103 = !DILocation(line: 49, column: 23, scope: !100, inlinedAt: !101)
!104 = !{!105, !105, i64 0}
!105 = !{!"long", !10, i64 0}
!106 = !DILocation(line: 49, column: 16, scope: !100, inlinedAt: !101)
!107 = !DILocation(line: 50, column: 3, scope: !100, inlinedAt: !101)
!108 = !DILocation(line: 51, column: 14, scope: !100, inlinedAt: !101)
!109 = !DILocation(line: 52, column: 10, scope: !100, inlinedAt: !101)
!110 = !DILocation(line: 53, column: 10, scope: !100, inlinedAt: !101)
!111 = !DILocation(line: 53, column: 25, scope: !100, inlinedAt: !101)
!112 = !DILocation(line: 53, column: 18, scope: !100, inlinedAt: !101)
!113 = !DILocation(line: 54, column: 3, scope: !100, inlinedAt: !101)
!114 = !DILocation(line: 55, column: 19, scope: !100, inlinedAt: !101)
!115 = !DILocation(line: 55, column: 17, scope: !100, inlinedAt: !101)
!116 = !DILocation(line: 55, column: 11, scope: !100, inlinedAt: !101)
!117 = !DILocation(line: 56, column: 1, scope: !94)
!118 = !DILocation(line: 49, column: 7, scope: !100)
!119 = !DILocation(line: 49, column: 10, scope: !100)
!120 = !DILocation(line: 49, column: 23, scope: !100)
!121 = !DILocation(line: 49, column: 16, scope: !100)
!122 = !DILocation(line: 50, column: 3, scope: !100)
!123 = !DILocation(line: 51, column: 14, scope: !100)
!124 = !DILocation(line: 52, column: 10, scope: !100)
!125 = !DILocation(line: 53, column: 10, scope: !100)
!126 = !DILocation(line: 53, column: 25, scope: !100)
!127 = !DILocation(line: 53, column: 18, scope: !100)
!128 = !DILocation(line: 54, column: 3, scope: !100)
!129 = !DILocation(line: 55, column: 19, scope: !100)
!130 = !DILocation(line: 55, column: 17, scope: !100)
!131 = !DILocation(line: 55, column: 11, scope: !100)
!132 = !DILocation(line: 56, column: 1, scope: !100)
!133 = distinct !DISubprogram(name: "one_field", scope: !1, file: !1, line: 64, type: !13, scopeLine: 64, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!134 = !DILocation(line: 66, column: 7, scope: !135, inlinedAt: !136)
!135 = distinct !DISubprogram(name: "one_field", scope: !1, file: !1, line: 64, type: !13, scopeLine: 64, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!136 = distinct !DILocation(line: 64, column: 51, scope: !133)
!137 = !DILocation(line: 66, column: 10, scope: !135, inlinedAt: !136)
!138 = !DILocation(line: 66, column: 26, scope: !135, inlinedAt: !136)
!139 = !DILocation(line: 66, column: 15, scope: !135, inlinedAt: !136)
!140 = !DILocation(line: 67, column: 3, scope: !135, inlinedAt: !136)
!141 = !DILocation(line: 68, column: 13, scope: !135, inlinedAt: !136)
!142 = !DILocation(line: 68, column: 29, scope: !135, inlinedAt: !136)
!143 = !DILocation(line: 68, column: 26, scope: !135, inlinedAt: !136)
!144 = !DILocation(line: 68, column: 23, scope: !135, inlinedAt: !136)
!145 = !DILocation(line: 68, column: 3, scope: !135, inlinedAt: !136)
!146 = !DILocation(line: 68, column: 11, scope: !135, inlinedAt: !136)
!147 = !DILocation(line: 69, column: 3, scope: !135, inlinedAt: !136)
!148 = !{i64 2147543141}
!149 = !DILocation(line: 70, column: 10, scope: !135, inlinedAt: !136)
!150 = !DILocation(line: 70, column: 32, scope: !135, inlinedAt: !136)
!151 = !DILocation(line: 70, column: 18, scope: !135, inlinedAt: !136)
!152 = !DILocation(line: 71, column: 1, scope: !133)
!153 = !DILocation(line: 66, column: 7, scope: !135)
!154 = !DILocation(line: 66, column: 10, scope: !135)
!155 = !DILocation(line: 66, column: 26, scope: !135)
!156 = !DILocation(line: 66, column: 15, scope: !135)
!157 = !DILocation(line: 67, column: 3, scope: !135)
!158 = !DILocation(line: 68, column: 13, scope: !135)
!159 = !DILocation(line: 68, column: 29, scope: !135)
!160 = !DILocation(line: 68, column: 26, scope: !135)
!161 = !DILocation(line: 68, column: 23, scope: !135)
!162 = !DILocation(line: 68, column: 3, scope: !135)
!163 = !DILocation(line: 68, column: 11, scope: !135)
!164 = !DILocation(line: 69, column: 3, scope: !135)
!165 = !DILocation(line: 70, column: 10, scope: !135)
!166 = !DILocation(line: 70, column: 32, scope: !135)
!167 = !DILocation(line: 70, column: 18, scope: !135)
!168 = !DILocation(line: 71, column: 1, scope: !135)
!169 = distinct !DISubprogram(name: "long_sum", scope: !1, file: !1, line: 80, type: !13, scopeLine: 80, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!170 = !{i32 1, i32 0, i32 0}
!171 = !{!"none", !"none", !"none"}
!172 = !{!"int*", !"int", !"int"}
!173 = !{!"", !"", !""}
!174 = !DILocation(line: 83, column: 27, scope: !175, inlinedAt: !176)
!175 = distinct !DISubprogram(name: "long_sum", scope: !1, file: !1, line: 80, type: !13, scopeLine: 80, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!176 = distinct !DILocation(line: 80, column: 62, scope: !169)
!177 = !DILocation(line: 83, column: 3, scope: !175, inlinedAt: !176)
!178 = !DILocation(line: 84, column: 14, scope: !175, inlinedAt: !176)
!179 = !DILocation(line: 85, column: 5, scope: !175, inlinedAt: !176)
!180 = !DILocation(line: 87, column: 5, scope: !175, inlinedAt: !176)
!181 = !DILocation(line: 88, column: 9, scope: !175, inlinedAt: !176)
!182 = !DILocation(line: 87, column: 54, scope: !175, inlinedAt: !176)
!183 = !DILocation(line: 87, column: 51, scope: !175, inlinedAt: !176)
!184 = !DILocation(line: 87, column: 43, scope: !175, inlinedAt: !176)
!185 = !DILocation(line: 87, column: 31, scope: !175, inlinedAt: !176)
!186 = distinct !{!186, !180, !187, !188}
!187 = !DILocation(line: 87, column: 64, scope: !175, inlinedAt: !176)
!188 = !{!"llvm.loop.unroll.disable"}
!189 = !DILocation(line: 88, column: 17, scope: !175, inlinedAt: !176)
!190 = !DILocation(line: 83, column: 40, scope: !175, inlinedAt: !176)
!191 = distinct !{!191, !177, !192}
!192 = !DILocation(line: 89, column: 3, scope: !175, inlinedAt: !176)
!193 = !DILocation(line: 82, column: 7, scope: !175, inlinedAt: !176)
!194 = !DILocation(line: 90, column: 3, scope: !175, inlinedAt: !176)
!195 = !DILocation(line: 90, column: 11, scope: !175, inlinedAt: !176)
!196 = !DILocation(line: 91, column: 1, scope: !169)
!197 = !DILocation(line: 83, column: 27, scope: !175)
!198 = !DILocation(line: 83, column: 3, scope: !175)
!199 = !DILocation(line: 82, column: 7, scope: !175)
!200 = !DILocation(line: 90, column: 3, scope: !175)
!201 = !DILocation(line: 90, column: 11, scope: !175)
!202 = !DILocation(line: 91, column: 1, scope: !175)
!203 = !DILocation(line: 84, column: 14, scope: !175)
!204 = !DILocation(line: 85, column: 5, scope: !175)
!205 = !DILocation(line: 87, column: 5, scope: !175)
!206 = !DILocation(line: 88, column: 9, scope: !175)
!207 = !DILocation(line: 87, column: 54, scope: !175)
!208 = !DILocation(line: 87, column: 51, scope: !175)
!209 = !DILocation(line: 87, column: 43, scope: !175)
!210 = !DILocation(line: 87, column: 31, scope: !175)
!211 = distinct !{!211, !205, !212, !188}
!212 = !DILocation(line: 87, column: 64, scope: !175)
!213 = !DILocation(line: 88, column: 17, scope: !175)
!214 = !DILocation(line: 83, column: 40, scope: !175)
!215 = distinct !{!215, !198, !216}
!216 = !DILocation(line: 89, column: 3, scope: !175)
