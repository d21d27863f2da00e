; `../update.py` makes this file from outside.cl.
; CPUS: tahiti gfx900 gfx942 gfx1030 gfx1100 gfx1201
; LAUNCH: --sanitize --kernel wide --global 2 f32[2] f32[7]:1 i32:1
; FAILS: a byte from outside argument 1, of 28 bytes, is computed with and stored
; FAILS: it comes from offset 28
; FAILS: outside.cl:11
; LAUNCH: --sanitize --kernel wide --global 2 f32[2] f32[7]:1 i32:0
; EXPECT: 0=3,3
; LAUNCH: --sanitize --kernel copied --global 2 f32[8] f32[7]:1
; FAILS: a byte from outside argument 1, of 28 bytes, is stored
; LAUNCH: --sanitize --kernel neighbours --global 64 i32[64] i32:1 i32:0
; FAILS: outside
; FAILS: outside.cl:35
; LAUNCH: --sanitize --kernel neighbours --global 64 i32[64] i32:0 i32:-1
; FAILS: outside
; LAUNCH: --sanitize --kernel neighbours --global 64 i32[64] i32:0 i32:0
; EXPECT: 0=0,3
; LAUNCH: --sanitize --kernel overrun --global 64 i32[64] i32:1
; FAILS: a store at offset 256 is outside the LDS variable 'overrun.first', of 256 bytes
; FAILS: outside.cl:45
; LAUNCH: --sanitize --kernel overrun --global 64 i32[64] i32:0
; EXPECT: 0=126,124
; LAUNCH: --sanitize --kernel either --global 64 i32[64]
; EXPECT: 0=0,1,4
; LAUNCH: --sanitize --kernel arguments --global 64 i32[64] local:256 local:256 i32:1
; FAILS: a byte from outside the LDS of argument 1, of 256 bytes
; FAILS: outside.cl:70
; LAUNCH: --sanitize --kernel arguments --global 64 i32[64] local:256 local:256 i32:0
; EXPECT: 0=0,2
; LAUNCH: --sanitize --kernel private_arrays --global 64 i32[64] i32:300 i32:237 i32:0
; FAILS: outside
; FAILS: outside.cl:85
; LAUNCH: --sanitize --kernel private_arrays --global 64 i32[64] i32:300 i32:0 i32:237
; FAILS: outside
; FAILS: outside.cl:85
; LAUNCH: --sanitize --kernel private_arrays --global 64 i32[64] i32:300 i32:236 i32:236
; EXPECT: 0=708,711

source_filename = "outside.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@neighbours.left = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@neighbours.right = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@overrun.first = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 64
@overrun.second = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@either.odd = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@either.even = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4

define protected amdgpu_kernel void @wide(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 16 captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !dbg !12 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !18 !kernel_arg_type_qual !19 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !20
  %5 = zext nneg i32 %4 to i64, !dbg !23
  %6 = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %1, i64 %5, !dbg !23
  %7 = load <4 x float>, ptr addrspace(1) %6, align 16, !dbg !23, !tbaa !24, !amdgpu.noclobber !14
  %8 = extractelement <4 x float> %7, i64 0, !dbg !25
  %9 = extractelement <4 x float> %7, i64 1, !dbg !26
  %10 = fadd float %8, %9, !dbg !27
  %11 = extractelement <4 x float> %7, i64 2, !dbg !28
  %12 = fadd float %11, %10, !dbg !29
  %13 = icmp eq i32 %2, 0, !dbg !30
  %14 = extractelement <4 x float> %7, i64 3, !dbg !30
  %15 = select i1 %13, float 0.000000e+00, float %14, !dbg !30
  %16 = fadd float %15, %12, !dbg !31
  %17 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %5, !dbg !32
  store float %16, ptr addrspace(1) %17, align 4, !dbg !33, !tbaa !34
  ret void, !dbg !36
}

define protected void @__clang_ocl_kern_imp_wide(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 16 captures(none) %1, i32 noundef %2) local_unnamed_addr #1 !dbg !21 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !18 !kernel_arg_type_qual !19 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !37
  %5 = zext nneg i32 %4 to i64, !dbg !38
  %6 = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %1, i64 %5, !dbg !38
  %7 = load <4 x float>, ptr addrspace(1) %6, align 16, !dbg !38, !tbaa !24
  %8 = extractelement <4 x float> %7, i64 0, !dbg !39
  %9 = extractelement <4 x float> %7, i64 1, !dbg !40
  %10 = fadd float %8, %9, !dbg !41
  %11 = extractelement <4 x float> %7, i64 2, !dbg !42
  %12 = fadd float %11, %10, !dbg !43
  %13 = icmp eq i32 %2, 0, !dbg !44
  %14 = extractelement <4 x float> %7, i64 3, !dbg !44
  %15 = select i1 %13, float 0.000000e+00, float %14, !dbg !44
  %16 = fadd float %15, %12, !dbg !45
  %17 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %5, !dbg !46
  store float %16, ptr addrspace(1) %17, align 4, !dbg !47, !tbaa !34
  ret void, !dbg !48
}

