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
; LAUNCH: --sanitize --kernel copied --global 64 i32[64] i32:48
; FAILS: an uninitialised value is stored
; FAILS: uninitialised.cl:137
; LAUNCH: --sanitize --kernel copied --global 64 i32[64] i32:64
; EXPECT: 0=63,62
; LAUNCH: --sanitize --kernel padding_by_dwords --global 64 i32[64]
; EXPECT: 0=0
; LAUNCH: --sanitize --kernel bit_fields --global 64 i32[64] i32:0
; FAILS: an uninitialised value is computed with and stored
; FAILS: uninitialised.cl:162
; LAUNCH: --sanitize --kernel bit_fields --global 64 i32[64] i32:1
; EXPECT: 0=1
; LAUNCH: --sanitize --kernel printed --global 64 i32:63
; FAILS: an uninitialised value is printed
; FAILS: uninitialised.cl:176
; LAUNCH: --sanitize --kernel printed --global 64 i32:64
; PRINTS: 63
; LAUNCH: --sanitize --kernel three_elements --global 64 i16[256] i32:0
; EXPECT: 0=126,126,126
; LAUNCH: --sanitize --kernel three_elements --global 64 i16[256] i32:63
; FAILS: an uninitialised value is computed with and stored
; FAILS: uninitialised.cl:191
; LAUNCH: --sanitize --kernel three_bytes --global 64 u8[256] i32:0
; FAILS: an uninitialised value is computed with and stored
; FAILS: uninitialised.cl:205
; LAUNCH: --sanitize --kernel three_bytes --global 64 u8[256] i32:1
; EXPECT: 0=63,63,2
; LAUNCH: --sanitize --kernel counted_field --global 64 i32[64] i32:0
; FAILS: an uninitialised value is computed with and stored
; FAILS: uninitialised.cl:220
; LAUNCH: --sanitize --kernel counted_field --global 64 i32[64] i32:1
; EXPECT: 0=1,2
; LAUNCH: --sanitize --kernel other_half --global 64 i32[64] i32:0xffff
; EXPECT: 0=7
; LAUNCH: --sanitize --kernel other_half --global 64 i32[64] i32:-1
; FAILS: an uninitialised value is computed with and stored
; FAILS: uninitialised.cl:235

source_filename = "uninitialised.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.padded = type { i8, i32, i16 }
%struct.anon = type { i32, i64 }

@stored.tile = internal unnamed_addr addrspace(3) global [64 x float] undef, align 4
@branch.tile = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@address.tile = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@doubled.tile = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@bins.bins = internal addrspace(3) global [4 x i32] undef, align 4
@selected.tile = internal unnamed_addr addrspace(3) global [64 x float] undef, align 4
@other_lane.tile = internal unnamed_addr addrspace(3) global [32 x i32] undef, align 4
@masked.tile = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@padding.items = internal unnamed_addr addrspace(3) global [64 x %struct.padded] undef, align 4
@copied.tile = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@padding_by_dwords.items = internal unnamed_addr addrspace(3) global [16 x %struct.anon] undef, align 8
@bit_fields.words = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@printed.tile = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@three_elements.vectors = internal unnamed_addr addrspace(3) global [64 x <4 x i16>] undef, align 8
@three_bytes.pixels = internal unnamed_addr addrspace(3) global [64 x <3 x i8>] undef, align 4
@counted_field.words = internal unnamed_addr addrspace(3) global [64 x i32] undef, align 4
@other_half.halves = internal unnamed_addr addrspace(3) global [128 x i16] undef, align 2

define protected amdgpu_kernel void @stored(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !13 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !18 !kernel_arg_base_type !18 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !20
  %4 = icmp ult i32 %3, %1, !dbg !23
  br i1 %4, label %5, label %8, !dbg !23

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw float, ptr addrspace(3) @stored.tile, i32 %3
  %7 = uitofp nneg i32 %3 to float
  store float %7, ptr addrspace(3) %6, align 4, !dbg !24, !tbaa !25
  br label %8, !dbg !27

8:                                                ; preds = %2, %5
  fence syncscope("workgroup") release, !dbg !28
  tail call void @llvm.amdgcn.s.barrier(), !dbg !28
  fence syncscope("workgroup") acquire, !dbg !28
  %9 = sub nsw i32 63, %3, !dbg !29
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) @stored.tile, i32 %9, !dbg !30
  %11 = load float, ptr addrspace(3) %10, align 4, !dbg !30, !tbaa !25
  %12 = fadd float %11, 1.000000e+00, !dbg !31
  %13 = zext nneg i32 %3 to i64, !dbg !32
  %14 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %13, !dbg !32
  store float %12, ptr addrspace(1) %14, align 4, !dbg !33, !tbaa !25
  ret void, !dbg !34
}

define protected void @__clang_ocl_kern_imp_stored(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !21 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !18 !kernel_arg_base_type !18 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !35
  %4 = icmp ult i32 %3, %1, !dbg !36
  br i1 %4, label %5, label %8, !dbg !36

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw float, ptr addrspace(3) @stored.tile, i32 %3
  %7 = uitofp nneg i32 %3 to float
  store float %7, ptr addrspace(3) %6, align 4, !dbg !37, !tbaa !25
  br label %8, !dbg !38

8:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !39
  tail call void @llvm.amdgcn.s.barrier(), !dbg !39
  fence syncscope("workgroup") acquire, !dbg !39
  %9 = sub nsw i32 63, %3, !dbg !40
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) @stored.tile, i32 %9, !dbg !41
  %11 = load float, ptr addrspace(3) %10, align 4, !dbg !41, !tbaa !25
  %12 = fadd float %11, 1.000000e+00, !dbg !42
  %13 = zext nneg i32 %3 to i64, !dbg !43
  %14 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %13, !dbg !43
  store float %12, ptr addrspace(1) %14, align 4, !dbg !44, !tbaa !25
  ret void, !dbg !45
}

define protected amdgpu_kernel void @branch(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !46 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !48
  %4 = icmp ult i32 %3, %1, !dbg !51
  br i1 %4, label %5, label %7, !dbg !51

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @branch.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !52, !tbaa !8
  br label %7, !dbg !53

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !54
  tail call void @llvm.amdgcn.s.barrier(), !dbg !54
  fence syncscope("workgroup") acquire, !dbg !54
  %8 = sub nsw i32 63, %3, !dbg !55
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @branch.tile, i32 %8, !dbg !56
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !56, !tbaa !8
  %11 = icmp eq i32 %10, 42, !dbg !57
  br i1 %11, label %12, label %13, !dbg !57

12:                                               ; preds = %7
  store i32 1, ptr addrspace(1) %0, align 4, !dbg !58, !tbaa !8
  br label %13, !dbg !59

13:                                               ; preds = %7, %12
  ret void, !dbg !60
}

define protected void @__clang_ocl_kern_imp_branch(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !49 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !61
  %4 = icmp ult i32 %3, %1, !dbg !62
  br i1 %4, label %5, label %7, !dbg !62

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @branch.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !63, !tbaa !8
  br label %7, !dbg !64

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !65
  tail call void @llvm.amdgcn.s.barrier(), !dbg !65
  fence syncscope("workgroup") acquire, !dbg !65
  %8 = sub nsw i32 63, %3, !dbg !66
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @branch.tile, i32 %8, !dbg !67
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !67, !tbaa !8
  %11 = icmp eq i32 %10, 42, !dbg !68
  br i1 %11, label %12, label %13, !dbg !68

12:                                               ; preds = %7
  store i32 1, ptr addrspace(1) %0, align 4, !dbg !69, !tbaa !8
  br label %13, !dbg !70

13:                                               ; preds = %12, %7
  ret void, !dbg !71
}

define protected amdgpu_kernel void @address(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !72 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !73
  %4 = icmp ult i32 %3, %1, !dbg !76
  br i1 %4, label %5, label %7, !dbg !76

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @address.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !77, !tbaa !8
  br label %7, !dbg !78

7:                                                ; preds = %2, %5
  fence syncscope("workgroup") release, !dbg !79
  tail call void @llvm.amdgcn.s.barrier(), !dbg !79
  fence syncscope("workgroup") acquire, !dbg !79
  %8 = sub nsw i32 63, %3, !dbg !80
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @address.tile, i32 %8, !dbg !81
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !81, !tbaa !8
  %11 = and i32 %10, 63, !dbg !82
  %12 = zext nneg i32 %11 to i64, !dbg !83
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12, !dbg !83
  store i32 %3, ptr addrspace(1) %13, align 4, !dbg !84, !tbaa !8
  ret void, !dbg !85
}

define protected void @__clang_ocl_kern_imp_address(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !74 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !86
  %4 = icmp ult i32 %3, %1, !dbg !87
  br i1 %4, label %5, label %7, !dbg !87

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @address.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !88, !tbaa !8
  br label %7, !dbg !89

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !90
  tail call void @llvm.amdgcn.s.barrier(), !dbg !90
  fence syncscope("workgroup") acquire, !dbg !90
  %8 = sub nsw i32 63, %3, !dbg !91
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @address.tile, i32 %8, !dbg !92
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !92, !tbaa !8
  %11 = and i32 %10, 63, !dbg !93
  %12 = zext nneg i32 %11 to i64, !dbg !94
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12, !dbg !94
  store i32 %3, ptr addrspace(1) %13, align 4, !dbg !95, !tbaa !8
  ret void, !dbg !96
}

define protected amdgpu_kernel void @doubled(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !97 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !98
  %4 = icmp ult i32 %3, %1, !dbg !101
  br i1 %4, label %5, label %7, !dbg !101

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @doubled.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !102, !tbaa !8
  br label %7, !dbg !103

7:                                                ; preds = %2, %5
  fence syncscope("workgroup") release, !dbg !104
  tail call void @llvm.amdgcn.s.barrier(), !dbg !104
  fence syncscope("workgroup") acquire, !dbg !104
  %8 = sub nsw i32 63, %3, !dbg !105
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @doubled.tile, i32 %8, !dbg !106
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !106, !tbaa !8
  %11 = shl nsw i32 %10, 1, !dbg !107
  %12 = zext nneg i32 %3 to i64, !dbg !108
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12, !dbg !108
  store i32 %11, ptr addrspace(1) %13, align 4, !dbg !109, !tbaa !8
  ret void, !dbg !110
}

define protected void @__clang_ocl_kern_imp_doubled(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !99 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !111
  %4 = icmp ult i32 %3, %1, !dbg !112
  br i1 %4, label %5, label %7, !dbg !112

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @doubled.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !113, !tbaa !8
  br label %7, !dbg !114

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !115
  tail call void @llvm.amdgcn.s.barrier(), !dbg !115
  fence syncscope("workgroup") acquire, !dbg !115
  %8 = sub nsw i32 63, %3, !dbg !116
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @doubled.tile, i32 %8, !dbg !117
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !117, !tbaa !8
  %11 = shl nsw i32 %10, 1, !dbg !118
  %12 = zext nneg i32 %3 to i64, !dbg !119
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12, !dbg !119
  store i32 %11, ptr addrspace(1) %13, align 4, !dbg !120, !tbaa !8
  ret void, !dbg !121
}

define protected amdgpu_kernel void @bins(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !122 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !123
  %4 = icmp ult i32 %3, %1, !dbg !126
  br i1 %4, label %5, label %7, !dbg !126

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @bins.bins, i32 %3
  store i32 0, ptr addrspace(3) %6, align 4, !dbg !127, !tbaa !8
  br label %7, !dbg !128

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !129
  tail call void @llvm.amdgcn.s.barrier(), !dbg !129
  fence syncscope("workgroup") acquire, !dbg !129
  %8 = and i32 %3, 3, !dbg !130
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @bins.bins, i32 %8, !dbg !131
  %10 = atomicrmw add ptr addrspace(3) %9, i32 1 syncscope("workgroup") monotonic, align 4, !dbg !132, !amdgpu.no.fine.grained.memory !15, !amdgpu.no.remote.memory !15
  fence syncscope("workgroup") release, !dbg !133
  tail call void @llvm.amdgcn.s.barrier(), !dbg !133
  fence syncscope("workgroup") acquire, !dbg !133
  %11 = icmp samesign ult i32 %3, 4, !dbg !134
  br i1 %11, label %12, label %17, !dbg !134

12:                                               ; preds = %7
  %13 = zext nneg i32 %3 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %13
  %15 = getelementptr inbounds nuw i32, ptr addrspace(3) @bins.bins, i32 %3
  %16 = load i32, ptr addrspace(3) %15, align 4, !dbg !135, !tbaa !8
  store i32 %16, ptr addrspace(1) %14, align 4, !dbg !136, !tbaa !8
  br label %17, !dbg !137

17:                                               ; preds = %7, %12
  ret void, !dbg !138
}

define protected void @__clang_ocl_kern_imp_bins(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !124 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !139
  %4 = icmp ult i32 %3, %1, !dbg !140
  br i1 %4, label %5, label %7, !dbg !140

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @bins.bins, i32 %3
  store i32 0, ptr addrspace(3) %6, align 4, !dbg !141, !tbaa !8
  br label %7, !dbg !142

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !143
  tail call void @llvm.amdgcn.s.barrier(), !dbg !143
  fence syncscope("workgroup") acquire, !dbg !143
  %8 = and i32 %3, 3, !dbg !144
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @bins.bins, i32 %8, !dbg !145
  %10 = atomicrmw add ptr addrspace(3) %9, i32 1 syncscope("workgroup") monotonic, align 4, !dbg !146, !amdgpu.no.fine.grained.memory !15, !amdgpu.no.remote.memory !15
  fence syncscope("workgroup") release, !dbg !147
  tail call void @llvm.amdgcn.s.barrier(), !dbg !147
  fence syncscope("workgroup") acquire, !dbg !147
  %11 = icmp samesign ult i32 %3, 4, !dbg !148
  br i1 %11, label %12, label %17, !dbg !148

12:                                               ; preds = %7
  %13 = zext nneg i32 %3 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %13
  %15 = getelementptr inbounds nuw i32, ptr addrspace(3) @bins.bins, i32 %3
  %16 = load i32, ptr addrspace(3) %15, align 4, !dbg !149, !tbaa !8
  store i32 %16, ptr addrspace(1) %14, align 4, !dbg !150, !tbaa !8
  br label %17, !dbg !151

17:                                               ; preds = %12, %7
  ret void, !dbg !152
}

define protected amdgpu_kernel void @stack(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #2 !dbg !153 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = alloca [300 x i32], align 4, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %3) #13, !dbg !154
  %4 = icmp sgt i32 %1, 0, !dbg !157
  br i1 %4, label %5, label %10, !dbg !158

5:                                                ; preds = %2, %5
  %6 = phi i32 [ %8, %5 ], [ 0, %2 ]
  %7 = getelementptr inbounds nuw i32, ptr addrspace(5) %3, i32 %6, !dbg !159
  store i32 %6, ptr addrspace(5) %7, align 4, !dbg !160, !tbaa !8
  %8 = add nuw nsw i32 %6, 1, !dbg !161
  %9 = icmp eq i32 %8, %1, !dbg !157
  br i1 %9, label %10, label %5, !dbg !158, !llvm.loop !162

10:                                               ; preds = %5, %2
  %11 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !164
  %12 = zext nneg i32 %11 to i64, !dbg !165
  %13 = getelementptr inbounds nuw i32, ptr addrspace(5) %3, i32 %11, !dbg !165
  %14 = load i32, ptr addrspace(5) %13, align 4, !dbg !165, !tbaa !8
  %15 = add nsw i32 %14, 1, !dbg !166
  %16 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %12, !dbg !167
  store i32 %15, ptr addrspace(1) %16, align 4, !dbg !168, !tbaa !8
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %3) #13, !dbg !169
  ret void, !dbg !170
}

define protected void @__clang_ocl_kern_imp_stack(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #3 !dbg !155 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = alloca [300 x i32], align 4, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %3) #13, !dbg !171
  %4 = icmp sgt i32 %1, 0, !dbg !172
  br i1 %4, label %12, label %5, !dbg !173

5:                                                ; preds = %12, %2
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !174
  %7 = zext nneg i32 %6 to i64, !dbg !175
  %8 = getelementptr inbounds nuw i32, ptr addrspace(5) %3, i32 %6, !dbg !175
  %9 = load i32, ptr addrspace(5) %8, align 4, !dbg !175, !tbaa !8
  %10 = add nsw i32 %9, 1, !dbg !176
  %11 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7, !dbg !177
  store i32 %10, ptr addrspace(1) %11, align 4, !dbg !178, !tbaa !8
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %3) #13, !dbg !179
  ret void, !dbg !179

12:                                               ; preds = %2, %12
  %13 = phi i32 [ %15, %12 ], [ 0, %2 ]
  %14 = getelementptr inbounds nuw i32, ptr addrspace(5) %3, i32 %13, !dbg !180
  store i32 %13, ptr addrspace(5) %14, align 4, !dbg !181, !tbaa !8
  %15 = add nuw nsw i32 %13, 1, !dbg !182
  %16 = icmp eq i32 %15, %1, !dbg !172
  br i1 %16, label %5, label %12, !dbg !173, !llvm.loop !183
}

define protected amdgpu_kernel void @selected(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #4 !dbg !185 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !18 !kernel_arg_base_type !18 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !186
  %4 = icmp ult i32 %3, %1, !dbg !189
  br i1 %4, label %5, label %8, !dbg !189

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw float, ptr addrspace(3) @selected.tile, i32 %3
  %7 = uitofp nneg i32 %3 to float
  store float %7, ptr addrspace(3) %6, align 4, !dbg !190, !tbaa !25
  br label %8, !dbg !191

8:                                                ; preds = %2, %5
  fence syncscope("workgroup") release, !dbg !192
  tail call void @llvm.amdgcn.s.barrier(), !dbg !192
  fence syncscope("workgroup") acquire, !dbg !192
  %9 = zext nneg i32 %3 to i64, !dbg !193
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) @selected.tile, i32 %3, !dbg !193
  %11 = load float, ptr addrspace(3) %10, align 4, !dbg !193, !tbaa !25
  %12 = fadd float %11, 1.000000e+00, !dbg !194
  tail call void asm sideeffect "", "~{memory}"() #14, !dbg !195, !srcloc !196
  %13 = fcmp ogt float %12, 0.000000e+00
  %14 = select i1 %4, i1 %13, i1 false, !dbg !197
  %15 = select i1 %14, float %12, float 0.000000e+00, !dbg !197
  %16 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %9, !dbg !198
  store float %15, ptr addrspace(1) %16, align 4, !dbg !199, !tbaa !25
  ret void, !dbg !200
}

define protected void @__clang_ocl_kern_imp_selected(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #5 !dbg !187 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !18 !kernel_arg_base_type !18 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !201
  %4 = icmp ult i32 %3, %1, !dbg !202
  br i1 %4, label %5, label %8, !dbg !202

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw float, ptr addrspace(3) @selected.tile, i32 %3
  %7 = uitofp nneg i32 %3 to float
  store float %7, ptr addrspace(3) %6, align 4, !dbg !203, !tbaa !25
  br label %8, !dbg !204

8:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !205
  tail call void @llvm.amdgcn.s.barrier(), !dbg !205
  fence syncscope("workgroup") acquire, !dbg !205
  %9 = zext nneg i32 %3 to i64, !dbg !206
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) @selected.tile, i32 %3, !dbg !206
  %11 = load float, ptr addrspace(3) %10, align 4, !dbg !206, !tbaa !25
  %12 = fadd float %11, 1.000000e+00, !dbg !207
  tail call void asm sideeffect "", "~{memory}"() #14, !dbg !208, !srcloc !196
  %13 = fcmp ogt float %12, 0.000000e+00
  %14 = select i1 %4, i1 %13, i1 false, !dbg !209
  %15 = select i1 %14, float %12, float 0.000000e+00, !dbg !209
  %16 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %9, !dbg !210
  store float %15, ptr addrspace(1) %16, align 4, !dbg !211, !tbaa !25
  ret void, !dbg !212
}

define protected amdgpu_kernel void @other_lane(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #0 !dbg !213 !kernel_arg_addr_space !214 !kernel_arg_access_qual !215 !kernel_arg_type !216 !kernel_arg_base_type !216 !kernel_arg_type_qual !217 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !218
  %5 = icmp ult i32 %4, %1, !dbg !221
  br i1 %5, label %6, label %8, !dbg !221

6:                                                ; preds = %3
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @other_lane.tile, i32 %4
  store i32 %4, ptr addrspace(3) %7, align 4, !dbg !222, !tbaa !8
  br label %8, !dbg !223

8:                                                ; preds = %3, %6
  fence syncscope("workgroup") release, !dbg !224
  tail call void @llvm.amdgcn.s.barrier(), !dbg !224
  fence syncscope("workgroup") acquire, !dbg !224
  %9 = zext nneg i32 %4 to i64, !dbg !225
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) @other_lane.tile, i32 %4, !dbg !225
  %11 = load i32, ptr addrspace(3) %10, align 4, !dbg !225, !tbaa !8
  %12 = tail call i32 @llvm.amdgcn.readlane.i32(i32 %11, i32 %2), !dbg !226
  %13 = add nsw i32 %12, 1, !dbg !227
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %9, !dbg !228
  store i32 %13, ptr addrspace(1) %14, align 4, !dbg !229, !tbaa !8
  ret void, !dbg !230
}

define protected void @__clang_ocl_kern_imp_other_lane(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #1 !dbg !219 !kernel_arg_addr_space !214 !kernel_arg_access_qual !215 !kernel_arg_type !216 !kernel_arg_base_type !216 !kernel_arg_type_qual !217 {
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !231
  %5 = icmp ult i32 %4, %1, !dbg !232
  br i1 %5, label %6, label %8, !dbg !232

6:                                                ; preds = %3
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @other_lane.tile, i32 %4
  store i32 %4, ptr addrspace(3) %7, align 4, !dbg !233, !tbaa !8
  br label %8, !dbg !234

8:                                                ; preds = %6, %3
  fence syncscope("workgroup") release, !dbg !235
  tail call void @llvm.amdgcn.s.barrier(), !dbg !235
  fence syncscope("workgroup") acquire, !dbg !235
  %9 = zext nneg i32 %4 to i64, !dbg !236
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) @other_lane.tile, i32 %4, !dbg !236
  %11 = load i32, ptr addrspace(3) %10, align 4, !dbg !236, !tbaa !8
  %12 = tail call i32 @llvm.amdgcn.readlane.i32(i32 %11, i32 %2), !dbg !237
  %13 = add nsw i32 %12, 1, !dbg !238
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %9, !dbg !239
  store i32 %13, ptr addrspace(1) %14, align 4, !dbg !240, !tbaa !8
  ret void, !dbg !241
}

define protected amdgpu_kernel void @masked(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !242 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !243
  %4 = trunc i32 %3 to i8, !dbg !243
  %5 = shl nuw nsw i32 %3, 2, !dbg !246
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) @masked.tile, i32 %5, !dbg !247
  store i8 %4, ptr addrspace(3) %6, align 4, !dbg !248, !tbaa !249
  fence syncscope("workgroup") release, !dbg !250
  tail call void @llvm.amdgcn.s.barrier(), !dbg !250
  fence syncscope("workgroup") acquire, !dbg !250
  %7 = zext nneg i32 %3 to i64, !dbg !251
  %8 = getelementptr inbounds nuw i32, ptr addrspace(3) @masked.tile, i32 %3, !dbg !251
  %9 = load i32, ptr addrspace(3) %8, align 4, !dbg !251, !tbaa !8
  %10 = add nsw i32 %9, 1, !dbg !252
  %11 = and i32 %10, %1, !dbg !253
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7, !dbg !254
  store i32 %11, ptr addrspace(1) %12, align 4, !dbg !255, !tbaa !8
  ret void, !dbg !256
}

define protected void @__clang_ocl_kern_imp_masked(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !244 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !257
  %4 = trunc i32 %3 to i8, !dbg !257
  %5 = shl nuw nsw i32 %3, 2, !dbg !258
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) @masked.tile, i32 %5, !dbg !259
  store i8 %4, ptr addrspace(3) %6, align 4, !dbg !260, !tbaa !249
  fence syncscope("workgroup") release, !dbg !261
  tail call void @llvm.amdgcn.s.barrier(), !dbg !261
  fence syncscope("workgroup") acquire, !dbg !261
  %7 = zext nneg i32 %3 to i64, !dbg !262
  %8 = getelementptr inbounds nuw i32, ptr addrspace(3) @masked.tile, i32 %3, !dbg !262
  %9 = load i32, ptr addrspace(3) %8, align 4, !dbg !262, !tbaa !8
  %10 = add nsw i32 %9, 1, !dbg !263
  %11 = and i32 %10, %1, !dbg !264
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7, !dbg !265
  store i32 %11, ptr addrspace(1) %12, align 4, !dbg !266, !tbaa !8
  ret void, !dbg !267
}

define protected amdgpu_kernel void @padding(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #0 !dbg !268 !kernel_arg_addr_space !269 !kernel_arg_access_qual !270 !kernel_arg_type !271 !kernel_arg_base_type !271 !kernel_arg_type_qual !272 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !273
  %3 = trunc nuw nsw i32 %2 to i16, !dbg !273
  %4 = zext nneg i32 %2 to i64, !dbg !276
  %5 = getelementptr inbounds nuw %struct.padded, ptr addrspace(3) @padding.items, i32 %2, !dbg !276
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) %5, i32 8, !dbg !277
  store i16 %3, ptr addrspace(3) %6, align 4, !dbg !278, !tbaa !279
  %7 = getelementptr inbounds nuw i8, ptr addrspace(3) %5, i32 4, !dbg !282
  store i32 %2, ptr addrspace(3) %7, align 4, !dbg !283, !tbaa !284
  %8 = trunc i32 %2 to i8, !dbg !285
  store i8 %8, ptr addrspace(3) %5, align 4, !dbg !286, !tbaa !287
  fence syncscope("workgroup") release, !dbg !288
  tail call void @llvm.amdgcn.s.barrier(), !dbg !288
  fence syncscope("workgroup") acquire, !dbg !288
  %9 = sub nsw i32 63, %2, !dbg !289
  %10 = getelementptr inbounds nuw %struct.padded, ptr addrspace(3) @padding.items, i32 %9, !dbg !290
  %11 = load i64, ptr addrspace(3) %10, align 4, !dbg !290
  %12 = getelementptr inbounds nuw i8, ptr addrspace(3) %10, i32 8, !dbg !290
  %13 = load i16, ptr addrspace(3) %12, align 4, !dbg !290, !tbaa !291
  %14 = getelementptr inbounds nuw i8, ptr addrspace(3) %10, i32 10, !dbg !290
  %15 = load i16, ptr addrspace(3) %14, align 2, !dbg !290
  %16 = add i16 %13, 1, !dbg !292
  %17 = getelementptr inbounds nuw %struct.padded, ptr addrspace(1) %0, i64 %4, !dbg !293
  store i64 %11, ptr addrspace(1) %17, align 4, !dbg !294
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 8, !dbg !294
  store i16 %16, ptr addrspace(1) %18, align 4, !dbg !294, !tbaa !291
  %19 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 10, !dbg !294
  store i16 %15, ptr addrspace(1) %19, align 2, !dbg !294
  ret void, !dbg !295
}