define protected amdgpu_kernel void @copied(ptr addrspace(1) noundef writeonly align 16 captures(none) %0, ptr addrspace(1) noundef readonly align 16 captures(none) %1) local_unnamed_addr #0 !dbg !49 !kernel_arg_addr_space !50 !kernel_arg_access_qual !51 !kernel_arg_type !52 !kernel_arg_base_type !53 !kernel_arg_type_qual !54 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !55
  %4 = zext nneg i32 %3 to i64, !dbg !58
  %5 = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %1, i64 %4, !dbg !58
  %6 = load <4 x float>, ptr addrspace(1) %5, align 16, !dbg !58, !tbaa !24, !amdgpu.noclobber !14
  %7 = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %0, i64 %4, !dbg !59
  store <4 x float> %6, ptr addrspace(1) %7, align 16, !dbg !60, !tbaa !24
  ret void, !dbg !61
}

define protected void @__clang_ocl_kern_imp_copied(ptr addrspace(1) noundef writeonly align 16 captures(none) %0, ptr addrspace(1) noundef readonly align 16 captures(none) %1) local_unnamed_addr #1 !dbg !56 !kernel_arg_addr_space !50 !kernel_arg_access_qual !51 !kernel_arg_type !52 !kernel_arg_base_type !53 !kernel_arg_type_qual !54 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !62
  %4 = zext nneg i32 %3 to i64, !dbg !63
  %5 = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %1, i64 %4, !dbg !63
  %6 = load <4 x float>, ptr addrspace(1) %5, align 16, !dbg !63, !tbaa !24
  %7 = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %0, i64 %4, !dbg !64
  store <4 x float> %6, ptr addrspace(1) %7, align 16, !dbg !65, !tbaa !24
  ret void, !dbg !66
}

define protected amdgpu_kernel void @neighbours(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #2 !dbg !67 !kernel_arg_addr_space !68 !kernel_arg_access_qual !16 !kernel_arg_type !69 !kernel_arg_base_type !69 !kernel_arg_type_qual !19 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !70
  %5 = zext nneg i32 %4 to i64, !dbg !73
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @neighbours.left, i32 %4, !dbg !73
  store i32 %4, ptr addrspace(3) %6, align 4, !dbg !74, !tbaa !8
  %7 = shl nuw nsw i32 %4, 1, !dbg !75
  %8 = getelementptr inbounds nuw i32, ptr addrspace(3) @neighbours.right, i32 %4, !dbg !76
  store i32 %7, ptr addrspace(3) %8, align 4, !dbg !77, !tbaa !8
  fence syncscope("workgroup") release, !dbg !78
  tail call void @llvm.amdgcn.s.barrier(), !dbg !78
  fence syncscope("workgroup") acquire, !dbg !78
  %9 = getelementptr i32, ptr addrspace(3) %6, i32 %1, !dbg !79
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !79, !tbaa !8
  %11 = getelementptr i32, ptr addrspace(3) %8, i32 %2, !dbg !80
  %12 = load i32, ptr addrspace(3) %11, align 4, !dbg !80, !tbaa !8
  %13 = add nsw i32 %12, %10, !dbg !81
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %5, !dbg !82
  store i32 %13, ptr addrspace(1) %14, align 4, !dbg !83, !tbaa !8
  ret void, !dbg !84
}

define protected void @__clang_ocl_kern_imp_neighbours(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #3 !dbg !71 !kernel_arg_addr_space !68 !kernel_arg_access_qual !16 !kernel_arg_type !69 !kernel_arg_base_type !69 !kernel_arg_type_qual !19 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !85
  %5 = zext nneg i32 %4 to i64, !dbg !86
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @neighbours.left, i32 %4, !dbg !86
  store i32 %4, ptr addrspace(3) %6, align 4, !dbg !87, !tbaa !8
  %7 = shl nuw nsw i32 %4, 1, !dbg !88
  %8 = getelementptr inbounds nuw i32, ptr addrspace(3) @neighbours.right, i32 %4, !dbg !89
  store i32 %7, ptr addrspace(3) %8, align 4, !dbg !90, !tbaa !8
  fence syncscope("workgroup") release, !dbg !91
  tail call void @llvm.amdgcn.s.barrier(), !dbg !91
  fence syncscope("workgroup") acquire, !dbg !91
  %9 = getelementptr i32, ptr addrspace(3) %6, i32 %1, !dbg !92
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !92, !tbaa !8
  %11 = getelementptr i32, ptr addrspace(3) %8, i32 %2, !dbg !93
  %12 = load i32, ptr addrspace(3) %11, align 4, !dbg !93, !tbaa !8
  %13 = add nsw i32 %12, %10, !dbg !94
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %5, !dbg !95
  store i32 %13, ptr addrspace(1) %14, align 4, !dbg !96, !tbaa !8
  ret void, !dbg !97
}