define protected void @__clang_ocl_kern_imp_padding(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #1 !dbg !274 !kernel_arg_addr_space !269 !kernel_arg_access_qual !270 !kernel_arg_type !271 !kernel_arg_base_type !271 !kernel_arg_type_qual !272 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !296
  %3 = trunc nuw nsw i32 %2 to i16, !dbg !296
  %4 = zext nneg i32 %2 to i64, !dbg !297
  %5 = getelementptr inbounds nuw %struct.padded, ptr addrspace(3) @padding.items, i32 %2, !dbg !297
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) %5, i32 8, !dbg !298
  store i16 %3, ptr addrspace(3) %6, align 4, !dbg !299, !tbaa !279
  %7 = getelementptr inbounds nuw i8, ptr addrspace(3) %5, i32 4, !dbg !300
  store i32 %2, ptr addrspace(3) %7, align 4, !dbg !301, !tbaa !284
  %8 = trunc i32 %2 to i8, !dbg !302
  store i8 %8, ptr addrspace(3) %5, align 4, !dbg !303, !tbaa !287
  fence syncscope("workgroup") release, !dbg !304
  tail call void @llvm.amdgcn.s.barrier(), !dbg !304
  fence syncscope("workgroup") acquire, !dbg !304
  %9 = sub nsw i32 63, %2, !dbg !305
  %10 = getelementptr inbounds nuw %struct.padded, ptr addrspace(3) @padding.items, i32 %9, !dbg !306
  %11 = load i64, ptr addrspace(3) %10, align 4, !dbg !306
  %12 = getelementptr inbounds nuw i8, ptr addrspace(3) %10, i32 8, !dbg !306
  %13 = load i16, ptr addrspace(3) %12, align 4, !dbg !306, !tbaa !291
  %14 = getelementptr inbounds nuw i8, ptr addrspace(3) %10, i32 10, !dbg !306
  %15 = load i16, ptr addrspace(3) %14, align 2, !dbg !306
  %16 = add i16 %13, 1, !dbg !307
  %17 = getelementptr inbounds nuw %struct.padded, ptr addrspace(1) %0, i64 %4, !dbg !308
  store i64 %11, ptr addrspace(1) %17, align 4, !dbg !309
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 8, !dbg !309
  store i16 %16, ptr addrspace(1) %18, align 4, !dbg !309, !tbaa !291
  %19 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 10, !dbg !309
  store i16 %15, ptr addrspace(1) %19, align 2, !dbg !309
  ret void, !dbg !310
}

define protected amdgpu_kernel void @copied(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !311 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !312
  %4 = icmp ult i32 %3, %1, !dbg !315
  br i1 %4, label %5, label %7, !dbg !315

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @copied.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !316, !tbaa !8
  br label %7, !dbg !317

7:                                                ; preds = %2, %5
  fence syncscope("workgroup") release, !dbg !318
  tail call void @llvm.amdgcn.s.barrier(), !dbg !318
  fence syncscope("workgroup") acquire, !dbg !318
  %8 = sub nsw i32 63, %3, !dbg !319
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @copied.tile, i32 %8, !dbg !320
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !320, !tbaa !8
  %11 = zext nneg i32 %3 to i64, !dbg !321
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !321
  store i32 %10, ptr addrspace(1) %12, align 4, !dbg !322, !tbaa !8
  ret void, !dbg !323
}

define protected void @__clang_ocl_kern_imp_copied(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !313 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !324
  %4 = icmp ult i32 %3, %1, !dbg !325
  br i1 %4, label %5, label %7, !dbg !325

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @copied.tile, i32 %3
  store i32 %3, ptr addrspace(3) %6, align 4, !dbg !326, !tbaa !8
  br label %7, !dbg !327

7:                                                ; preds = %5, %2
  fence syncscope("workgroup") release, !dbg !328
  tail call void @llvm.amdgcn.s.barrier(), !dbg !328
  fence syncscope("workgroup") acquire, !dbg !328
  %8 = sub nsw i32 63, %3, !dbg !329
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @copied.tile, i32 %8, !dbg !330
  %10 = load i32, ptr addrspace(3) %9, align 4, !dbg !330, !tbaa !8
  %11 = zext nneg i32 %3 to i64, !dbg !331
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !331
  store i32 %10, ptr addrspace(1) %12, align 4, !dbg !332, !tbaa !8
  ret void, !dbg !333
}

define protected amdgpu_kernel void @padding_by_dwords(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #0 !dbg !334 !kernel_arg_addr_space !269 !kernel_arg_access_qual !270 !kernel_arg_type !335 !kernel_arg_base_type !335 !kernel_arg_type_qual !272 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !336
  %3 = icmp samesign ult i32 %2, 16, !dbg !339
  br i1 %3, label %6, label %4, !dbg !339

4:                                                ; preds = %1
  %5 = zext nneg i32 %2 to i64, !dbg !340
  br label %10, !dbg !339

6:                                                ; preds = %1
  %7 = getelementptr inbounds nuw %struct.anon, ptr addrspace(3) @padding_by_dwords.items, i32 %2
  %8 = getelementptr inbounds nuw i8, ptr addrspace(3) %7, i32 8
  %9 = zext nneg i32 %2 to i64
  store i64 %9, ptr addrspace(3) %8, align 8, !dbg !341, !tbaa !342
  store i32 %2, ptr addrspace(3) %7, align 8, !dbg !345, !tbaa !346
  br label %10, !dbg !347

10:                                               ; preds = %4, %6
  %11 = phi i64 [ %5, %4 ], [ %9, %6 ], !dbg !340
  fence syncscope("workgroup") release, !dbg !348
  tail call void @llvm.amdgcn.s.barrier(), !dbg !348
  fence syncscope("workgroup") acquire, !dbg !348
  %12 = getelementptr inbounds nuw i32, ptr addrspace(3) @padding_by_dwords.items, i32 %2, !dbg !340
  %13 = load i32, ptr addrspace(3) %12, align 4, !dbg !340, !tbaa !8
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !349
  store i32 %13, ptr addrspace(1) %14, align 4, !dbg !350, !tbaa !8
  ret void, !dbg !351
}

define protected void @__clang_ocl_kern_imp_padding_by_dwords(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #1 !dbg !337 !kernel_arg_addr_space !269 !kernel_arg_access_qual !270 !kernel_arg_type !335 !kernel_arg_base_type !335 !kernel_arg_type_qual !272 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !352
  %3 = icmp samesign ult i32 %2, 16, !dbg !353
  br i1 %3, label %6, label %4, !dbg !353

4:                                                ; preds = %1
  %5 = zext nneg i32 %2 to i64, !dbg !354
  br label %10, !dbg !353

6:                                                ; preds = %1
  %7 = getelementptr inbounds nuw %struct.anon, ptr addrspace(3) @padding_by_dwords.items, i32 %2
  %8 = getelementptr inbounds nuw i8, ptr addrspace(3) %7, i32 8
  %9 = zext nneg i32 %2 to i64
  store i64 %9, ptr addrspace(3) %8, align 8, !dbg !355, !tbaa !342
  store i32 %2, ptr addrspace(3) %7, align 8, !dbg !356, !tbaa !346
  br label %10, !dbg !357

10:                                               ; preds = %4, %6
  %11 = phi i64 [ %5, %4 ], [ %9, %6 ], !dbg !354
  fence syncscope("workgroup") release, !dbg !358
  tail call void @llvm.amdgcn.s.barrier(), !dbg !358
  fence syncscope("workgroup") acquire, !dbg !358
  %12 = getelementptr inbounds nuw i32, ptr addrspace(3) @padding_by_dwords.items, i32 %2, !dbg !354
  %13 = load i32, ptr addrspace(3) %12, align 4, !dbg !354, !tbaa !8
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %11, !dbg !359
  store i32 %13, ptr addrspace(1) %14, align 4, !dbg !360, !tbaa !8
  ret void, !dbg !361
}

define protected amdgpu_kernel void @bit_fields(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #4 !dbg !362 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !363
  %4 = getelementptr inbounds nuw i32, ptr addrspace(3) @bit_fields.words, i32 %3, !dbg !366
  %5 = load i32, ptr addrspace(3) %4, align 4, !dbg !366, !tbaa !8
  %6 = and i32 %5, -1017, !dbg !367
  %7 = shl nuw nsw i32 %3, 3, !dbg !368
  %8 = or i32 %6, %7, !dbg !369
  store i32 %8, ptr addrspace(3) %4, align 4, !dbg !370, !tbaa !8
  fence syncscope("workgroup") release, !dbg !371
  tail call void @llvm.amdgcn.s.barrier(), !dbg !371
  fence syncscope("workgroup") acquire, !dbg !371
  %9 = icmp eq i32 %1, 0, !dbg !372
  br i1 %9, label %14, label %10, !dbg !372

10:                                               ; preds = %2
  %11 = load i32, ptr addrspace(3) %4, align 4, !dbg !373, !tbaa !8
  %12 = and i32 %11, -8, !dbg !374
  %13 = or i32 %12, %1, !dbg !375
  store i32 %13, ptr addrspace(3) %4, align 4, !dbg !376, !tbaa !8
  br label %14, !dbg !377

14:                                               ; preds = %2, %10
  %15 = zext nneg i32 %3 to i64, !dbg !366
  fence syncscope("workgroup") release, !dbg !378
  tail call void @llvm.amdgcn.s.barrier(), !dbg !378
  fence syncscope("workgroup") acquire, !dbg !378
  %16 = sub nsw i32 63, %3, !dbg !379
  %17 = getelementptr inbounds nuw i32, ptr addrspace(3) @bit_fields.words, i32 %16, !dbg !380
  %18 = load i32, ptr addrspace(3) %17, align 4, !dbg !380, !tbaa !8
  %19 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %15, !dbg !381
  store i32 %18, ptr addrspace(1) %19, align 4, !dbg !382, !tbaa !8
  tail call void asm sideeffect "", "~{memory}"() #14, !dbg !383, !srcloc !384
  %20 = load i32, ptr addrspace(1) %19, align 4, !dbg !385, !tbaa !8
  %21 = and i32 %20, 7, !dbg !385
  store i32 %21, ptr addrspace(1) %19, align 4, !dbg !385, !tbaa !8
  ret void, !dbg !386
}

define protected void @__clang_ocl_kern_imp_bit_fields(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #5 !dbg !364 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !387
  %4 = getelementptr inbounds nuw i32, ptr addrspace(3) @bit_fields.words, i32 %3, !dbg !388
  %5 = load i32, ptr addrspace(3) %4, align 4, !dbg !388, !tbaa !8
  %6 = and i32 %5, -1017, !dbg !389
  %7 = shl nuw nsw i32 %3, 3, !dbg !390
  %8 = or i32 %6, %7, !dbg !391
  store i32 %8, ptr addrspace(3) %4, align 4, !dbg !392, !tbaa !8
  fence syncscope("workgroup") release, !dbg !393
  tail call void @llvm.amdgcn.s.barrier(), !dbg !393
  fence syncscope("workgroup") acquire, !dbg !393
  %9 = icmp eq i32 %1, 0, !dbg !394
  br i1 %9, label %14, label %10, !dbg !394

10:                                               ; preds = %2
  %11 = load i32, ptr addrspace(3) %4, align 4, !dbg !395, !tbaa !8
  %12 = and i32 %11, -8, !dbg !396
  %13 = or i32 %12, %1, !dbg !397
  store i32 %13, ptr addrspace(3) %4, align 4, !dbg !398, !tbaa !8
  br label %14, !dbg !399

14:                                               ; preds = %10, %2
  %15 = zext nneg i32 %3 to i64, !dbg !388
  fence syncscope("workgroup") release, !dbg !400
  tail call void @llvm.amdgcn.s.barrier(), !dbg !400
  fence syncscope("workgroup") acquire, !dbg !400
  %16 = sub nsw i32 63, %3, !dbg !401
  %17 = getelementptr inbounds nuw i32, ptr addrspace(3) @bit_fields.words, i32 %16, !dbg !402
  %18 = load i32, ptr addrspace(3) %17, align 4, !dbg !402, !tbaa !8
  %19 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %15, !dbg !403
  store i32 %18, ptr addrspace(1) %19, align 4, !dbg !404, !tbaa !8
  tail call void asm sideeffect "", "~{memory}"() #14, !dbg !405, !srcloc !384
  %20 = load i32, ptr addrspace(1) %19, align 4, !dbg !406, !tbaa !8
  %21 = and i32 %20, 7, !dbg !406
  store i32 %21, ptr addrspace(1) %19, align 4, !dbg !406, !tbaa !8
  ret void, !dbg !407
}