define protected amdgpu_kernel void @overrun(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #2 !dbg !98 !kernel_arg_addr_space !99 !kernel_arg_access_qual !51 !kernel_arg_type !100 !kernel_arg_base_type !100 !kernel_arg_type_qual !54 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !101
  %4 = getelementptr i32, ptr addrspace(3) @overrun.first, i32 %3, !dbg !104
  %5 = getelementptr i32, ptr addrspace(3) %4, i32 %1, !dbg !104
  store i32 %3, ptr addrspace(3) %5, align 4, !dbg !105, !tbaa !8
  %6 = zext nneg i32 %3 to i64, !dbg !106
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @overrun.second, i32 %3, !dbg !106
  store i32 %3, ptr addrspace(3) %7, align 4, !dbg !107, !tbaa !8
  fence syncscope("workgroup") release, !dbg !108
  tail call void @llvm.amdgcn.s.barrier(), !dbg !108
  fence syncscope("workgroup") acquire, !dbg !108
  %8 = sub nsw i32 63, %3, !dbg !109
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @overrun.first, i32 %8, !dbg !110
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !110, !tbaa !8
  %11 = getelementptr inbounds nuw i32, ptr addrspace(3) @overrun.second, i32 %8, !dbg !111
  %12 = load i32, ptr addrspace(3) %11, align 4, !dbg !111, !tbaa !8
  %13 = add nsw i32 %12, %10, !dbg !112
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6, !dbg !113
  store i32 %13, ptr addrspace(1) %14, align 4, !dbg !114, !tbaa !8
  ret void, !dbg !115
}

define protected void @__clang_ocl_kern_imp_overrun(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #3 !dbg !102 !kernel_arg_addr_space !99 !kernel_arg_access_qual !51 !kernel_arg_type !100 !kernel_arg_base_type !100 !kernel_arg_type_qual !54 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !116
  %4 = getelementptr i32, ptr addrspace(3) @overrun.first, i32 %3, !dbg !117
  %5 = getelementptr i32, ptr addrspace(3) %4, i32 %1, !dbg !117
  store i32 %3, ptr addrspace(3) %5, align 4, !dbg !118, !tbaa !8
  %6 = zext nneg i32 %3 to i64, !dbg !119
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @overrun.second, i32 %3, !dbg !119
  store i32 %3, ptr addrspace(3) %7, align 4, !dbg !120, !tbaa !8
  fence syncscope("workgroup") release, !dbg !121
  tail call void @llvm.amdgcn.s.barrier(), !dbg !121
  fence syncscope("workgroup") acquire, !dbg !121
  %8 = sub nsw i32 63, %3, !dbg !122
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @overrun.first, i32 %8, !dbg !123
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !123, !tbaa !8
  %11 = getelementptr inbounds nuw i32, ptr addrspace(3) @overrun.second, i32 %8, !dbg !124
  %12 = load i32, ptr addrspace(3) %11, align 4, !dbg !124, !tbaa !8
  %13 = add nsw i32 %12, %10, !dbg !125
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6, !dbg !126
  store i32 %13, ptr addrspace(1) %14, align 4, !dbg !127, !tbaa !8
  ret void, !dbg !128
}

define protected amdgpu_kernel void @either(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #2 !dbg !129 !kernel_arg_addr_space !130 !kernel_arg_access_qual !131 !kernel_arg_type !132 !kernel_arg_base_type !132 !kernel_arg_type_qual !133 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !134
  %3 = zext nneg i32 %2 to i64, !dbg !137
  %4 = getelementptr inbounds nuw i32, ptr addrspace(3) @either.odd, i32 %2, !dbg !137
  store i32 %2, ptr addrspace(3) %4, align 4, !dbg !138, !tbaa !8
  %5 = shl nuw nsw i32 %2, 1, !dbg !139
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @either.even, i32 %2, !dbg !140
  store i32 %5, ptr addrspace(3) %6, align 4, !dbg !141, !tbaa !8
  fence syncscope("workgroup") release, !dbg !142
  tail call void @llvm.amdgcn.s.barrier(), !dbg !142
  fence syncscope("workgroup") acquire, !dbg !142
  %7 = and i32 %2, 1, !dbg !143
  %8 = icmp eq i32 %7, 0, !dbg !143
  %9 = select i1 %8, ptr addrspace(3) @either.even, ptr addrspace(3) @either.odd, !dbg !144
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) %9, i32 %2, !dbg !145
  %11 = load i32, ptr addrspace(3) %10, align 4, !dbg !145, !tbaa !8
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %3, !dbg !146
  store i32 %11, ptr addrspace(1) %12, align 4, !dbg !147, !tbaa !8
  ret void, !dbg !148
}

define protected void @__clang_ocl_kern_imp_either(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #3 !dbg !135 !kernel_arg_addr_space !130 !kernel_arg_access_qual !131 !kernel_arg_type !132 !kernel_arg_base_type !132 !kernel_arg_type_qual !133 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !149
  %3 = zext nneg i32 %2 to i64, !dbg !150
  %4 = getelementptr inbounds nuw i32, ptr addrspace(3) @either.odd, i32 %2, !dbg !150
  store i32 %2, ptr addrspace(3) %4, align 4, !dbg !151, !tbaa !8
  %5 = shl nuw nsw i32 %2, 1, !dbg !152
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @either.even, i32 %2, !dbg !153
  store i32 %5, ptr addrspace(3) %6, align 4, !dbg !154, !tbaa !8
  fence syncscope("workgroup") release, !dbg !155
  tail call void @llvm.amdgcn.s.barrier(), !dbg !155
  fence syncscope("workgroup") acquire, !dbg !155
  %7 = and i32 %2, 1, !dbg !156
  %8 = icmp eq i32 %7, 0, !dbg !156
  %9 = select i1 %8, ptr addrspace(3) @either.even, ptr addrspace(3) @either.odd, !dbg !157
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) %9, i32 %2, !dbg !158
  %11 = load i32, ptr addrspace(3) %10, align 4, !dbg !158, !tbaa !8
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %3, !dbg !159
  store i32 %11, ptr addrspace(1) %12, align 4, !dbg !160, !tbaa !8
  ret void, !dbg !161
}

define protected amdgpu_kernel void @arguments(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(3) noundef align 4 captures(none) %1, ptr addrspace(3) noundef align 4 captures(none) %2, i32 noundef %3) local_unnamed_addr #2 !dbg !162 !kernel_arg_addr_space !163 !kernel_arg_access_qual !164 !kernel_arg_type !165 !kernel_arg_base_type !165 !kernel_arg_type_qual !166 {
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !167
  %6 = zext nneg i32 %5 to i64, !dbg !170
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) %2, i32 %5, !dbg !170
  store i32 %5, ptr addrspace(3) %7, align 4, !dbg !171, !tbaa !8
  %8 = getelementptr inbounds nuw i32, ptr addrspace(3) %1, i32 %5, !dbg !172
  store i32 %5, ptr addrspace(3) %8, align 4, !dbg !173, !tbaa !8
  fence syncscope("workgroup") release, !dbg !174
  tail call void @llvm.amdgcn.s.barrier(), !dbg !174
  fence syncscope("workgroup") acquire, !dbg !174
  %9 = getelementptr i32, ptr addrspace(3) %8, i32 %3, !dbg !175
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !175, !tbaa !8
  %11 = load i32, ptr addrspace(3) %7, align 4, !dbg !176, !tbaa !8
  %12 = add nsw i32 %11, %10, !dbg !177
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6, !dbg !178
  store i32 %12, ptr addrspace(1) %13, align 4, !dbg !179, !tbaa !8
  ret void, !dbg !180
}

define protected void @__clang_ocl_kern_imp_arguments(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(3) noundef align 4 captures(none) %1, ptr addrspace(3) noundef align 4 captures(none) %2, i32 noundef %3) local_unnamed_addr #4 !dbg !168 !kernel_arg_addr_space !163 !kernel_arg_access_qual !164 !kernel_arg_type !165 !kernel_arg_base_type !165 !kernel_arg_type_qual !166 {
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !181
  %6 = zext nneg i32 %5 to i64, !dbg !182
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) %2, i32 %5, !dbg !182
  store i32 %5, ptr addrspace(3) %7, align 4, !dbg !183, !tbaa !8
  %8 = getelementptr inbounds nuw i32, ptr addrspace(3) %1, i32 %5, !dbg !184
  store i32 %5, ptr addrspace(3) %8, align 4, !dbg !185, !tbaa !8
  fence syncscope("workgroup") release, !dbg !186
  tail call void @llvm.amdgcn.s.barrier(), !dbg !186
  fence syncscope("workgroup") acquire, !dbg !186
  %9 = getelementptr i32, ptr addrspace(3) %8, i32 %3, !dbg !187
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !187, !tbaa !8
  %11 = load i32, ptr addrspace(3) %7, align 4, !dbg !188, !tbaa !8
  %12 = add nsw i32 %11, %10, !dbg !189
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6, !dbg !190
  store i32 %12, ptr addrspace(1) %13, align 4, !dbg !191, !tbaa !8
  ret void, !dbg !192
}

define protected amdgpu_kernel void @private_arrays(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2, i32 noundef %3) local_unnamed_addr #5 !dbg !193 !kernel_arg_addr_space !194 !kernel_arg_access_qual !164 !kernel_arg_type !195 !kernel_arg_base_type !195 !kernel_arg_type_qual !166 {
  %5 = alloca [300 x i32], align 4, addrspace(5)
  %6 = alloca [300 x i32], align 4, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %5) #10, !dbg !196
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %6) #10, !dbg !196
  %7 = icmp sgt i32 %1, 0, !dbg !199
  br i1 %7, label %8, label %15, !dbg !200

8:                                                ; preds = %4, %8
  %9 = phi i32 [ %13, %8 ], [ 0, %4 ]
  %10 = getelementptr inbounds nuw i32, ptr addrspace(5) %5, i32 %9, !dbg !201
  store i32 %9, ptr addrspace(5) %10, align 4, !dbg !202, !tbaa !8
  %11 = shl nuw nsw i32 %9, 1, !dbg !203
  %12 = getelementptr inbounds nuw i32, ptr addrspace(5) %6, i32 %9, !dbg !204
  store i32 %11, ptr addrspace(5) %12, align 4, !dbg !205, !tbaa !8
  %13 = add nuw nsw i32 %9, 1, !dbg !206
  %14 = icmp eq i32 %13, %1, !dbg !199
  br i1 %14, label %15, label %8, !dbg !200, !llvm.loop !207