define protected amdgpu_kernel void @printed(i32 noundef %0) local_unnamed_addr #6 !dbg !408 !kernel_arg_addr_space !409 !kernel_arg_access_qual !270 !kernel_arg_type !410 !kernel_arg_base_type !410 !kernel_arg_type_qual !272 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !411
  %3 = icmp ult i32 %2, %0, !dbg !414
  br i1 %3, label %4, label %6, !dbg !414

4:                                                ; preds = %1
  %5 = getelementptr inbounds nuw i32, ptr addrspace(3) @printed.tile, i32 %2
  store i32 %2, ptr addrspace(3) %5, align 4, !dbg !415, !tbaa !8
  br label %6, !dbg !416

6:                                                ; preds = %4, %1
  fence syncscope("workgroup") release, !dbg !417
  tail call void @llvm.amdgcn.s.barrier(), !dbg !417
  fence syncscope("workgroup") acquire, !dbg !417
  %7 = icmp eq i32 %2, 0, !dbg !418
  br i1 %7, label %8, label %14, !dbg !418

8:                                                ; preds = %6
  %9 = load i32, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @printed.tile, i32 252), align 4, !dbg !419, !tbaa !8
  %10 = tail call ptr addrspace(1) @__printf_alloc(i32 8)
  %11 = icmp eq ptr addrspace(1) %10, null, !dbg !420
  br i1 %11, label %14, label %12, !dbg !420

12:                                               ; preds = %8
  %13 = getelementptr i8, ptr addrspace(1) %10, i64 4
  store i32 1, ptr addrspace(1) %10, align 4
  store i32 %9, ptr addrspace(1) %13, align 4
  br label %14, !dbg !420

14:                                               ; preds = %6, %8, %12
  ret void, !dbg !421
}

define protected void @__clang_ocl_kern_imp_printed(i32 noundef %0) local_unnamed_addr #7 !dbg !412 !kernel_arg_addr_space !409 !kernel_arg_access_qual !270 !kernel_arg_type !410 !kernel_arg_base_type !410 !kernel_arg_type_qual !272 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !422
  %3 = icmp ult i32 %2, %0, !dbg !423
  br i1 %3, label %4, label %6, !dbg !423

4:                                                ; preds = %1
  %5 = getelementptr inbounds nuw i32, ptr addrspace(3) @printed.tile, i32 %2
  store i32 %2, ptr addrspace(3) %5, align 4, !dbg !424, !tbaa !8
  br label %6, !dbg !425

6:                                                ; preds = %4, %1
  fence syncscope("workgroup") release, !dbg !426
  tail call void @llvm.amdgcn.s.barrier(), !dbg !426
  fence syncscope("workgroup") acquire, !dbg !426
  %7 = icmp eq i32 %2, 0, !dbg !427
  br i1 %7, label %8, label %14, !dbg !427

8:                                                ; preds = %6
  %9 = load i32, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @printed.tile, i32 252), align 4, !dbg !428, !tbaa !8
  %10 = tail call ptr addrspace(1) @__printf_alloc(i32 8)
  %11 = icmp eq ptr addrspace(1) %10, null, !dbg !429
  br i1 %11, label %14, label %12, !dbg !429

12:                                               ; preds = %8
  %13 = getelementptr i8, ptr addrspace(1) %10, i64 4
  store i32 1, ptr addrspace(1) %10, align 4
  store i32 %9, ptr addrspace(1) %13, align 4
  br label %14, !dbg !429

14:                                               ; preds = %12, %8, %6
  ret void, !dbg !430
}

define protected amdgpu_kernel void @three_elements(ptr addrspace(1) noundef writeonly align 8 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !431 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !432 !kernel_arg_base_type !433 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !434
  %4 = getelementptr inbounds nuw <4 x i16>, ptr addrspace(3) @three_elements.vectors, i32 %3, !dbg !437
  %5 = trunc nuw nsw i32 %3 to i16, !dbg !438
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i32 4, !dbg !439
  store i16 %5, ptr addrspace(3) %6, align 4, !dbg !440, !tbaa !291
  %7 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i32 2, !dbg !441
  store i16 %5, ptr addrspace(3) %7, align 2, !dbg !442, !tbaa !291
  store i16 %5, ptr addrspace(3) %4, align 8, !dbg !443, !tbaa !291
  %8 = icmp ult i32 %3, %1, !dbg !444
  br i1 %8, label %9, label %11, !dbg !444

9:                                                ; preds = %2
  %10 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i32 6
  store i16 %5, ptr addrspace(3) %10, align 2, !dbg !445, !tbaa !291
  br label %11, !dbg !446

11:                                               ; preds = %2, %9
  %12 = zext nneg i32 %3 to i64, !dbg !437
  fence syncscope("workgroup") release, !dbg !447
  tail call void @llvm.amdgcn.s.barrier(), !dbg !447
  fence syncscope("workgroup") acquire, !dbg !447
  %13 = sub nsw i32 63, %3, !dbg !448
  %14 = getelementptr inbounds nuw <4 x i16>, ptr addrspace(3) @three_elements.vectors, i32 %13, !dbg !449
  %15 = load <4 x i16>, ptr addrspace(3) %14, align 8, !dbg !449, !tbaa !249
  %16 = add <4 x i16> %15, splat (i16 63), !dbg !450
  %17 = getelementptr inbounds nuw <4 x i16>, ptr addrspace(1) %0, i64 %12, !dbg !451
  store <4 x i16> %16, ptr addrspace(1) %17, align 8, !dbg !452, !tbaa !249
  ret void, !dbg !453
}

define protected void @__clang_ocl_kern_imp_three_elements(ptr addrspace(1) noundef writeonly align 8 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !435 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !432 !kernel_arg_base_type !433 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !454
  %4 = getelementptr inbounds nuw <4 x i16>, ptr addrspace(3) @three_elements.vectors, i32 %3, !dbg !455
  %5 = trunc nuw nsw i32 %3 to i16, !dbg !456
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i32 4, !dbg !457
  store i16 %5, ptr addrspace(3) %6, align 4, !dbg !458, !tbaa !291
  %7 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i32 2, !dbg !459
  store i16 %5, ptr addrspace(3) %7, align 2, !dbg !460, !tbaa !291
  store i16 %5, ptr addrspace(3) %4, align 8, !dbg !461, !tbaa !291
  %8 = icmp ult i32 %3, %1, !dbg !462
  br i1 %8, label %9, label %11, !dbg !462

9:                                                ; preds = %2
  %10 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i32 6
  store i16 %5, ptr addrspace(3) %10, align 2, !dbg !463, !tbaa !291
  br label %11, !dbg !464

11:                                               ; preds = %9, %2
  %12 = zext nneg i32 %3 to i64, !dbg !455
  fence syncscope("workgroup") release, !dbg !465
  tail call void @llvm.amdgcn.s.barrier(), !dbg !465
  fence syncscope("workgroup") acquire, !dbg !465
  %13 = sub nsw i32 63, %3, !dbg !466
  %14 = getelementptr inbounds nuw <4 x i16>, ptr addrspace(3) @three_elements.vectors, i32 %13, !dbg !467
  %15 = load <4 x i16>, ptr addrspace(3) %14, align 8, !dbg !467, !tbaa !249
  %16 = add <4 x i16> %15, splat (i16 63), !dbg !468
  %17 = getelementptr inbounds nuw <4 x i16>, ptr addrspace(1) %0, i64 %12, !dbg !469
  store <4 x i16> %16, ptr addrspace(1) %17, align 8, !dbg !470, !tbaa !249
  ret void, !dbg !471
}

define protected amdgpu_kernel void @three_bytes(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !472 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !473 !kernel_arg_base_type !474 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !475
  %4 = getelementptr inbounds nuw <3 x i8>, ptr addrspace(3) @three_bytes.pixels, i32 %3, !dbg !478
  %5 = trunc i32 %3 to i8, !dbg !479
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i32 1, !dbg !480
  store i8 %5, ptr addrspace(3) %6, align 1, !dbg !481, !tbaa !249
  store i8 %5, ptr addrspace(3) %4, align 4, !dbg !482, !tbaa !249
  %7 = icmp eq i32 %1, 0, !dbg !483
  br i1 %7, label %10, label %8, !dbg !483

8:                                                ; preds = %2
  %9 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i32 2
  store i8 1, ptr addrspace(3) %9, align 2, !dbg !484, !tbaa !249
  br label %10, !dbg !485

10:                                               ; preds = %2, %8
  %11 = zext nneg i32 %3 to i64, !dbg !478
  fence syncscope("workgroup") release, !dbg !486
  tail call void @llvm.amdgcn.s.barrier(), !dbg !486
  fence syncscope("workgroup") acquire, !dbg !486
  %12 = sub nsw i32 63, %3, !dbg !487
  %13 = getelementptr inbounds nuw <3 x i8>, ptr addrspace(3) @three_bytes.pixels, i32 %12, !dbg !488
  %14 = load <4 x i8>, ptr addrspace(3) %13, align 4, !dbg !488
  %15 = load <4 x i8>, ptr addrspace(3) %4, align 4, !dbg !489
  %16 = add <4 x i8> %15, %14, !dbg !490
  %17 = shufflevector <4 x i8> %16, <4 x i8> poison, <3 x i32> <i32 0, i32 1, i32 2>, !dbg !490
  %18 = getelementptr inbounds nuw <3 x i8>, ptr addrspace(1) %0, i64 %11, !dbg !491
  %19 = shufflevector <3 x i8> %17, <3 x i8> <i8 undef, i8 poison, i8 poison>, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !492
  store <4 x i8> %19, ptr addrspace(1) %18, align 4, !dbg !492, !tbaa !249
  ret void, !dbg !493
}

define protected void @__clang_ocl_kern_imp_three_bytes(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !476 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !473 !kernel_arg_base_type !474 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !494
  %4 = getelementptr inbounds nuw <3 x i8>, ptr addrspace(3) @three_bytes.pixels, i32 %3, !dbg !495
  %5 = trunc i32 %3 to i8, !dbg !496
  %6 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i32 1, !dbg !497
  store i8 %5, ptr addrspace(3) %6, align 1, !dbg !498, !tbaa !249
  store i8 %5, ptr addrspace(3) %4, align 4, !dbg !499, !tbaa !249
  %7 = icmp eq i32 %1, 0, !dbg !500
  br i1 %7, label %10, label %8, !dbg !500

8:                                                ; preds = %2
  %9 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i32 2
  store i8 1, ptr addrspace(3) %9, align 2, !dbg !501, !tbaa !249
  br label %10, !dbg !502

10:                                               ; preds = %8, %2
  %11 = zext nneg i32 %3 to i64, !dbg !495
  fence syncscope("workgroup") release, !dbg !503
  tail call void @llvm.amdgcn.s.barrier(), !dbg !503
  fence syncscope("workgroup") acquire, !dbg !503
  %12 = sub nsw i32 63, %3, !dbg !504
  %13 = getelementptr inbounds nuw <3 x i8>, ptr addrspace(3) @three_bytes.pixels, i32 %12, !dbg !505
  %14 = load <4 x i8>, ptr addrspace(3) %13, align 4, !dbg !505
  %15 = load <4 x i8>, ptr addrspace(3) %4, align 4, !dbg !506
  %16 = add <4 x i8> %15, %14, !dbg !507
  %17 = shufflevector <4 x i8> %16, <4 x i8> poison, <3 x i32> <i32 0, i32 1, i32 2>, !dbg !507
  %18 = getelementptr inbounds nuw <3 x i8>, ptr addrspace(1) %0, i64 %11, !dbg !508
  %19 = shufflevector <3 x i8> %17, <3 x i8> <i8 undef, i8 poison, i8 poison>, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !509
  store <4 x i8> %19, ptr addrspace(1) %18, align 4, !dbg !509, !tbaa !249
  ret void, !dbg !510
}

define protected amdgpu_kernel void @counted_field(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !511 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = icmp eq i32 %1, 0, !dbg !512
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x()
  br i1 %3, label %11, label %5, !dbg !512

5:                                                ; preds = %2
  %6 = shl nuw nsw i32 %4, 3
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @counted_field.words, i32 %4
  %8 = load i32, ptr addrspace(3) %7, align 4, !dbg !515, !tbaa !8
  %9 = and i32 %8, -1017, !dbg !516
  %10 = or i32 %9, %6, !dbg !517
  store i32 %10, ptr addrspace(3) %7, align 4, !dbg !518, !tbaa !8
  br label %11, !dbg !519

11:                                               ; preds = %2, %5
  fence syncscope("workgroup") release, !dbg !520
  tail call void @llvm.amdgcn.s.barrier(), !dbg !520
  fence syncscope("workgroup") acquire, !dbg !520
  %12 = sub nsw i32 63, %4, !dbg !521
  %13 = getelementptr inbounds nuw i32, ptr addrspace(3) @counted_field.words, i32 %12, !dbg !522
  %14 = load i32, ptr addrspace(3) %13, align 4, !dbg !522, !tbaa !8
  %15 = and i32 %14, -1017, !dbg !523
  %16 = add i32 %14, 8, !dbg !524
  %17 = and i32 %16, 1016, !dbg !525
  %18 = or disjoint i32 %17, %15, !dbg !526
  store i32 %18, ptr addrspace(3) %13, align 4, !dbg !527, !tbaa !8
  fence syncscope("workgroup") release, !dbg !528
  tail call void @llvm.amdgcn.s.barrier(), !dbg !528
  fence syncscope("workgroup") acquire, !dbg !528
  %19 = zext nneg i32 %4 to i64, !dbg !529
  %20 = getelementptr inbounds nuw i32, ptr addrspace(3) @counted_field.words, i32 %4, !dbg !529
  %21 = load i32, ptr addrspace(3) %20, align 4, !dbg !529, !tbaa !8
  %22 = lshr i32 %21, 3, !dbg !530
  %23 = and i32 %22, 127, !dbg !531
  %24 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !532
  store i32 %23, ptr addrspace(1) %24, align 4, !dbg !533, !tbaa !8
  ret void, !dbg !534
}