15:                                               ; preds = %8, %4
  %16 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !209
  %17 = getelementptr i32, ptr addrspace(5) %5, i32 %16, !dbg !210
  %18 = getelementptr i32, ptr addrspace(5) %17, i32 %2, !dbg !210
  %19 = load i32, ptr addrspace(5) %18, align 4, !dbg !210, !tbaa !8
  %20 = getelementptr i32, ptr addrspace(5) %6, i32 %16, !dbg !211
  %21 = getelementptr i32, ptr addrspace(5) %20, i32 %3, !dbg !211
  %22 = load i32, ptr addrspace(5) %21, align 4, !dbg !211, !tbaa !8
  %23 = add nsw i32 %22, %19, !dbg !212
  %24 = zext nneg i32 %16 to i64, !dbg !213
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %24, !dbg !213
  store i32 %23, ptr addrspace(1) %25, align 4, !dbg !214, !tbaa !8
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %6) #10, !dbg !215
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %5) #10, !dbg !215
  ret void, !dbg !216
}

define protected void @__clang_ocl_kern_imp_private_arrays(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2, i32 noundef %3) local_unnamed_addr #6 !dbg !197 !kernel_arg_addr_space !194 !kernel_arg_access_qual !164 !kernel_arg_type !195 !kernel_arg_base_type !195 !kernel_arg_type_qual !166 {
  %5 = alloca [300 x i32], align 4, addrspace(5)
  %6 = alloca [300 x i32], align 4, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %5) #10, !dbg !217
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %6) #10, !dbg !217
  %7 = icmp sgt i32 %1, 0, !dbg !218
  br i1 %7, label %19, label %8, !dbg !219

8:                                                ; preds = %19, %4
  %9 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !220
  %10 = getelementptr i32, ptr addrspace(5) %5, i32 %9, !dbg !221
  %11 = getelementptr i32, ptr addrspace(5) %10, i32 %2, !dbg !221
  %12 = load i32, ptr addrspace(5) %11, align 4, !dbg !221, !tbaa !8
  %13 = getelementptr i32, ptr addrspace(5) %6, i32 %9, !dbg !222
  %14 = getelementptr i32, ptr addrspace(5) %13, i32 %3, !dbg !222
  %15 = load i32, ptr addrspace(5) %14, align 4, !dbg !222, !tbaa !8
  %16 = add nsw i32 %15, %12, !dbg !223
  %17 = zext nneg i32 %9 to i64, !dbg !224
  %18 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %17, !dbg !224
  store i32 %16, ptr addrspace(1) %18, align 4, !dbg !225, !tbaa !8
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %6) #10, !dbg !226
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %5) #10, !dbg !226
  ret void, !dbg !226

19:                                               ; preds = %4, %19
  %20 = phi i32 [ %24, %19 ], [ 0, %4 ]
  %21 = getelementptr inbounds nuw i32, ptr addrspace(5) %5, i32 %20, !dbg !227
  store i32 %20, ptr addrspace(5) %21, align 4, !dbg !228, !tbaa !8
  %22 = shl nuw nsw i32 %20, 1, !dbg !229
  %23 = getelementptr inbounds nuw i32, ptr addrspace(5) %6, i32 %20, !dbg !230
  store i32 %22, ptr addrspace(5) %23, align 4, !dbg !231, !tbaa !8
  %24 = add nuw nsw i32 %20, 1, !dbg !232
  %25 = icmp eq i32 %24, %1, !dbg !218
  br i1 %25, label %8, label %19, !dbg !219, !llvm.loop !233
}

declare void @llvm.lifetime.start.p5(ptr addrspace(5) captures(none)) #7

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #8

declare void @llvm.lifetime.end.p5(ptr addrspace(5) captures(none)) #7