define protected void @__clang_ocl_kern_imp_counted_field(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !513 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !47 !kernel_arg_base_type !47 !kernel_arg_type_qual !19 {
  %3 = icmp eq i32 %1, 0, !dbg !535
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x()
  br i1 %3, label %11, label %5, !dbg !535

5:                                                ; preds = %2
  %6 = shl nuw nsw i32 %4, 3
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @counted_field.words, i32 %4
  %8 = load i32, ptr addrspace(3) %7, align 4, !dbg !536, !tbaa !8
  %9 = and i32 %8, -1017, !dbg !537
  %10 = or i32 %9, %6, !dbg !538
  store i32 %10, ptr addrspace(3) %7, align 4, !dbg !539, !tbaa !8
  br label %11, !dbg !540

11:                                               ; preds = %2, %5
  fence syncscope("workgroup") release, !dbg !541
  tail call void @llvm.amdgcn.s.barrier(), !dbg !541
  fence syncscope("workgroup") acquire, !dbg !541
  %12 = sub nsw i32 63, %4, !dbg !542
  %13 = getelementptr inbounds nuw i32, ptr addrspace(3) @counted_field.words, i32 %12, !dbg !543
  %14 = load i32, ptr addrspace(3) %13, align 4, !dbg !543, !tbaa !8
  %15 = and i32 %14, -1017, !dbg !544
  %16 = add i32 %14, 8, !dbg !545
  %17 = and i32 %16, 1016, !dbg !546
  %18 = or disjoint i32 %17, %15, !dbg !547
  store i32 %18, ptr addrspace(3) %13, align 4, !dbg !548, !tbaa !8
  fence syncscope("workgroup") release, !dbg !549
  tail call void @llvm.amdgcn.s.barrier(), !dbg !549
  fence syncscope("workgroup") acquire, !dbg !549
  %19 = zext nneg i32 %4 to i64, !dbg !550
  %20 = getelementptr inbounds nuw i32, ptr addrspace(3) @counted_field.words, i32 %4, !dbg !550
  %21 = load i32, ptr addrspace(3) %20, align 4, !dbg !550, !tbaa !8
  %22 = lshr i32 %21, 3, !dbg !551
  %23 = and i32 %22, 127, !dbg !552
  %24 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !553
  store i32 %23, ptr addrspace(1) %24, align 4, !dbg !554, !tbaa !8
  ret void, !dbg !555
}

define protected amdgpu_kernel void @other_half(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #4 !dbg !556 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !557 !kernel_arg_base_type !557 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !558
  %4 = zext nneg i32 %3 to i64, !dbg !561
  %5 = getelementptr inbounds nuw i16, ptr addrspace(3) @other_half.halves, i32 %3, !dbg !561
  store i8 7, ptr addrspace(3) %5, align 2, !dbg !562, !tbaa !249
  fence syncscope("workgroup") release, !dbg !563
  tail call void @llvm.amdgcn.s.barrier(), !dbg !563
  fence syncscope("workgroup") acquire, !dbg !563
  %6 = load i16, ptr addrspace(3) %5, align 2, !dbg !564, !tbaa !291
  %7 = zext i16 %6 to i32, !dbg !564
  %8 = getelementptr inbounds nuw i8, ptr addrspace(3) %5, i32 128, !dbg !565
  %9 = load i16, ptr addrspace(3) %8, align 2, !dbg !565, !tbaa !291
  %10 = zext i16 %9 to i32, !dbg !565
  %11 = mul i32 %10, 196608, !dbg !566
  %12 = or disjoint i32 %11, %7, !dbg !567
  %13 = tail call i32 asm sideeffect "", "=v,0"(i32 %12) #14, !dbg !568, !srcloc !569
  %14 = and i32 %13, %1, !dbg !570
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %4, !dbg !571
  store i32 %14, ptr addrspace(1) %15, align 4, !dbg !572, !tbaa !8
  tail call void asm sideeffect "", "~{memory}"() #14, !dbg !573, !srcloc !574
  %16 = load i32, ptr addrspace(1) %15, align 4, !dbg !575, !tbaa !8
  %17 = and i32 %16, 255, !dbg !575
  store i32 %17, ptr addrspace(1) %15, align 4, !dbg !575, !tbaa !8
  ret void, !dbg !576
}

define protected void @__clang_ocl_kern_imp_other_half(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #5 !dbg !559 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !557 !kernel_arg_base_type !557 !kernel_arg_type_qual !19 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !577
  %4 = zext nneg i32 %3 to i64, !dbg !578
  %5 = getelementptr inbounds nuw i16, ptr addrspace(3) @other_half.halves, i32 %3, !dbg !578
  store i8 7, ptr addrspace(3) %5, align 2, !dbg !579, !tbaa !249
  fence syncscope("workgroup") release, !dbg !580
  tail call void @llvm.amdgcn.s.barrier(), !dbg !580
  fence syncscope("workgroup") acquire, !dbg !580
  %6 = load i16, ptr addrspace(3) %5, align 2, !dbg !581, !tbaa !291
  %7 = zext i16 %6 to i32, !dbg !581
  %8 = getelementptr inbounds nuw i8, ptr addrspace(3) %5, i32 128, !dbg !582
  %9 = load i16, ptr addrspace(3) %8, align 2, !dbg !582, !tbaa !291
  %10 = zext i16 %9 to i32, !dbg !582
  %11 = mul i32 %10, 196608, !dbg !583
  %12 = or disjoint i32 %11, %7, !dbg !584
  %13 = tail call i32 asm sideeffect "", "=v,0"(i32 %12) #14, !dbg !585, !srcloc !569
  %14 = and i32 %13, %1, !dbg !586
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %4, !dbg !587
  store i32 %14, ptr addrspace(1) %15, align 4, !dbg !588, !tbaa !8
  tail call void asm sideeffect "", "~{memory}"() #14, !dbg !589, !srcloc !574
  %16 = load i32, ptr addrspace(1) %15, align 4, !dbg !590, !tbaa !8
  %17 = and i32 %16, 255, !dbg !590
  store i32 %17, ptr addrspace(1) %15, align 4, !dbg !590, !tbaa !8
  ret void, !dbg !591
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #8

declare void @llvm.amdgcn.s.barrier() #9

declare void @llvm.lifetime.start.p5(ptr addrspace(5) captures(none)) #10

declare void @llvm.lifetime.end.p5(ptr addrspace(5) captures(none)) #10

declare i32 @llvm.amdgcn.readlane.i32(i32, i32) #11

declare ptr addrspace(1) @__printf_alloc(i32) local_unnamed_addr #12

attributes #0 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { nofree norecurse nosync nounwind memory(argmem: write) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #3 = { alwaysinline nofree norecurse nosync nounwind memory(argmem: write) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #4 = { convergent norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #5 = { alwaysinline convergent norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #6 = { convergent norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #7 = { alwaysinline convergent norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #8 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #9 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #10 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #11 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #12 = { nounwind "uniform-work-group-size"="false" }
attributes #13 = { nounwind }
attributes #14 = { convergent nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!opencl.ocl.version = !{!7}
!llvm.errno.tbaa = !{!8}
!llvm.printf.fmts = !{!12}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "uninitialised.cl", directory: ".", checksumkind: CSK_MD5, checksum: "793d05c27b20b31db2a308d2c9aa4cc0")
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
!12 = !{!"1:1:4:%d\\n"}
!13 = distinct !DISubprogram(name: "stored", scope: !1, file: !1, line: 11, type: !14, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!14 = !DISubroutineType(types: !15)
!15 = !{}
!16 = !{i32 1, i32 0}
!17 = !{!"none", !"none"}
!18 = !{!"float*", !"int"}
!19 = !{!"", !""}
!20 = !DILocation(line: 13, column: 7, scope: !21, inlinedAt: !22)
!21 = distinct !DISubprogram(name: "stored", scope: !1, file: !1, line: 11, type: !14, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!22 = distinct !DILocation(line: 11, column: 50, scope: !13)
!23 = !DILocation(line: 13, column: 10, scope: !21, inlinedAt: !22)
!24 = !DILocation(line: 13, column: 28, scope: !21, inlinedAt: !22)
!25 = !{!26, !26, i64 0}
!26 = !{!"float", !10, i64 0}
!27 = !DILocation(line: 13, column: 19, scope: !21, inlinedAt: !22)
!28 = !DILocation(line: 14, column: 3, scope: !21, inlinedAt: !22)
!29 = !DILocation(line: 15, column: 25, scope: !21, inlinedAt: !22)
!30 = !DILocation(line: 15, column: 17, scope: !21, inlinedAt: !22)
!31 = !DILocation(line: 16, column: 19, scope: !21, inlinedAt: !22)
!32 = !DILocation(line: 16, column: 3, scope: !21, inlinedAt: !22)
!33 = !DILocation(line: 16, column: 11, scope: !21, inlinedAt: !22)
!34 = !DILocation(line: 17, column: 1, scope: !13)
!35 = !DILocation(line: 13, column: 7, scope: !21)
!36 = !DILocation(line: 13, column: 10, scope: !21)
!37 = !DILocation(line: 13, column: 28, scope: !21)
!38 = !DILocation(line: 13, column: 19, scope: !21)
!39 = !DILocation(line: 14, column: 3, scope: !21)
!40 = !DILocation(line: 15, column: 25, scope: !21)
!41 = !DILocation(line: 15, column: 17, scope: !21)
!42 = !DILocation(line: 16, column: 19, scope: !21)
!43 = !DILocation(line: 16, column: 3, scope: !21)
!44 = !DILocation(line: 16, column: 11, scope: !21)
!45 = !DILocation(line: 17, column: 1, scope: !21)
!46 = distinct !DISubprogram(name: "branch", scope: !1, file: !1, line: 24, type: !14, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!47 = !{!"int*", !"int"}
!48 = !DILocation(line: 26, column: 7, scope: !49, inlinedAt: !50)
!49 = distinct !DISubprogram(name: "branch", scope: !1, file: !1, line: 24, type: !14, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!50 = distinct !DILocation(line: 24, column: 48, scope: !46)
!51 = !DILocation(line: 26, column: 10, scope: !49, inlinedAt: !50)
!52 = !DILocation(line: 26, column: 28, scope: !49, inlinedAt: !50)
!53 = !DILocation(line: 26, column: 19, scope: !49, inlinedAt: !50)
!54 = !DILocation(line: 27, column: 3, scope: !49, inlinedAt: !50)
!55 = !DILocation(line: 28, column: 15, scope: !49, inlinedAt: !50)
!56 = !DILocation(line: 28, column: 7, scope: !49, inlinedAt: !50)
!57 = !DILocation(line: 28, column: 21, scope: !49, inlinedAt: !50)
!58 = !DILocation(line: 28, column: 33, scope: !49, inlinedAt: !50)
!59 = !DILocation(line: 28, column: 28, scope: !49, inlinedAt: !50)
!60 = !DILocation(line: 29, column: 1, scope: !46)
!61 = !DILocation(line: 26, column: 7, scope: !49)
!62 = !DILocation(line: 26, column: 10, scope: !49)
!63 = !DILocation(line: 26, column: 28, scope: !49)
!64 = !DILocation(line: 26, column: 19, scope: !49)
!65 = !DILocation(line: 27, column: 3, scope: !49)
!66 = !DILocation(line: 28, column: 15, scope: !49)
!67 = !DILocation(line: 28, column: 7, scope: !49)
!68 = !DILocation(line: 28, column: 21, scope: !49)
!69 = !DILocation(line: 28, column: 33, scope: !49)
!70 = !DILocation(line: 28, column: 28, scope: !49)
!71 = !DILocation(line: 29, column: 1, scope: !49)
!72 = distinct !DISubprogram(name: "address", scope: !1, file: !1, line: 36, type: !14, scopeLine: 36, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!73 = !DILocation(line: 38, column: 7, scope: !74, inlinedAt: !75)
!74 = distinct !DISubprogram(name: "address", scope: !1, file: !1, line: 36, type: !14, scopeLine: 36, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!75 = distinct !DILocation(line: 36, column: 49, scope: !72)
!76 = !DILocation(line: 38, column: 10, scope: !74, inlinedAt: !75)
!77 = !DILocation(line: 38, column: 28, scope: !74, inlinedAt: !75)
!78 = !DILocation(line: 38, column: 19, scope: !74, inlinedAt: !75)
!79 = !DILocation(line: 39, column: 3, scope: !74, inlinedAt: !75)
!80 = !DILocation(line: 40, column: 15, scope: !74, inlinedAt: !75)
!81 = !DILocation(line: 40, column: 7, scope: !74, inlinedAt: !75)
!82 = !DILocation(line: 40, column: 21, scope: !74, inlinedAt: !75)
!83 = !DILocation(line: 40, column: 3, scope: !74, inlinedAt: !75)
!84 = !DILocation(line: 40, column: 27, scope: !74, inlinedAt: !75)
!85 = !DILocation(line: 41, column: 1, scope: !72)
!86 = !DILocation(line: 38, column: 7, scope: !74)
!87 = !DILocation(line: 38, column: 10, scope: !74)
!88 = !DILocation(line: 38, column: 28, scope: !74)
!89 = !DILocation(line: 38, column: 19, scope: !74)
!90 = !DILocation(line: 39, column: 3, scope: !74)
!91 = !DILocation(line: 40, column: 15, scope: !74)
!92 = !DILocation(line: 40, column: 7, scope: !74)
!93 = !DILocation(line: 40, column: 21, scope: !74)
!94 = !DILocation(line: 40, column: 3, scope: !74)
!95 = !DILocation(line: 40, column: 27, scope: !74)
!96 = !DILocation(line: 41, column: 1, scope: !74)
!97 = distinct !DISubprogram(name: "doubled", scope: !1, file: !1, line: 46, type: !14, scopeLine: 46, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!98 = !DILocation(line: 48, column: 7, scope: !99, inlinedAt: !100)
!99 = distinct !DISubprogram(name: "doubled", scope: !1, file: !1, line: 46, type: !14, scopeLine: 46, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!100 = distinct !DILocation(line: 46, column: 49, scope: !97)
!101 = !DILocation(line: 48, column: 10, scope: !99, inlinedAt: !100)
!102 = !DILocation(line: 48, column: 28, scope: !99, inlinedAt: !100)
!103 = !DILocation(line: 48, column: 19, scope: !99, inlinedAt: !100)
!104 = !DILocation(line: 49, column: 3, scope: !99, inlinedAt: !100)
!105 = !DILocation(line: 50, column: 25, scope: !99, inlinedAt: !100)
!106 = !DILocation(line: 50, column: 17, scope: !99, inlinedAt: !100)
!107 = !DILocation(line: 50, column: 15, scope: !99, inlinedAt: !100)
!108 = !DILocation(line: 50, column: 3, scope: !99, inlinedAt: !100)
!109 = !DILocation(line: 50, column: 11, scope: !99, inlinedAt: !100)
!110 = !DILocation(line: 51, column: 1, scope: !97)
!111 = !DILocation(line: 48, column: 7, scope: !99)
!112 = !DILocation(line: 48, column: 10, scope: !99)
!113 = !DILocation(line: 48, column: 28, scope: !99)
!114 = !DILocation(line: 48, column: 19, scope: !99)
!115 = !DILocation(line: 49, column: 3, scope: !99)
!116 = !DILocation(line: 50, column: 25, scope: !99)
!117 = !DILocation(line: 50, column: 17, scope: !99)
!118 = !DILocation(line: 50, column: 15, scope: !99)
!119 = !DILocation(line: 50, column: 3, scope: !99)
!120 = !DILocation(line: 50, column: 11, scope: !99)
!121 = !DILocation(line: 51, column: 1, scope: !99)
!122 = distinct !DISubprogram(name: "bins", scope: !1, file: !1, line: 58, type: !14, scopeLine: 58, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!123 = !DILocation(line: 60, column: 7, scope: !124, inlinedAt: !125)
!124 = distinct !DISubprogram(name: "bins", scope: !1, file: !1, line: 58, type: !14, scopeLine: 58, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!125 = distinct !DILocation(line: 58, column: 46, scope: !122)
!126 = !DILocation(line: 60, column: 10, scope: !124, inlinedAt: !125)
!127 = !DILocation(line: 60, column: 28, scope: !124, inlinedAt: !125)
!128 = !DILocation(line: 60, column: 19, scope: !124, inlinedAt: !125)
!129 = !DILocation(line: 61, column: 3, scope: !124, inlinedAt: !125)
!130 = !DILocation(line: 62, column: 16, scope: !124, inlinedAt: !125)
!131 = !DILocation(line: 62, column: 8, scope: !124, inlinedAt: !125)
!132 = !DILocation(line: 62, column: 3, scope: !124, inlinedAt: !125)
!133 = !DILocation(line: 63, column: 3, scope: !124, inlinedAt: !125)
!134 = !DILocation(line: 64, column: 10, scope: !124, inlinedAt: !125)
!135 = !DILocation(line: 64, column: 25, scope: !124, inlinedAt: !125)
!136 = !DILocation(line: 64, column: 23, scope: !124, inlinedAt: !125)
!137 = !DILocation(line: 64, column: 15, scope: !124, inlinedAt: !125)
!138 = !DILocation(line: 65, column: 1, scope: !122)
!139 = !DILocation(line: 60, column: 7, scope: !124)
!140 = !DILocation(line: 60, column: 10, scope: !124)
!141 = !DILocation(line: 60, column: 28, scope: !124)
!142 = !DILocation(line: 60, column: 19, scope: !124)
!143 = !DILocation(line: 61, column: 3, scope: !124)
!144 = !DILocation(line: 62, column: 16, scope: !124)
!145 = !DILocation(line: 62, column: 8, scope: !124)
!146 = !DILocation(line: 62, column: 3, scope: !124)
!147 = !DILocation(line: 63, column: 3, scope: !124)
!148 = !DILocation(line: 64, column: 10, scope: !124)
!149 = !DILocation(line: 64, column: 25, scope: !124)
!150 = !DILocation(line: 64, column: 23, scope: !124)
!151 = !DILocation(line: 64, column: 15, scope: !124)
!152 = !DILocation(line: 65, column: 1, scope: !124)
!153 = distinct !DISubprogram(name: "stack", scope: !1, file: !1, line: 72, type: !14, scopeLine: 72, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!154 = !DILocation(line: 73, column: 3, scope: !155, inlinedAt: !156)
!155 = distinct !DISubprogram(name: "stack", scope: !1, file: !1, line: 72, type: !14, scopeLine: 72, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!156 = distinct !DILocation(line: 72, column: 47, scope: !153)
!157 = !DILocation(line: 74, column: 29, scope: !155, inlinedAt: !156)
!158 = !DILocation(line: 74, column: 3, scope: !155, inlinedAt: !156)
!159 = !DILocation(line: 74, column: 47, scope: !155, inlinedAt: !156)
!160 = !DILocation(line: 74, column: 60, scope: !155, inlinedAt: !156)
!161 = !DILocation(line: 74, column: 43, scope: !155, inlinedAt: !156)
!162 = distinct !{!162, !158, !163}
!163 = !DILocation(line: 74, column: 62, scope: !155, inlinedAt: !156)
!164 = !DILocation(line: 75, column: 19, scope: !155, inlinedAt: !156)
!165 = !DILocation(line: 75, column: 13, scope: !155, inlinedAt: !156)
!166 = !DILocation(line: 75, column: 23, scope: !155, inlinedAt: !156)
!167 = !DILocation(line: 75, column: 3, scope: !155, inlinedAt: !156)
!168 = !DILocation(line: 75, column: 11, scope: !155, inlinedAt: !156)
!169 = !DILocation(line: 76, column: 1, scope: !155, inlinedAt: !156)
!170 = !DILocation(line: 76, column: 1, scope: !153)
!171 = !DILocation(line: 73, column: 3, scope: !155)
!172 = !DILocation(line: 74, column: 29, scope: !155)
!173 = !DILocation(line: 74, column: 3, scope: !155)
!174 = !DILocation(line: 75, column: 19, scope: !155)
!175 = !DILocation(line: 75, column: 13, scope: !155)
!176 = !DILocation(line: 75, column: 23, scope: !155)
!177 = !DILocation(line: 75, column: 3, scope: !155)
!178 = !DILocation(line: 75, column: 11, scope: !155)
!179 = !DILocation(line: 76, column: 1, scope: !155)
!180 = !DILocation(line: 74, column: 47, scope: !155)
!181 = !DILocation(line: 74, column: 60, scope: !155)
!182 = !DILocation(line: 74, column: 43, scope: !155)
!183 = distinct !{!183, !173, !184}
!184 = !DILocation(line: 74, column: 62, scope: !155)
!185 = distinct !DISubprogram(name: "selected", scope: !1, file: !1, line: 81, type: !14, scopeLine: 81, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!186 = !DILocation(line: 83, column: 7, scope: !187, inlinedAt: !188)
!187 = distinct !DISubprogram(name: "selected", scope: !1, file: !1, line: 81, type: !14, scopeLine: 81, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!188 = distinct !DILocation(line: 81, column: 52, scope: !185)
!189 = !DILocation(line: 83, column: 10, scope: !187, inlinedAt: !188)
!190 = !DILocation(line: 83, column: 28, scope: !187, inlinedAt: !188)
!191 = !DILocation(line: 83, column: 19, scope: !187, inlinedAt: !188)
!192 = !DILocation(line: 84, column: 3, scope: !187, inlinedAt: !188)
!193 = !DILocation(line: 85, column: 17, scope: !187, inlinedAt: !188)
!194 = !DILocation(line: 85, column: 26, scope: !187, inlinedAt: !188)
!195 = !DILocation(line: 86, column: 3, scope: !187, inlinedAt: !188)
!196 = !{i64 2147551490}
!197 = !DILocation(line: 87, column: 24, scope: !187, inlinedAt: !188)
!198 = !DILocation(line: 87, column: 3, scope: !187, inlinedAt: !188)
!199 = !DILocation(line: 87, column: 11, scope: !187, inlinedAt: !188)
!200 = !DILocation(line: 88, column: 1, scope: !185)
!201 = !DILocation(line: 83, column: 7, scope: !187)
!202 = !DILocation(line: 83, column: 10, scope: !187)
!203 = !DILocation(line: 83, column: 28, scope: !187)
!204 = !DILocation(line: 83, column: 19, scope: !187)
!205 = !DILocation(line: 84, column: 3, scope: !187)
!206 = !DILocation(line: 85, column: 17, scope: !187)
!207 = !DILocation(line: 85, column: 26, scope: !187)
!208 = !DILocation(line: 86, column: 3, scope: !187)
!209 = !DILocation(line: 87, column: 24, scope: !187)
!210 = !DILocation(line: 87, column: 3, scope: !187)
!211 = !DILocation(line: 87, column: 11, scope: !187)
!212 = !DILocation(line: 88, column: 1, scope: !187)
!213 = distinct !DISubprogram(name: "other_lane", scope: !1, file: !1, line: 95, type: !14, scopeLine: 95, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!214 = !{i32 1, i32 0, i32 0}
!215 = !{!"none", !"none", !"none"}
!216 = !{!"int*", !"int", !"int"}
!217 = !{!"", !"", !""}
!218 = !DILocation(line: 97, column: 7, scope: !219, inlinedAt: !220)
!219 = distinct !DISubprogram(name: "other_lane", scope: !1, file: !1, line: 95, type: !14, scopeLine: 95, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!220 = distinct !DILocation(line: 95, column: 62, scope: !213)
!221 = !DILocation(line: 97, column: 10, scope: !219, inlinedAt: !220)
!222 = !DILocation(line: 97, column: 28, scope: !219, inlinedAt: !220)
!223 = !DILocation(line: 97, column: 19, scope: !219, inlinedAt: !220)
!224 = !DILocation(line: 98, column: 3, scope: !219, inlinedAt: !220)
!225 = !DILocation(line: 99, column: 39, scope: !219, inlinedAt: !220)
!226 = !DILocation(line: 99, column: 13, scope: !219, inlinedAt: !220)
!227 = !DILocation(line: 99, column: 48, scope: !219, inlinedAt: !220)
!228 = !DILocation(line: 99, column: 3, scope: !219, inlinedAt: !220)
!229 = !DILocation(line: 99, column: 11, scope: !219, inlinedAt: !220)
!230 = !DILocation(line: 100, column: 1, scope: !213)
!231 = !DILocation(line: 97, column: 7, scope: !219)
!232 = !DILocation(line: 97, column: 10, scope: !219)
!233 = !DILocation(line: 97, column: 28, scope: !219)
!234 = !DILocation(line: 97, column: 19, scope: !219)
!235 = !DILocation(line: 98, column: 3, scope: !219)
!236 = !DILocation(line: 99, column: 39, scope: !219)
!237 = !DILocation(line: 99, column: 13, scope: !219)
!238 = !DILocation(line: 99, column: 48, scope: !219)
!239 = !DILocation(line: 99, column: 3, scope: !219)
!240 = !DILocation(line: 99, column: 11, scope: !219)
!241 = !DILocation(line: 100, column: 1, scope: !219)
!242 = distinct !DISubprogram(name: "masked", scope: !1, file: !1, line: 107, type: !14, scopeLine: 107, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!243 = !DILocation(line: 109, column: 35, scope: !244, inlinedAt: !245)
!244 = distinct !DISubprogram(name: "masked", scope: !1, file: !1, line: 107, type: !14, scopeLine: 107, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!245 = distinct !DILocation(line: 107, column: 47, scope: !242)
!246 = !DILocation(line: 109, column: 27, scope: !244, inlinedAt: !245)
!247 = !DILocation(line: 109, column: 3, scope: !244, inlinedAt: !245)
!248 = !DILocation(line: 109, column: 33, scope: !244, inlinedAt: !245)
!249 = !{!10, !10, i64 0}
!250 = !DILocation(line: 110, column: 3, scope: !244, inlinedAt: !245)
!251 = !DILocation(line: 111, column: 14, scope: !244, inlinedAt: !245)
!252 = !DILocation(line: 111, column: 23, scope: !244, inlinedAt: !245)
!253 = !DILocation(line: 111, column: 28, scope: !244, inlinedAt: !245)
!254 = !DILocation(line: 111, column: 3, scope: !244, inlinedAt: !245)
!255 = !DILocation(line: 111, column: 11, scope: !244, inlinedAt: !245)
!256 = !DILocation(line: 112, column: 1, scope: !242)
!257 = !DILocation(line: 109, column: 35, scope: !244)
!258 = !DILocation(line: 109, column: 27, scope: !244)
!259 = !DILocation(line: 109, column: 3, scope: !244)
!260 = !DILocation(line: 109, column: 33, scope: !244)
!261 = !DILocation(line: 110, column: 3, scope: !244)
!262 = !DILocation(line: 111, column: 14, scope: !244)
!263 = !DILocation(line: 111, column: 23, scope: !244)
!264 = !DILocation(line: 111, column: 28, scope: !244)
!265 = !DILocation(line: 111, column: 3, scope: !244)
!266 = !DILocation(line: 111, column: 11, scope: !244)
!267 = !DILocation(line: 112, column: 1, scope: !244)
!268 = distinct !DISubprogram(name: "padding", scope: !1, file: !1, line: 118, type: !14, scopeLine: 118, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!269 = !{i32 1}
!270 = !{!"none"}
!271 = !{!"struct padded*"}
!272 = !{!""}
!273 = !DILocation(line: 120, column: 55, scope: !274, inlinedAt: !275)
!274 = distinct !DISubprogram(name: "padding", scope: !1, file: !1, line: 118, type: !14, scopeLine: 118, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!275 = distinct !DILocation(line: 118, column: 48, scope: !268)
!276 = !DILocation(line: 120, column: 37, scope: !274, inlinedAt: !275)
!277 = !DILocation(line: 120, column: 47, scope: !274, inlinedAt: !275)
!278 = !DILocation(line: 120, column: 53, scope: !274, inlinedAt: !275)
!279 = !{!280, !281, i64 8}
!280 = !{!"padded", !10, i64 0, !9, i64 4, !281, i64 8}
!281 = !{!"short", !10, i64 0}
!282 = !DILocation(line: 120, column: 29, scope: !274, inlinedAt: !275)
!283 = !DILocation(line: 120, column: 35, scope: !274, inlinedAt: !275)
!284 = !{!280, !9, i64 4}
!285 = !DILocation(line: 120, column: 19, scope: !274, inlinedAt: !275)
!286 = !DILocation(line: 120, column: 17, scope: !274, inlinedAt: !275)
!287 = !{!280, !10, i64 0}
!288 = !DILocation(line: 121, column: 3, scope: !274, inlinedAt: !275)
!289 = !DILocation(line: 122, column: 33, scope: !274, inlinedAt: !275)
!290 = !DILocation(line: 122, column: 24, scope: !274, inlinedAt: !275)
!291 = !{!281, !281, i64 0}
!292 = !DILocation(line: 123, column: 14, scope: !274, inlinedAt: !275)
!293 = !DILocation(line: 124, column: 3, scope: !274, inlinedAt: !275)
!294 = !DILocation(line: 124, column: 13, scope: !274, inlinedAt: !275)
!295 = !DILocation(line: 125, column: 1, scope: !268)
!296 = !DILocation(line: 120, column: 55, scope: !274)
!297 = !DILocation(line: 120, column: 37, scope: !274)
!298 = !DILocation(line: 120, column: 47, scope: !274)
!299 = !DILocation(line: 120, column: 53, scope: !274)
!300 = !DILocation(line: 120, column: 29, scope: !274)
!301 = !DILocation(line: 120, column: 35, scope: !274)
!302 = !DILocation(line: 120, column: 19, scope: !274)
!303 = !DILocation(line: 120, column: 17, scope: !274)
!304 = !DILocation(line: 121, column: 3, scope: !274)
!305 = !DILocation(line: 122, column: 33, scope: !274)
!306 = !DILocation(line: 122, column: 24, scope: !274)
!307 = !DILocation(line: 123, column: 14, scope: !274)
!308 = !DILocation(line: 124, column: 3, scope: !274)
!309 = !DILocation(line: 124, column: 13, scope: !274)
!310 = !DILocation(line: 125, column: 1, scope: !274)
!311 = distinct !DISubprogram(name: "copied", scope: !1, file: !1, line: 133, type: !14, scopeLine: 133, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!312 = !DILocation(line: 135, column: 7, scope: !313, inlinedAt: !314)
!313 = distinct !DISubprogram(name: "copied", scope: !1, file: !1, line: 133, type: !14, scopeLine: 133, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!314 = distinct !DILocation(line: 133, column: 48, scope: !311)
!315 = !DILocation(line: 135, column: 10, scope: !313, inlinedAt: !314)
!316 = !DILocation(line: 135, column: 28, scope: !313, inlinedAt: !314)
!317 = !DILocation(line: 135, column: 19, scope: !313, inlinedAt: !314)
!318 = !DILocation(line: 136, column: 3, scope: !313, inlinedAt: !314)
!319 = !DILocation(line: 137, column: 21, scope: !313, inlinedAt: !314)
!320 = !DILocation(line: 137, column: 13, scope: !313, inlinedAt: !314)
!321 = !DILocation(line: 137, column: 3, scope: !313, inlinedAt: !314)
!322 = !DILocation(line: 137, column: 11, scope: !313, inlinedAt: !314)
!323 = !DILocation(line: 138, column: 1, scope: !311)
!324 = !DILocation(line: 135, column: 7, scope: !313)
!325 = !DILocation(line: 135, column: 10, scope: !313)
!326 = !DILocation(line: 135, column: 28, scope: !313)
!327 = !DILocation(line: 135, column: 19, scope: !313)
!328 = !DILocation(line: 136, column: 3, scope: !313)
!329 = !DILocation(line: 137, column: 21, scope: !313)
!330 = !DILocation(line: 137, column: 13, scope: !313)
!331 = !DILocation(line: 137, column: 3, scope: !313)
!332 = !DILocation(line: 137, column: 11, scope: !313)
!333 = !DILocation(line: 138, column: 1, scope: !313)
!334 = distinct !DISubprogram(name: "padding_by_dwords", scope: !1, file: !1, line: 143, type: !14, scopeLine: 143, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!335 = !{!"int*"}
!336 = !DILocation(line: 145, column: 7, scope: !337, inlinedAt: !338)
!337 = distinct !DISubprogram(name: "padding_by_dwords", scope: !1, file: !1, line: 143, type: !14, scopeLine: 143, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!338 = distinct !DILocation(line: 143, column: 48, scope: !334)
!339 = !DILocation(line: 145, column: 10, scope: !337, inlinedAt: !338)
!340 = !DILocation(line: 147, column: 13, scope: !337, inlinedAt: !338)
!341 = !DILocation(line: 145, column: 48, scope: !337, inlinedAt: !338)
!342 = !{!343, !344, i64 8}
!343 = !{!"", !9, i64 0, !344, i64 8}
!344 = !{!"long", !10, i64 0}
!345 = !DILocation(line: 145, column: 30, scope: !337, inlinedAt: !338)
!346 = !{!343, !9, i64 0}
!347 = !DILocation(line: 145, column: 16, scope: !337, inlinedAt: !338)
!348 = !DILocation(line: 146, column: 3, scope: !337, inlinedAt: !338)
!349 = !DILocation(line: 147, column: 3, scope: !337, inlinedAt: !338)
!350 = !DILocation(line: 147, column: 11, scope: !337, inlinedAt: !338)
!351 = !DILocation(line: 148, column: 1, scope: !334)
!352 = !DILocation(line: 145, column: 7, scope: !337)
!353 = !DILocation(line: 145, column: 10, scope: !337)
!354 = !DILocation(line: 147, column: 13, scope: !337)
!355 = !DILocation(line: 145, column: 48, scope: !337)
!356 = !DILocation(line: 145, column: 30, scope: !337)
!357 = !DILocation(line: 145, column: 16, scope: !337)
!358 = !DILocation(line: 146, column: 3, scope: !337)
!359 = !DILocation(line: 147, column: 3, scope: !337)
!360 = !DILocation(line: 147, column: 11, scope: !337)
!361 = !DILocation(line: 148, column: 1, scope: !337)
!362 = distinct !DISubprogram(name: "bit_fields", scope: !1, file: !1, line: 156, type: !14, scopeLine: 156, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!363 = !DILocation(line: 158, column: 21, scope: !364, inlinedAt: !365)
!364 = distinct !DISubprogram(name: "bit_fields", scope: !1, file: !1, line: 156, type: !14, scopeLine: 156, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!365 = distinct !DILocation(line: 156, column: 53, scope: !362)
!366 = !DILocation(line: 158, column: 15, scope: !364, inlinedAt: !365)
!367 = !DILocation(line: 158, column: 25, scope: !364, inlinedAt: !365)
!368 = !DILocation(line: 158, column: 39, scope: !364, inlinedAt: !365)
!369 = !DILocation(line: 158, column: 34, scope: !364, inlinedAt: !365)
!370 = !DILocation(line: 158, column: 13, scope: !364, inlinedAt: !365)
!371 = !DILocation(line: 159, column: 3, scope: !364, inlinedAt: !365)
!372 = !DILocation(line: 160, column: 7, scope: !364, inlinedAt: !365)
!373 = !DILocation(line: 160, column: 27, scope: !364, inlinedAt: !365)
!374 = !DILocation(line: 160, column: 37, scope: !364, inlinedAt: !365)
!375 = !DILocation(line: 160, column: 42, scope: !364, inlinedAt: !365)
!376 = !DILocation(line: 160, column: 25, scope: !364, inlinedAt: !365)
!377 = !DILocation(line: 160, column: 15, scope: !364, inlinedAt: !365)
!378 = !DILocation(line: 161, column: 3, scope: !364, inlinedAt: !365)
!379 = !DILocation(line: 162, column: 22, scope: !364, inlinedAt: !365)
!380 = !DILocation(line: 162, column: 13, scope: !364, inlinedAt: !365)
!381 = !DILocation(line: 162, column: 3, scope: !364, inlinedAt: !365)
!382 = !DILocation(line: 162, column: 11, scope: !364, inlinedAt: !365)
!383 = !DILocation(line: 163, column: 3, scope: !364, inlinedAt: !365)
!384 = !{i64 2147568045}
!385 = !DILocation(line: 164, column: 11, scope: !364, inlinedAt: !365)
!386 = !DILocation(line: 165, column: 1, scope: !362)
!387 = !DILocation(line: 158, column: 21, scope: !364)
!388 = !DILocation(line: 158, column: 15, scope: !364)
!389 = !DILocation(line: 158, column: 25, scope: !364)
!390 = !DILocation(line: 158, column: 39, scope: !364)
!391 = !DILocation(line: 158, column: 34, scope: !364)
!392 = !DILocation(line: 158, column: 13, scope: !364)
!393 = !DILocation(line: 159, column: 3, scope: !364)
!394 = !DILocation(line: 160, column: 7, scope: !364)
!395 = !DILocation(line: 160, column: 27, scope: !364)
!396 = !DILocation(line: 160, column: 37, scope: !364)
!397 = !DILocation(line: 160, column: 42, scope: !364)
!398 = !DILocation(line: 160, column: 25, scope: !364)
!399 = !DILocation(line: 160, column: 15, scope: !364)
!400 = !DILocation(line: 161, column: 3, scope: !364)
!401 = !DILocation(line: 162, column: 22, scope: !364)
!402 = !DILocation(line: 162, column: 13, scope: !364)
!403 = !DILocation(line: 162, column: 3, scope: !364)
!404 = !DILocation(line: 162, column: 11, scope: !364)
!405 = !DILocation(line: 163, column: 3, scope: !364)
!406 = !DILocation(line: 164, column: 11, scope: !364)
!407 = !DILocation(line: 165, column: 1, scope: !364)
!408 = distinct !DISubprogram(name: "printed", scope: !1, file: !1, line: 172, type: !14, scopeLine: 172, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!409 = !{i32 0}
!410 = !{!"int"}
!411 = !DILocation(line: 174, column: 7, scope: !412, inlinedAt: !413)
!412 = distinct !DISubprogram(name: "printed", scope: !1, file: !1, line: 172, type: !14, scopeLine: 172, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!413 = distinct !DILocation(line: 172, column: 32, scope: !408)
!414 = !DILocation(line: 174, column: 10, scope: !412, inlinedAt: !413)
!415 = !DILocation(line: 174, column: 28, scope: !412, inlinedAt: !413)
!416 = !DILocation(line: 174, column: 19, scope: !412, inlinedAt: !413)
!417 = !DILocation(line: 175, column: 3, scope: !412, inlinedAt: !413)
!418 = !DILocation(line: 176, column: 10, scope: !412, inlinedAt: !413)
!419 = !DILocation(line: 176, column: 31, scope: !412, inlinedAt: !413)
!420 = !DILocation(line: 176, column: 16, scope: !412, inlinedAt: !413)
!421 = !DILocation(line: 177, column: 1, scope: !408)
!422 = !DILocation(line: 174, column: 7, scope: !412)
!423 = !DILocation(line: 174, column: 10, scope: !412)
!424 = !DILocation(line: 174, column: 28, scope: !412)
!425 = !DILocation(line: 174, column: 19, scope: !412)
!426 = !DILocation(line: 175, column: 3, scope: !412)
!427 = !DILocation(line: 176, column: 10, scope: !412)
!428 = !DILocation(line: 176, column: 31, scope: !412)
!429 = !DILocation(line: 176, column: 16, scope: !412)
!430 = !DILocation(line: 177, column: 1, scope: !412)
!431 = distinct !DISubprogram(name: "three_elements", scope: !1, file: !1, line: 185, type: !14, scopeLine: 185, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!432 = !{!"short4*", !"int"}
!433 = !{!"short __attribute__((ext_vector_type(4)))*", !"int"}
!434 = !DILocation(line: 187, column: 51, scope: !435, inlinedAt: !436)
!435 = distinct !DISubprogram(name: "three_elements", scope: !1, file: !1, line: 185, type: !14, scopeLine: 185, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!436 = distinct !DILocation(line: 185, column: 61, scope: !431)
!437 = !DILocation(line: 187, column: 43, scope: !435, inlinedAt: !436)
!438 = !DILocation(line: 188, column: 45, scope: !435, inlinedAt: !436)
!439 = !DILocation(line: 188, column: 31, scope: !435, inlinedAt: !436)
!440 = !DILocation(line: 188, column: 43, scope: !435, inlinedAt: !436)
!441 = !DILocation(line: 188, column: 17, scope: !435, inlinedAt: !436)
!442 = !DILocation(line: 188, column: 29, scope: !435, inlinedAt: !436)
!443 = !DILocation(line: 188, column: 15, scope: !435, inlinedAt: !436)
!444 = !DILocation(line: 189, column: 10, scope: !435, inlinedAt: !436)
!445 = !DILocation(line: 189, column: 33, scope: !435, inlinedAt: !436)
!446 = !DILocation(line: 189, column: 21, scope: !435, inlinedAt: !436)
!447 = !DILocation(line: 190, column: 3, scope: !435, inlinedAt: !436)
!448 = !DILocation(line: 191, column: 24, scope: !435, inlinedAt: !436)
!449 = !DILocation(line: 191, column: 13, scope: !435, inlinedAt: !436)
!450 = !DILocation(line: 191, column: 30, scope: !435, inlinedAt: !436)
!451 = !DILocation(line: 191, column: 3, scope: !435, inlinedAt: !436)
!452 = !DILocation(line: 191, column: 11, scope: !435, inlinedAt: !436)
!453 = !DILocation(line: 192, column: 1, scope: !431)
!454 = !DILocation(line: 187, column: 51, scope: !435)
!455 = !DILocation(line: 187, column: 43, scope: !435)
!456 = !DILocation(line: 188, column: 45, scope: !435)
!457 = !DILocation(line: 188, column: 31, scope: !435)
!458 = !DILocation(line: 188, column: 43, scope: !435)
!459 = !DILocation(line: 188, column: 17, scope: !435)
!460 = !DILocation(line: 188, column: 29, scope: !435)
!461 = !DILocation(line: 188, column: 15, scope: !435)
!462 = !DILocation(line: 189, column: 10, scope: !435)
!463 = !DILocation(line: 189, column: 33, scope: !435)
!464 = !DILocation(line: 189, column: 21, scope: !435)
!465 = !DILocation(line: 190, column: 3, scope: !435)
!466 = !DILocation(line: 191, column: 24, scope: !435)
!467 = !DILocation(line: 191, column: 13, scope: !435)
!468 = !DILocation(line: 191, column: 30, scope: !435)
!469 = !DILocation(line: 191, column: 3, scope: !435)
!470 = !DILocation(line: 191, column: 11, scope: !435)
!471 = !DILocation(line: 192, column: 1, scope: !435)
!472 = distinct !DISubprogram(name: "three_bytes", scope: !1, file: !1, line: 199, type: !14, scopeLine: 199, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!473 = !{!"uchar3*", !"int"}
!474 = !{!"uchar __attribute__((ext_vector_type(3)))*", !"int"}
!475 = !DILocation(line: 201, column: 50, scope: !476, inlinedAt: !477)
!476 = distinct !DISubprogram(name: "three_bytes", scope: !1, file: !1, line: 199, type: !14, scopeLine: 199, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!477 = distinct !DILocation(line: 199, column: 57, scope: !472)
!478 = !DILocation(line: 201, column: 43, scope: !476, inlinedAt: !477)
!479 = !DILocation(line: 202, column: 31, scope: !476, inlinedAt: !477)
!480 = !DILocation(line: 202, column: 17, scope: !476, inlinedAt: !477)
!481 = !DILocation(line: 202, column: 29, scope: !476, inlinedAt: !477)
!482 = !DILocation(line: 202, column: 15, scope: !476, inlinedAt: !477)
!483 = !DILocation(line: 203, column: 7, scope: !476, inlinedAt: !477)
!484 = !DILocation(line: 203, column: 27, scope: !476, inlinedAt: !477)
!485 = !DILocation(line: 203, column: 15, scope: !476, inlinedAt: !477)
!486 = !DILocation(line: 204, column: 3, scope: !476, inlinedAt: !477)
!487 = !DILocation(line: 205, column: 23, scope: !476, inlinedAt: !477)
!488 = !DILocation(line: 205, column: 13, scope: !476, inlinedAt: !477)
!489 = !DILocation(line: 205, column: 31, scope: !476, inlinedAt: !477)
!490 = !DILocation(line: 205, column: 29, scope: !476, inlinedAt: !477)
!491 = !DILocation(line: 205, column: 3, scope: !476, inlinedAt: !477)
!492 = !DILocation(line: 205, column: 11, scope: !476, inlinedAt: !477)
!493 = !DILocation(line: 206, column: 1, scope: !472)
!494 = !DILocation(line: 201, column: 50, scope: !476)
!495 = !DILocation(line: 201, column: 43, scope: !476)
!496 = !DILocation(line: 202, column: 31, scope: !476)
!497 = !DILocation(line: 202, column: 17, scope: !476)
!498 = !DILocation(line: 202, column: 29, scope: !476)
!499 = !DILocation(line: 202, column: 15, scope: !476)
!500 = !DILocation(line: 203, column: 7, scope: !476)
!501 = !DILocation(line: 203, column: 27, scope: !476)
!502 = !DILocation(line: 203, column: 15, scope: !476)
!503 = !DILocation(line: 204, column: 3, scope: !476)
!504 = !DILocation(line: 205, column: 23, scope: !476)
!505 = !DILocation(line: 205, column: 13, scope: !476)
!506 = !DILocation(line: 205, column: 31, scope: !476)
!507 = !DILocation(line: 205, column: 29, scope: !476)
!508 = !DILocation(line: 205, column: 3, scope: !476)
!509 = !DILocation(line: 205, column: 11, scope: !476)
!510 = !DILocation(line: 206, column: 1, scope: !476)
!511 = distinct !DISubprogram(name: "counted_field", scope: !1, file: !1, line: 214, type: !14, scopeLine: 214, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!512 = !DILocation(line: 216, column: 7, scope: !513, inlinedAt: !514)
!513 = distinct !DISubprogram(name: "counted_field", scope: !1, file: !1, line: 214, type: !14, scopeLine: 214, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!514 = distinct !DILocation(line: 214, column: 56, scope: !511)
!515 = !DILocation(line: 216, column: 27, scope: !513, inlinedAt: !514)
!516 = !DILocation(line: 216, column: 37, scope: !513, inlinedAt: !514)
!517 = !DILocation(line: 216, column: 46, scope: !513, inlinedAt: !514)
!518 = !DILocation(line: 216, column: 25, scope: !513, inlinedAt: !514)
!519 = !DILocation(line: 216, column: 15, scope: !513, inlinedAt: !514)
!520 = !DILocation(line: 217, column: 3, scope: !513, inlinedAt: !514)
!521 = !DILocation(line: 218, column: 29, scope: !513, inlinedAt: !514)
!522 = !DILocation(line: 218, column: 20, scope: !513, inlinedAt: !514)
!523 = !DILocation(line: 218, column: 35, scope: !513, inlinedAt: !514)
!524 = !DILocation(line: 218, column: 61, scope: !513, inlinedAt: !514)
!525 = !DILocation(line: 218, column: 65, scope: !513, inlinedAt: !514)
!526 = !DILocation(line: 218, column: 44, scope: !513, inlinedAt: !514)
!527 = !DILocation(line: 218, column: 18, scope: !513, inlinedAt: !514)
!528 = !DILocation(line: 219, column: 3, scope: !513, inlinedAt: !514)
!529 = !DILocation(line: 220, column: 13, scope: !513, inlinedAt: !514)
!530 = !DILocation(line: 220, column: 23, scope: !513, inlinedAt: !514)
!531 = !DILocation(line: 220, column: 28, scope: !513, inlinedAt: !514)
!532 = !DILocation(line: 220, column: 3, scope: !513, inlinedAt: !514)
!533 = !DILocation(line: 220, column: 11, scope: !513, inlinedAt: !514)
!534 = !DILocation(line: 221, column: 1, scope: !511)
!535 = !DILocation(line: 216, column: 7, scope: !513)
!536 = !DILocation(line: 216, column: 27, scope: !513)
!537 = !DILocation(line: 216, column: 37, scope: !513)
!538 = !DILocation(line: 216, column: 46, scope: !513)
!539 = !DILocation(line: 216, column: 25, scope: !513)
!540 = !DILocation(line: 216, column: 15, scope: !513)
!541 = !DILocation(line: 217, column: 3, scope: !513)
!542 = !DILocation(line: 218, column: 29, scope: !513)
!543 = !DILocation(line: 218, column: 20, scope: !513)
!544 = !DILocation(line: 218, column: 35, scope: !513)
!545 = !DILocation(line: 218, column: 61, scope: !513)
!546 = !DILocation(line: 218, column: 65, scope: !513)
!547 = !DILocation(line: 218, column: 44, scope: !513)
!548 = !DILocation(line: 218, column: 18, scope: !513)
!549 = !DILocation(line: 219, column: 3, scope: !513)
!550 = !DILocation(line: 220, column: 13, scope: !513)
!551 = !DILocation(line: 220, column: 23, scope: !513)
!552 = !DILocation(line: 220, column: 28, scope: !513)
!553 = !DILocation(line: 220, column: 3, scope: !513)
!554 = !DILocation(line: 220, column: 11, scope: !513)
!555 = !DILocation(line: 221, column: 1, scope: !513)
!556 = distinct !DISubprogram(name: "other_half", scope: !1, file: !1, line: 229, type: !14, scopeLine: 229, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!557 = !{!"int*", !"uint"}
!558 = !DILocation(line: 231, column: 27, scope: !559, inlinedAt: !560)
!559 = distinct !DISubprogram(name: "other_half", scope: !1, file: !1, line: 229, type: !14, scopeLine: 229, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!560 = distinct !DILocation(line: 229, column: 52, scope: !556)
!561 = !DILocation(line: 231, column: 20, scope: !559, inlinedAt: !560)
!562 = !DILocation(line: 231, column: 35, scope: !559, inlinedAt: !560)
!563 = !DILocation(line: 232, column: 3, scope: !559, inlinedAt: !560)
!564 = !DILocation(line: 233, column: 15, scope: !559, inlinedAt: !560)
!565 = !DILocation(line: 233, column: 28, scope: !559, inlinedAt: !560)
!566 = !DILocation(line: 233, column: 48, scope: !559, inlinedAt: !560)
!567 = !DILocation(line: 233, column: 26, scope: !559, inlinedAt: !560)
!568 = !DILocation(line: 234, column: 3, scope: !559, inlinedAt: !560)
!569 = !{i64 7116}
!570 = !DILocation(line: 235, column: 18, scope: !559, inlinedAt: !560)
!571 = !DILocation(line: 235, column: 3, scope: !559, inlinedAt: !560)
!572 = !DILocation(line: 235, column: 11, scope: !559, inlinedAt: !560)
!573 = !DILocation(line: 236, column: 3, scope: !559, inlinedAt: !560)
!574 = !{i64 2147582507}
!575 = !DILocation(line: 237, column: 11, scope: !559, inlinedAt: !560)
!576 = !DILocation(line: 238, column: 1, scope: !556)
!577 = !DILocation(line: 231, column: 27, scope: !559)
!578 = !DILocation(line: 231, column: 20, scope: !559)
!579 = !DILocation(line: 231, column: 35, scope: !559)
!580 = !DILocation(line: 232, column: 3, scope: !559)
!581 = !DILocation(line: 233, column: 15, scope: !559)
!582 = !DILocation(line: 233, column: 28, scope: !559)
!583 = !DILocation(line: 233, column: 48, scope: !559)
!584 = !DILocation(line: 233, column: 26, scope: !559)
!585 = !DILocation(line: 234, column: 3, scope: !559)
!586 = !DILocation(line: 235, column: 18, scope: !559)
!587 = !DILocation(line: 235, column: 3, scope: !559)
!588 = !DILocation(line: 235, column: 11, scope: !559)
!589 = !DILocation(line: 236, column: 3, scope: !559)
!590 = !DILocation(line: 237, column: 11, scope: !559)
!591 = !DILocation(line: 238, column: 1, scope: !559)