declare void @llvm.amdgcn.s.barrier() #9

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #3 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #4 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #5 = { nofree norecurse nosync nounwind memory(argmem: write) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #6 = { alwaysinline nofree norecurse nosync nounwind memory(argmem: write) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #7 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #8 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #9 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #10 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!opencl.ocl.version = !{!7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "outside.cl", directory: ".", checksumkind: CSK_MD5, checksum: "b3009f091845c1cb8f7aa21bbd1e29b7")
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
!12 = distinct !DISubprogram(name: "wide", scope: !1, file: !1, line: 10, type: !13, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !{i32 1, i32 1, i32 0}
!16 = !{!"none", !"none", !"none"}
!17 = !{!"float*", !"float4*", !"int"}
!18 = !{!"float*", !"float __attribute__((ext_vector_type(4)))*", !"int"}
!19 = !{!"", !"", !""}
!20 = !DILocation(line: 11, column: 20, scope: !21, inlinedAt: !22)
!21 = distinct !DISubprogram(name: "wide", scope: !1, file: !1, line: 10, type: !13, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!22 = distinct !DILocation(line: 10, column: 72, scope: !12)
!23 = !DILocation(line: 11, column: 17, scope: !21, inlinedAt: !22)
!24 = !{!10, !10, i64 0}
!25 = !DILocation(line: 12, column: 13, scope: !21, inlinedAt: !22)
!26 = !DILocation(line: 12, column: 22, scope: !21, inlinedAt: !22)
!27 = !DILocation(line: 12, column: 20, scope: !21, inlinedAt: !22)
!28 = !DILocation(line: 12, column: 31, scope: !21, inlinedAt: !22)
!29 = !DILocation(line: 12, column: 29, scope: !21, inlinedAt: !22)
!30 = !DILocation(line: 12, column: 41, scope: !21, inlinedAt: !22)
!31 = !DILocation(line: 12, column: 38, scope: !21, inlinedAt: !22)
!32 = !DILocation(line: 12, column: 3, scope: !21, inlinedAt: !22)
!33 = !DILocation(line: 12, column: 11, scope: !21, inlinedAt: !22)
!34 = !{!35, !35, i64 0}
!35 = !{!"float", !10, i64 0}
!36 = !DILocation(line: 13, column: 1, scope: !12)
!37 = !DILocation(line: 11, column: 20, scope: !21)
!38 = !DILocation(line: 11, column: 17, scope: !21)
!39 = !DILocation(line: 12, column: 13, scope: !21)
!40 = !DILocation(line: 12, column: 22, scope: !21)
!41 = !DILocation(line: 12, column: 20, scope: !21)
!42 = !DILocation(line: 12, column: 31, scope: !21)
!43 = !DILocation(line: 12, column: 29, scope: !21)
!44 = !DILocation(line: 12, column: 41, scope: !21)
!45 = !DILocation(line: 12, column: 38, scope: !21)
!46 = !DILocation(line: 12, column: 3, scope: !21)
!47 = !DILocation(line: 12, column: 11, scope: !21)
!48 = !DILocation(line: 13, column: 1, scope: !21)
!49 = distinct !DISubprogram(name: "copied", scope: !1, file: !1, line: 18, type: !13, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!50 = !{i32 1, i32 1}
!51 = !{!"none", !"none"}
!52 = !{!"float4*", !"float4*"}
!53 = !{!"float __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*"}
!54 = !{!"", !""}
!55 = !DILocation(line: 19, column: 16, scope: !56, inlinedAt: !57)
!56 = distinct !DISubprogram(name: "copied", scope: !1, file: !1, line: 18, type: !13, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!57 = distinct !DILocation(line: 18, column: 59, scope: !49)
!58 = !DILocation(line: 19, column: 13, scope: !56, inlinedAt: !57)
!59 = !DILocation(line: 19, column: 3, scope: !56, inlinedAt: !57)
!60 = !DILocation(line: 19, column: 11, scope: !56, inlinedAt: !57)
!61 = !DILocation(line: 20, column: 1, scope: !49)
!62 = !DILocation(line: 19, column: 16, scope: !56)
!63 = !DILocation(line: 19, column: 13, scope: !56)
!64 = !DILocation(line: 19, column: 3, scope: !56)
!65 = !DILocation(line: 19, column: 11, scope: !56)
!66 = !DILocation(line: 20, column: 1, scope: !56)
!67 = distinct !DISubprogram(name: "neighbours", scope: !1, file: !1, line: 30, type: !13, scopeLine: 30, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!68 = !{i32 1, i32 0, i32 0}
!69 = !{!"int*", !"int", !"int"}
!70 = !DILocation(line: 32, column: 14, scope: !71, inlinedAt: !72)
!71 = distinct !DISubprogram(name: "neighbours", scope: !1, file: !1, line: 30, type: !13, scopeLine: 30, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!72 = distinct !DILocation(line: 30, column: 80, scope: !67)
!73 = !DILocation(line: 32, column: 3, scope: !71, inlinedAt: !72)
!74 = !DILocation(line: 32, column: 12, scope: !71, inlinedAt: !72)
!75 = !DILocation(line: 33, column: 17, scope: !71, inlinedAt: !72)
!76 = !DILocation(line: 33, column: 3, scope: !71, inlinedAt: !72)
!77 = !DILocation(line: 33, column: 13, scope: !71, inlinedAt: !72)
!78 = !DILocation(line: 34, column: 3, scope: !71, inlinedAt: !72)
!79 = !DILocation(line: 35, column: 13, scope: !71, inlinedAt: !72)
!80 = !DILocation(line: 35, column: 45, scope: !71, inlinedAt: !72)
!81 = !DILocation(line: 35, column: 43, scope: !71, inlinedAt: !72)
!82 = !DILocation(line: 35, column: 3, scope: !71, inlinedAt: !72)
!83 = !DILocation(line: 35, column: 11, scope: !71, inlinedAt: !72)
!84 = !DILocation(line: 36, column: 1, scope: !67)
!85 = !DILocation(line: 32, column: 14, scope: !71)
!86 = !DILocation(line: 32, column: 3, scope: !71)
!87 = !DILocation(line: 32, column: 12, scope: !71)
!88 = !DILocation(line: 33, column: 17, scope: !71)
!89 = !DILocation(line: 33, column: 3, scope: !71)
!90 = !DILocation(line: 33, column: 13, scope: !71)
!91 = !DILocation(line: 34, column: 3, scope: !71)
!92 = !DILocation(line: 35, column: 13, scope: !71)
!93 = !DILocation(line: 35, column: 45, scope: !71)
!94 = !DILocation(line: 35, column: 43, scope: !71)
!95 = !DILocation(line: 35, column: 3, scope: !71)
!96 = !DILocation(line: 35, column: 11, scope: !71)
!97 = !DILocation(line: 36, column: 1, scope: !71)
!98 = distinct !DISubprogram(name: "overrun", scope: !1, file: !1, line: 43, type: !13, scopeLine: 43, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!99 = !{i32 1, i32 0}
!100 = !{!"int*", !"int"}
!101 = !DILocation(line: 45, column: 26, scope: !102, inlinedAt: !103)
!102 = distinct !DISubprogram(name: "overrun", scope: !1, file: !1, line: 43, type: !13, scopeLine: 43, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!103 = distinct !DILocation(line: 43, column: 52, scope: !98)
!104 = !DILocation(line: 45, column: 3, scope: !102, inlinedAt: !103)
!105 = !DILocation(line: 45, column: 24, scope: !102, inlinedAt: !103)
!106 = !DILocation(line: 46, column: 3, scope: !102, inlinedAt: !103)
!107 = !DILocation(line: 46, column: 14, scope: !102, inlinedAt: !103)
!108 = !DILocation(line: 47, column: 3, scope: !102, inlinedAt: !103)
!109 = !DILocation(line: 48, column: 22, scope: !102, inlinedAt: !103)
!110 = !DILocation(line: 48, column: 13, scope: !102, inlinedAt: !103)
!111 = !DILocation(line: 48, column: 30, scope: !102, inlinedAt: !103)
!112 = !DILocation(line: 48, column: 28, scope: !102, inlinedAt: !103)
!113 = !DILocation(line: 48, column: 3, scope: !102, inlinedAt: !103)
!114 = !DILocation(line: 48, column: 11, scope: !102, inlinedAt: !103)
!115 = !DILocation(line: 49, column: 1, scope: !98)
!116 = !DILocation(line: 45, column: 26, scope: !102)
!117 = !DILocation(line: 45, column: 3, scope: !102)
!118 = !DILocation(line: 45, column: 24, scope: !102)
!119 = !DILocation(line: 46, column: 3, scope: !102)
!120 = !DILocation(line: 46, column: 14, scope: !102)
!121 = !DILocation(line: 47, column: 3, scope: !102)
!122 = !DILocation(line: 48, column: 22, scope: !102)
!123 = !DILocation(line: 48, column: 13, scope: !102)
!124 = !DILocation(line: 48, column: 30, scope: !102)
!125 = !DILocation(line: 48, column: 28, scope: !102)
!126 = !DILocation(line: 48, column: 3, scope: !102)
!127 = !DILocation(line: 48, column: 11, scope: !102)
!128 = !DILocation(line: 49, column: 1, scope: !102)
!129 = distinct !DISubprogram(name: "either", scope: !1, file: !1, line: 54, type: !13, scopeLine: 54, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!130 = !{i32 1}
!131 = !{!"none"}
!132 = !{!"int*"}
!133 = !{!""}
!134 = !DILocation(line: 56, column: 13, scope: !135, inlinedAt: !136)
!135 = distinct !DISubprogram(name: "either", scope: !1, file: !1, line: 54, type: !13, scopeLine: 54, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!136 = distinct !DILocation(line: 54, column: 37, scope: !129)
!137 = !DILocation(line: 56, column: 3, scope: !135, inlinedAt: !136)
!138 = !DILocation(line: 56, column: 11, scope: !135, inlinedAt: !136)
!139 = !DILocation(line: 57, column: 16, scope: !135, inlinedAt: !136)
!140 = !DILocation(line: 57, column: 3, scope: !135, inlinedAt: !136)
!141 = !DILocation(line: 57, column: 12, scope: !135, inlinedAt: !136)
!142 = !DILocation(line: 58, column: 3, scope: !135, inlinedAt: !136)
!143 = !DILocation(line: 59, column: 17, scope: !135, inlinedAt: !136)
!144 = !DILocation(line: 59, column: 14, scope: !135, inlinedAt: !136)
!145 = !DILocation(line: 59, column: 13, scope: !135, inlinedAt: !136)
!146 = !DILocation(line: 59, column: 3, scope: !135, inlinedAt: !136)
!147 = !DILocation(line: 59, column: 11, scope: !135, inlinedAt: !136)
!148 = !DILocation(line: 60, column: 1, scope: !129)
!149 = !DILocation(line: 56, column: 13, scope: !135)
!150 = !DILocation(line: 56, column: 3, scope: !135)
!151 = !DILocation(line: 56, column: 11, scope: !135)
!152 = !DILocation(line: 57, column: 16, scope: !135)
!153 = !DILocation(line: 57, column: 3, scope: !135)
!154 = !DILocation(line: 57, column: 12, scope: !135)
!155 = !DILocation(line: 58, column: 3, scope: !135)
!156 = !DILocation(line: 59, column: 17, scope: !135)
!157 = !DILocation(line: 59, column: 14, scope: !135)
!158 = !DILocation(line: 59, column: 13, scope: !135)
!159 = !DILocation(line: 59, column: 3, scope: !135)
!160 = !DILocation(line: 59, column: 11, scope: !135)
!161 = !DILocation(line: 60, column: 1, scope: !135)
!162 = distinct !DISubprogram(name: "arguments", scope: !1, file: !1, line: 67, type: !13, scopeLine: 67, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!163 = !{i32 1, i32 3, i32 3, i32 0}
!164 = !{!"none", !"none", !"none", !"none"}
!165 = !{!"int*", !"int*", !"int*", !"int"}
!166 = !{!"", !"", !"", !""}
!167 = !DILocation(line: 68, column: 28, scope: !168, inlinedAt: !169)
!168 = distinct !DISubprogram(name: "arguments", scope: !1, file: !1, line: 67, type: !13, scopeLine: 67, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!169 = distinct !DILocation(line: 67, column: 91, scope: !162)
!170 = !DILocation(line: 68, column: 15, scope: !168, inlinedAt: !169)
!171 = !DILocation(line: 68, column: 26, scope: !168, inlinedAt: !169)
!172 = !DILocation(line: 68, column: 3, scope: !168, inlinedAt: !169)
!173 = !DILocation(line: 68, column: 13, scope: !168, inlinedAt: !169)
!174 = !DILocation(line: 69, column: 3, scope: !168, inlinedAt: !169)
!175 = !DILocation(line: 70, column: 13, scope: !168, inlinedAt: !169)
!176 = !DILocation(line: 70, column: 36, scope: !168, inlinedAt: !169)
!177 = !DILocation(line: 70, column: 34, scope: !168, inlinedAt: !169)
!178 = !DILocation(line: 70, column: 3, scope: !168, inlinedAt: !169)
!179 = !DILocation(line: 70, column: 11, scope: !168, inlinedAt: !169)
!180 = !DILocation(line: 71, column: 1, scope: !162)
!181 = !DILocation(line: 68, column: 28, scope: !168)
!182 = !DILocation(line: 68, column: 15, scope: !168)
!183 = !DILocation(line: 68, column: 26, scope: !168)
!184 = !DILocation(line: 68, column: 3, scope: !168)
!185 = !DILocation(line: 68, column: 13, scope: !168)
!186 = !DILocation(line: 69, column: 3, scope: !168)
!187 = !DILocation(line: 70, column: 13, scope: !168)
!188 = !DILocation(line: 70, column: 36, scope: !168)
!189 = !DILocation(line: 70, column: 34, scope: !168)
!190 = !DILocation(line: 70, column: 3, scope: !168)
!191 = !DILocation(line: 70, column: 11, scope: !168)
!192 = !DILocation(line: 71, column: 1, scope: !168)
!193 = distinct !DISubprogram(name: "private_arrays", scope: !1, file: !1, line: 82, type: !13, scopeLine: 82, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!194 = !{i32 1, i32 0, i32 0, i32 0}
!195 = !{!"int*", !"int", !"int", !"int"}
!196 = !DILocation(line: 83, column: 3, scope: !197, inlinedAt: !198)
!197 = distinct !DISubprogram(name: "private_arrays", scope: !1, file: !1, line: 82, type: !13, scopeLine: 82, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!198 = distinct !DILocation(line: 82, column: 95, scope: !193)
!199 = !DILocation(line: 84, column: 29, scope: !197, inlinedAt: !198)
!200 = !DILocation(line: 84, column: 3, scope: !197, inlinedAt: !198)
!201 = !DILocation(line: 84, column: 47, scope: !197, inlinedAt: !198)
!202 = !DILocation(line: 84, column: 59, scope: !197, inlinedAt: !198)
!203 = !DILocation(line: 84, column: 85, scope: !197, inlinedAt: !198)
!204 = !DILocation(line: 84, column: 68, scope: !197, inlinedAt: !198)
!205 = !DILocation(line: 84, column: 81, scope: !197, inlinedAt: !198)
!206 = !DILocation(line: 84, column: 43, scope: !197, inlinedAt: !198)
!207 = distinct !{!207, !200, !208}
!208 = !DILocation(line: 84, column: 87, scope: !197, inlinedAt: !198)
!209 = !DILocation(line: 85, column: 18, scope: !197, inlinedAt: !198)
!210 = !DILocation(line: 85, column: 13, scope: !197, inlinedAt: !198)
!211 = !DILocation(line: 85, column: 40, scope: !197, inlinedAt: !198)
!212 = !DILocation(line: 85, column: 38, scope: !197, inlinedAt: !198)
!213 = !DILocation(line: 85, column: 3, scope: !197, inlinedAt: !198)
!214 = !DILocation(line: 85, column: 11, scope: !197, inlinedAt: !198)
!215 = !DILocation(line: 86, column: 1, scope: !197, inlinedAt: !198)
!216 = !DILocation(line: 86, column: 1, scope: !193)
!217 = !DILocation(line: 83, column: 3, scope: !197)
!218 = !DILocation(line: 84, column: 29, scope: !197)
!219 = !DILocation(line: 84, column: 3, scope: !197)
!220 = !DILocation(line: 85, column: 18, scope: !197)
!221 = !DILocation(line: 85, column: 13, scope: !197)
!222 = !DILocation(line: 85, column: 40, scope: !197)
!223 = !DILocation(line: 85, column: 38, scope: !197)
!224 = !DILocation(line: 85, column: 3, scope: !197)
!225 = !DILocation(line: 85, column: 11, scope: !197)
!226 = !DILocation(line: 86, column: 1, scope: !197)
!227 = !DILocation(line: 84, column: 47, scope: !197)
!228 = !DILocation(line: 84, column: 59, scope: !197)
!229 = !DILocation(line: 84, column: 85, scope: !197)
!230 = !DILocation(line: 84, column: 68, scope: !197)
!231 = !DILocation(line: 84, column: 81, scope: !197)
!232 = !DILocation(line: 84, column: 43, scope: !197)
!233 = distinct !{!233, !219, !234}
!234 = !DILocation(line: 84, column: 87, scope: !197)
