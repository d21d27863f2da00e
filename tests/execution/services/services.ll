; `../update.py` makes this file from services.cl.
; CPUS: tahiti gfx900 gfx942 gfx1030 gfx1100 gfx1201
; LAUNCH: --sanitize --kernel hip_printf --global 2 --local 1 i32[2]
; EXPECT: 0=5,6
; PRINTS: n=9!
; PRINTS: n=10!
; LAUNCH: --sanitize --kernel hip_assert i32:0
; FAILS: n=7!
; FAILS: the kernel trapped
; FAILS: services.cl:43
; LAUNCH: --sanitize --kernel heap i32[2] i32:0 i32:1
; EXPECT: 0=5,0
; LAUNCH: --sanitize --kernel heap i32[2] i32:1024 i32:1
; FAILS: is outside a block of the heap, of 4096 bytes
; LAUNCH: --sanitize --kernel heap i32[2] i32:0 i32:2
; FAILS: which is free already
; LAUNCH: --sanitize --kernel grid_sync --cooperative --global 192 i32[3] i32[3]
; EXPECT: 0=2,1,0
; LAUNCH: --sanitize --kernel grid_sync --global 192 i32[3] i32[3]
; FAILS: the launch must be cooperative
; LAUNCH: --sanitize --kernel opencl_printf --global 2 f32:2.5
; PRINTS: 0: a:b  2.50 2.5,1.0,2.0,3.0 -1,0 10000000000 100%
; PRINTS: 1: a:b  2.50 2.5,1.0,2.0,3.0 -1,1 10000000000 100%

source_filename = "services.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.header = type { i64, i64, i32, i32 }

define protected amdgpu_kernel void @hip_printf(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #0 !dbg !13 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !18 !kernel_arg_base_type !18 !kernel_arg_type_qual !19 {
  %2 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !20
  %3 = add i32 %2, 9, !dbg !23
  %4 = tail call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr(), !dbg !24
  %5 = getelementptr inbounds nuw i8, ptr addrspace(4) %4, i64 80, !dbg !24
  %6 = load ptr addrspace(1), ptr addrspace(4) %5, align 8, !dbg !24, !tbaa !30
  %7 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 24, !dbg !33
  %8 = load atomic i64, ptr addrspace(1) %7 acquire, align 8, !dbg !34
  %9 = load ptr addrspace(1), ptr addrspace(1) %6, align 8, !dbg !35, !tbaa !36
  %10 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 40, !dbg !41
  %11 = load i64, ptr addrspace(1) %10, align 8, !dbg !41, !tbaa !42
  %12 = and i64 %11, %8, !dbg !43
  %13 = getelementptr inbounds nuw %struct.header, ptr addrspace(1) %9, i64 %12, !dbg !44
  %14 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 8, !dbg !45
  %15 = load ptr addrspace(1), ptr addrspace(1) %14, align 8, !dbg !45, !tbaa !46
  %16 = shl i64 %12, 12, !dbg !47
  %17 = getelementptr inbounds nuw i8, ptr addrspace(1) %15, i64 %16, !dbg !47
  store i64 0, ptr addrspace(1) %13, align 8, !dbg !48, !tbaa !49
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %13, i64 8, !dbg !48
  store i64 1, ptr addrspace(1) %18, align 8, !dbg !48, !tbaa !49
  %19 = getelementptr inbounds nuw i8, ptr addrspace(1) %13, i64 16, !dbg !48
  store i32 2, ptr addrspace(1) %19, align 8, !dbg !48, !tbaa !8
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %13, i64 20, !dbg !48
  store i32 1, ptr addrspace(1) %20, align 4, !dbg !48, !tbaa !8
  store i64 33, ptr addrspace(1) %17, align 8, !dbg !50, !tbaa !49
  %21 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 8, !dbg !51
  store i64 0, ptr addrspace(1) %21, align 8, !dbg !52, !tbaa !49
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 16, !dbg !53
  store i64 0, ptr addrspace(1) %22, align 8, !dbg !54, !tbaa !49
  %23 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 32, !dbg !55
  store atomic i64 %8, ptr addrspace(1) %23 release, align 8, !dbg !56
  tail call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0), !dbg !57
  %24 = load atomic i32, ptr addrspace(1) %20 acquire, align 4, !dbg !58
  %25 = and i32 %24, 1, !dbg !59
  %26 = icmp eq i32 %25, 0, !dbg !60
  br i1 %26, label %31, label %27, !dbg !60

27:                                               ; preds = %1, %27
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !61
  %28 = load atomic i32, ptr addrspace(1) %20 acquire, align 4, !dbg !58
  %29 = and i32 %28, 1, !dbg !59
  %30 = icmp eq i32 %29, 0, !dbg !60
  br i1 %30, label %31, label %27, !dbg !60, !llvm.loop !62

31:                                               ; preds = %27, %1
  %32 = load i64, ptr addrspace(1) %17, align 8, !dbg !64, !tbaa !49
  %33 = and i64 %32, -227, !dbg !65
  %34 = or disjoint i64 %33, 66, !dbg !66
  %35 = sext i32 %3 to i64, !dbg !67
  %36 = load atomic i64, ptr addrspace(1) %7 acquire, align 8, !dbg !68
  %37 = load ptr addrspace(1), ptr addrspace(1) %6, align 8, !dbg !70, !tbaa !36
  %38 = load i64, ptr addrspace(1) %10, align 8, !dbg !71, !tbaa !42
  %39 = and i64 %38, %36, !dbg !72
  %40 = getelementptr inbounds nuw %struct.header, ptr addrspace(1) %37, i64 %39, !dbg !73
  %41 = load ptr addrspace(1), ptr addrspace(1) %14, align 8, !dbg !74, !tbaa !46
  %42 = shl i64 %39, 12, !dbg !75
  %43 = getelementptr inbounds nuw i8, ptr addrspace(1) %41, i64 %42, !dbg !75
  store i64 0, ptr addrspace(1) %40, align 8, !dbg !76, !tbaa !49
  %44 = getelementptr inbounds nuw i8, ptr addrspace(1) %40, i64 8, !dbg !76
  store i64 1, ptr addrspace(1) %44, align 8, !dbg !76, !tbaa !49
  %45 = getelementptr inbounds nuw i8, ptr addrspace(1) %40, i64 16, !dbg !76
  store i32 2, ptr addrspace(1) %45, align 8, !dbg !76, !tbaa !8
  %46 = getelementptr inbounds nuw i8, ptr addrspace(1) %40, i64 20, !dbg !76
  store i32 1, ptr addrspace(1) %46, align 4, !dbg !76, !tbaa !8
  store i64 %34, ptr addrspace(1) %43, align 8, !dbg !77, !tbaa !49
  %47 = getelementptr inbounds nuw i8, ptr addrspace(1) %43, i64 8, !dbg !78
  store i64 11138530360686, ptr addrspace(1) %47, align 8, !dbg !79, !tbaa !49
  %48 = getelementptr inbounds nuw i8, ptr addrspace(1) %43, i64 16, !dbg !80
  store i64 %35, ptr addrspace(1) %48, align 8, !dbg !81, !tbaa !49
  store atomic i64 %36, ptr addrspace(1) %23 release, align 8, !dbg !82
  tail call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0), !dbg !83
  %49 = load atomic i32, ptr addrspace(1) %46 acquire, align 4, !dbg !84
  %50 = and i32 %49, 1, !dbg !85
  %51 = icmp eq i32 %50, 0, !dbg !86
  br i1 %51, label %56, label %52, !dbg !86

52:                                               ; preds = %31, %52
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !87
  %53 = load atomic i32, ptr addrspace(1) %46 acquire, align 4, !dbg !84
  %54 = and i32 %53, 1, !dbg !85
  %55 = icmp eq i32 %54, 0, !dbg !86
  br i1 %55, label %56, label %52, !dbg !86, !llvm.loop !88

56:                                               ; preds = %52, %31
  %57 = load i64, ptr addrspace(1) %43, align 8, !dbg !90, !tbaa !49
  %58 = trunc i64 %57 to i32, !dbg !91
  %59 = zext i32 %2 to i64, !dbg !92
  %60 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %59, !dbg !92
  store i32 %58, ptr addrspace(1) %60, align 4, !dbg !93, !tbaa !8
  ret void, !dbg !94
}

define protected void @__clang_ocl_kern_imp_hip_printf(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #1 !dbg !21 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !18 !kernel_arg_base_type !18 !kernel_arg_type_qual !19 {
  %2 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !95
  %3 = add i32 %2, 9, !dbg !96
  %4 = tail call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr(), !dbg !97
  %5 = getelementptr inbounds nuw i8, ptr addrspace(4) %4, i64 80, !dbg !97
  %6 = load ptr addrspace(1), ptr addrspace(4) %5, align 8, !dbg !97, !tbaa !30
  %7 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 24, !dbg !100
  %8 = load atomic i64, ptr addrspace(1) %7 acquire, align 8, !dbg !101
  %9 = load ptr addrspace(1), ptr addrspace(1) %6, align 8, !dbg !102, !tbaa !36
  %10 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 40, !dbg !103
  %11 = load i64, ptr addrspace(1) %10, align 8, !dbg !103, !tbaa !42
  %12 = and i64 %11, %8, !dbg !104
  %13 = getelementptr inbounds nuw %struct.header, ptr addrspace(1) %9, i64 %12, !dbg !105
  %14 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 8, !dbg !106
  %15 = load ptr addrspace(1), ptr addrspace(1) %14, align 8, !dbg !106, !tbaa !46
  %16 = shl i64 %12, 12, !dbg !107
  %17 = getelementptr inbounds nuw i8, ptr addrspace(1) %15, i64 %16, !dbg !107
  store i64 0, ptr addrspace(1) %13, align 8, !dbg !108, !tbaa !49
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %13, i64 8, !dbg !108
  store i64 1, ptr addrspace(1) %18, align 8, !dbg !108, !tbaa !49
  %19 = getelementptr inbounds nuw i8, ptr addrspace(1) %13, i64 16, !dbg !108
  store i32 2, ptr addrspace(1) %19, align 8, !dbg !108, !tbaa !8
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %13, i64 20, !dbg !108
  store i32 1, ptr addrspace(1) %20, align 4, !dbg !108, !tbaa !8
  store i64 33, ptr addrspace(1) %17, align 8, !dbg !109, !tbaa !49
  %21 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 8, !dbg !110
  store i64 0, ptr addrspace(1) %21, align 8, !dbg !111, !tbaa !49
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 16, !dbg !112
  store i64 0, ptr addrspace(1) %22, align 8, !dbg !113, !tbaa !49
  %23 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 32, !dbg !114
  store atomic i64 %8, ptr addrspace(1) %23 release, align 8, !dbg !115
  tail call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0), !dbg !116
  %24 = load atomic i32, ptr addrspace(1) %20 acquire, align 4, !dbg !117
  %25 = and i32 %24, 1, !dbg !118
  %26 = icmp eq i32 %25, 0, !dbg !119
  br i1 %26, label %31, label %27, !dbg !119

27:                                               ; preds = %1, %27
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !120
  %28 = load atomic i32, ptr addrspace(1) %20 acquire, align 4, !dbg !117
  %29 = and i32 %28, 1, !dbg !118
  %30 = icmp eq i32 %29, 0, !dbg !119
  br i1 %30, label %31, label %27, !dbg !119, !llvm.loop !121

31:                                               ; preds = %27, %1
  %32 = load i64, ptr addrspace(1) %17, align 8, !dbg !123, !tbaa !49
  %33 = and i64 %32, -227, !dbg !124
  %34 = or disjoint i64 %33, 66, !dbg !125
  %35 = sext i32 %3 to i64, !dbg !126
  %36 = load atomic i64, ptr addrspace(1) %7 acquire, align 8, !dbg !127
  %37 = load ptr addrspace(1), ptr addrspace(1) %6, align 8, !dbg !129, !tbaa !36
  %38 = load i64, ptr addrspace(1) %10, align 8, !dbg !130, !tbaa !42
  %39 = and i64 %38, %36, !dbg !131
  %40 = getelementptr inbounds nuw %struct.header, ptr addrspace(1) %37, i64 %39, !dbg !132
  %41 = load ptr addrspace(1), ptr addrspace(1) %14, align 8, !dbg !133, !tbaa !46
  %42 = shl i64 %39, 12, !dbg !134
  %43 = getelementptr inbounds nuw i8, ptr addrspace(1) %41, i64 %42, !dbg !134
  store i64 0, ptr addrspace(1) %40, align 8, !dbg !135, !tbaa !49
  %44 = getelementptr inbounds nuw i8, ptr addrspace(1) %40, i64 8, !dbg !135
  store i64 1, ptr addrspace(1) %44, align 8, !dbg !135, !tbaa !49
  %45 = getelementptr inbounds nuw i8, ptr addrspace(1) %40, i64 16, !dbg !135
  store i32 2, ptr addrspace(1) %45, align 8, !dbg !135, !tbaa !8
  %46 = getelementptr inbounds nuw i8, ptr addrspace(1) %40, i64 20, !dbg !135
  store i32 1, ptr addrspace(1) %46, align 4, !dbg !135, !tbaa !8
  store i64 %34, ptr addrspace(1) %43, align 8, !dbg !136, !tbaa !49
  %47 = getelementptr inbounds nuw i8, ptr addrspace(1) %43, i64 8, !dbg !137
  store i64 11138530360686, ptr addrspace(1) %47, align 8, !dbg !138, !tbaa !49
  %48 = getelementptr inbounds nuw i8, ptr addrspace(1) %43, i64 16, !dbg !139
  store i64 %35, ptr addrspace(1) %48, align 8, !dbg !140, !tbaa !49
  store atomic i64 %36, ptr addrspace(1) %23 release, align 8, !dbg !141
  tail call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0), !dbg !142
  %49 = load atomic i32, ptr addrspace(1) %46 acquire, align 4, !dbg !143
  %50 = and i32 %49, 1, !dbg !144
  %51 = icmp eq i32 %50, 0, !dbg !145
  br i1 %51, label %56, label %52, !dbg !145

52:                                               ; preds = %31, %52
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !146
  %53 = load atomic i32, ptr addrspace(1) %46 acquire, align 4, !dbg !143
  %54 = and i32 %53, 1, !dbg !144
  %55 = icmp eq i32 %54, 0, !dbg !145
  br i1 %55, label %56, label %52, !dbg !145, !llvm.loop !147

56:                                               ; preds = %52, %31
  %57 = load i64, ptr addrspace(1) %43, align 8, !dbg !149, !tbaa !49
  %58 = trunc i64 %57 to i32, !dbg !150
  %59 = zext i32 %2 to i64, !dbg !151
  %60 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %59, !dbg !151
  store i32 %58, ptr addrspace(1) %60, align 4, !dbg !152, !tbaa !8
  ret void, !dbg !153
}

define protected amdgpu_kernel void @hip_assert(i32 noundef %0) local_unnamed_addr #2 !dbg !154 !kernel_arg_addr_space !155 !kernel_arg_access_qual !17 !kernel_arg_type !156 !kernel_arg_base_type !156 !kernel_arg_type_qual !19 {
  %2 = icmp eq i32 %0, 0, !dbg !157
  br i1 %2, label %3, label %4, !dbg !157

3:                                                ; preds = %1
  tail call fastcc void @print(i64 noundef 1, i32 noundef 7) #16, !dbg !160
  tail call void @llvm.trap(), !dbg !161
  unreachable, !dbg !162

4:                                                ; preds = %1
  ret void, !dbg !163
}

define protected void @__clang_ocl_kern_imp_hip_assert(i32 noundef %0) local_unnamed_addr #3 !dbg !158 !kernel_arg_addr_space !155 !kernel_arg_access_qual !17 !kernel_arg_type !156 !kernel_arg_base_type !156 !kernel_arg_type_qual !19 {
  %2 = icmp eq i32 %0, 0, !dbg !164
  br i1 %2, label %3, label %4, !dbg !164

3:                                                ; preds = %1
  tail call fastcc void @print(i64 noundef 1, i32 noundef 7) #16, !dbg !165
  tail call void @llvm.trap(), !dbg !166
  unreachable, !dbg !167

4:                                                ; preds = %1
  ret void, !dbg !167
}

define protected amdgpu_kernel void @heap(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #4 !dbg !168 !kernel_arg_addr_space !169 !kernel_arg_access_qual !170 !kernel_arg_type !171 !kernel_arg_base_type !171 !kernel_arg_type_qual !172 {
  %4 = tail call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr(), !dbg !173
  %5 = getelementptr inbounds nuw i8, ptr addrspace(4) %4, i64 80, !dbg !173
  %6 = load ptr addrspace(1), ptr addrspace(4) %5, align 8, !dbg !173, !tbaa !30
  %7 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 24, !dbg !177
  %8 = load atomic i64, ptr addrspace(1) %7 acquire, align 8, !dbg !178
  %9 = load ptr addrspace(1), ptr addrspace(1) %6, align 8, !dbg !179, !tbaa !36
  %10 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 40, !dbg !180
  %11 = load i64, ptr addrspace(1) %10, align 8, !dbg !180, !tbaa !42
  %12 = and i64 %11, %8, !dbg !181
  %13 = getelementptr inbounds nuw %struct.header, ptr addrspace(1) %9, i64 %12, !dbg !182
  %14 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 8, !dbg !183
  %15 = load ptr addrspace(1), ptr addrspace(1) %14, align 8, !dbg !183, !tbaa !46
  %16 = shl i64 %12, 12, !dbg !184
  %17 = getelementptr inbounds nuw i8, ptr addrspace(1) %15, i64 %16, !dbg !184
  store i64 0, ptr addrspace(1) %13, align 8, !dbg !185, !tbaa !49
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %13, i64 8, !dbg !185
  store i64 1, ptr addrspace(1) %18, align 8, !dbg !185, !tbaa !49
  %19 = getelementptr inbounds nuw i8, ptr addrspace(1) %13, i64 16, !dbg !185
  store i32 3, ptr addrspace(1) %19, align 8, !dbg !185, !tbaa !8
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %13, i64 20, !dbg !185
  store i32 1, ptr addrspace(1) %20, align 4, !dbg !185, !tbaa !8
  store i64 0, ptr addrspace(1) %17, align 8, !dbg !186, !tbaa !49
  %21 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 8, !dbg !187
  store i64 4096, ptr addrspace(1) %21, align 8, !dbg !188, !tbaa !49
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 16, !dbg !189
  store i64 0, ptr addrspace(1) %22, align 8, !dbg !190, !tbaa !49
  %23 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 32, !dbg !191
  store atomic i64 %8, ptr addrspace(1) %23 release, align 8, !dbg !192
  tail call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0), !dbg !193
  %24 = load atomic i32, ptr addrspace(1) %20 acquire, align 4, !dbg !194
  %25 = and i32 %24, 1, !dbg !195
  %26 = icmp eq i32 %25, 0, !dbg !196
  br i1 %26, label %31, label %27, !dbg !196

27:                                               ; preds = %3, %27
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !197
  %28 = load atomic i32, ptr addrspace(1) %20 acquire, align 4, !dbg !194
  %29 = and i32 %28, 1, !dbg !195
  %30 = icmp eq i32 %29, 0, !dbg !196
  br i1 %30, label %31, label %27, !dbg !196, !llvm.loop !198

31:                                               ; preds = %27, %3
  %32 = load i64, ptr addrspace(1) %17, align 8, !dbg !200, !tbaa !49
  %33 = inttoptr i64 %32 to ptr addrspace(1), !dbg !201
  %34 = sext i32 %1 to i64, !dbg !202
  %35 = getelementptr inbounds i32, ptr addrspace(1) %33, i64 %34, !dbg !202
  store volatile i32 5, ptr addrspace(1) %35, align 4, !dbg !203, !tbaa !8
  %36 = load volatile i32, ptr addrspace(1) %35, align 4, !dbg !204, !tbaa !8
  store i32 %36, ptr addrspace(1) %0, align 4, !dbg !205, !tbaa !8
  %37 = getelementptr inbounds nuw i8, ptr addrspace(4) %4, i64 96, !dbg !206
  %38 = load ptr addrspace(1), ptr addrspace(4) %37, align 8, !dbg !206, !tbaa !207
  %39 = getelementptr inbounds nuw i8, ptr addrspace(1) %38, i64 400, !dbg !206
  %40 = load i32, ptr addrspace(1) %39, align 4, !dbg !206, !tbaa !8
  %41 = trunc i64 %32 to i32, !dbg !209
  %42 = and i32 %41, 2097151, !dbg !209
  %43 = add i32 %40, %42, !dbg !209
  %44 = getelementptr inbounds nuw i8, ptr addrspace(1) %0, i64 4, !dbg !210
  store i32 %43, ptr addrspace(1) %44, align 4, !dbg !211, !tbaa !8
  %45 = icmp eq i32 %2, 0, !dbg !212
  br i1 %45, label %71, label %46, !dbg !212

46:                                               ; preds = %31, %69
  %47 = phi i32 [ %48, %69 ], [ %2, %31 ]
  %48 = add nsw i32 %47, -1, !dbg !213
  %49 = load atomic i64, ptr addrspace(1) %7 acquire, align 8, !dbg !214
  %50 = load ptr addrspace(1), ptr addrspace(1) %6, align 8, !dbg !216, !tbaa !36
  %51 = load i64, ptr addrspace(1) %10, align 8, !dbg !217, !tbaa !42
  %52 = and i64 %51, %49, !dbg !218
  %53 = getelementptr inbounds nuw %struct.header, ptr addrspace(1) %50, i64 %52, !dbg !219
  %54 = load ptr addrspace(1), ptr addrspace(1) %14, align 8, !dbg !220, !tbaa !46
  %55 = shl i64 %52, 12, !dbg !221
  %56 = getelementptr inbounds nuw i8, ptr addrspace(1) %54, i64 %55, !dbg !221
  store i64 0, ptr addrspace(1) %53, align 8, !dbg !222, !tbaa !49
  %57 = getelementptr inbounds nuw i8, ptr addrspace(1) %53, i64 8, !dbg !222
  store i64 1, ptr addrspace(1) %57, align 8, !dbg !222, !tbaa !49
  %58 = getelementptr inbounds nuw i8, ptr addrspace(1) %53, i64 16, !dbg !222
  store i32 3, ptr addrspace(1) %58, align 8, !dbg !222, !tbaa !8
  %59 = getelementptr inbounds nuw i8, ptr addrspace(1) %53, i64 20, !dbg !222
  store i32 1, ptr addrspace(1) %59, align 4, !dbg !222, !tbaa !8
  store i64 %32, ptr addrspace(1) %56, align 8, !dbg !223, !tbaa !49
  %60 = getelementptr inbounds nuw i8, ptr addrspace(1) %56, i64 8, !dbg !224
  store i64 0, ptr addrspace(1) %60, align 8, !dbg !225, !tbaa !49
  %61 = getelementptr inbounds nuw i8, ptr addrspace(1) %56, i64 16, !dbg !226
  store i64 0, ptr addrspace(1) %61, align 8, !dbg !227, !tbaa !49
  store atomic i64 %49, ptr addrspace(1) %23 release, align 8, !dbg !228
  tail call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0), !dbg !229
  %62 = load atomic i32, ptr addrspace(1) %59 acquire, align 4, !dbg !230
  %63 = and i32 %62, 1, !dbg !231
  %64 = icmp eq i32 %63, 0, !dbg !232
  br i1 %64, label %69, label %65, !dbg !232

65:                                               ; preds = %46, %65
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !233
  %66 = load atomic i32, ptr addrspace(1) %59 acquire, align 4, !dbg !230
  %67 = and i32 %66, 1, !dbg !231
  %68 = icmp eq i32 %67, 0, !dbg !232
  br i1 %68, label %69, label %65, !dbg !232, !llvm.loop !234

69:                                               ; preds = %65, %46
  %70 = icmp eq i32 %48, 0, !dbg !212
  br i1 %70, label %71, label %46, !dbg !212, !llvm.loop !236

71:                                               ; preds = %69, %31
  ret void, !dbg !238
}

define protected void @__clang_ocl_kern_imp_heap(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #5 !dbg !175 !kernel_arg_addr_space !169 !kernel_arg_access_qual !170 !kernel_arg_type !171 !kernel_arg_base_type !171 !kernel_arg_type_qual !172 {
  %4 = tail call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr(), !dbg !239
  %5 = getelementptr inbounds nuw i8, ptr addrspace(4) %4, i64 80, !dbg !239
  %6 = load ptr addrspace(1), ptr addrspace(4) %5, align 8, !dbg !239, !tbaa !30
  %7 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 24, !dbg !241
  %8 = load atomic i64, ptr addrspace(1) %7 acquire, align 8, !dbg !242
  %9 = load ptr addrspace(1), ptr addrspace(1) %6, align 8, !dbg !243, !tbaa !36
  %10 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 40, !dbg !244
  %11 = load i64, ptr addrspace(1) %10, align 8, !dbg !244, !tbaa !42
  %12 = and i64 %11, %8, !dbg !245
  %13 = getelementptr inbounds nuw %struct.header, ptr addrspace(1) %9, i64 %12, !dbg !246
  %14 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 8, !dbg !247
  %15 = load ptr addrspace(1), ptr addrspace(1) %14, align 8, !dbg !247, !tbaa !46
  %16 = shl i64 %12, 12, !dbg !248
  %17 = getelementptr inbounds nuw i8, ptr addrspace(1) %15, i64 %16, !dbg !248
  store i64 0, ptr addrspace(1) %13, align 8, !dbg !249, !tbaa !49
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %13, i64 8, !dbg !249
  store i64 1, ptr addrspace(1) %18, align 8, !dbg !249, !tbaa !49
  %19 = getelementptr inbounds nuw i8, ptr addrspace(1) %13, i64 16, !dbg !249
  store i32 3, ptr addrspace(1) %19, align 8, !dbg !249, !tbaa !8
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %13, i64 20, !dbg !249
  store i32 1, ptr addrspace(1) %20, align 4, !dbg !249, !tbaa !8
  store i64 0, ptr addrspace(1) %17, align 8, !dbg !250, !tbaa !49
  %21 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 8, !dbg !251
  store i64 4096, ptr addrspace(1) %21, align 8, !dbg !252, !tbaa !49
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %17, i64 16, !dbg !253
  store i64 0, ptr addrspace(1) %22, align 8, !dbg !254, !tbaa !49
  %23 = getelementptr inbounds nuw i8, ptr addrspace(1) %6, i64 32, !dbg !255
  store atomic i64 %8, ptr addrspace(1) %23 release, align 8, !dbg !256
  tail call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0), !dbg !257
  %24 = load atomic i32, ptr addrspace(1) %20 acquire, align 4, !dbg !258
  %25 = and i32 %24, 1, !dbg !259
  %26 = icmp eq i32 %25, 0, !dbg !260
  br i1 %26, label %31, label %27, !dbg !260

27:                                               ; preds = %3, %27
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !261
  %28 = load atomic i32, ptr addrspace(1) %20 acquire, align 4, !dbg !258
  %29 = and i32 %28, 1, !dbg !259
  %30 = icmp eq i32 %29, 0, !dbg !260
  br i1 %30, label %31, label %27, !dbg !260, !llvm.loop !262

31:                                               ; preds = %27, %3
  %32 = load i64, ptr addrspace(1) %17, align 8, !dbg !264, !tbaa !49
  %33 = inttoptr i64 %32 to ptr addrspace(1), !dbg !265
  %34 = sext i32 %1 to i64, !dbg !266
  %35 = getelementptr inbounds i32, ptr addrspace(1) %33, i64 %34, !dbg !266
  store volatile i32 5, ptr addrspace(1) %35, align 4, !dbg !267, !tbaa !8
  %36 = load volatile i32, ptr addrspace(1) %35, align 4, !dbg !268, !tbaa !8
  store i32 %36, ptr addrspace(1) %0, align 4, !dbg !269, !tbaa !8
  %37 = getelementptr inbounds nuw i8, ptr addrspace(4) %4, i64 96, !dbg !270
  %38 = load ptr addrspace(1), ptr addrspace(4) %37, align 8, !dbg !270, !tbaa !207
  %39 = getelementptr inbounds nuw i8, ptr addrspace(1) %38, i64 400, !dbg !270
  %40 = load i32, ptr addrspace(1) %39, align 4, !dbg !270, !tbaa !8
  %41 = trunc i64 %32 to i32, !dbg !271
  %42 = and i32 %41, 2097151, !dbg !271
  %43 = add i32 %40, %42, !dbg !271
  %44 = getelementptr inbounds nuw i8, ptr addrspace(1) %0, i64 4, !dbg !272
  store i32 %43, ptr addrspace(1) %44, align 4, !dbg !273, !tbaa !8
  %45 = icmp eq i32 %2, 0, !dbg !274
  br i1 %45, label %71, label %46, !dbg !274

46:                                               ; preds = %31, %69
  %47 = phi i32 [ %48, %69 ], [ %2, %31 ]
  %48 = add nsw i32 %47, -1, !dbg !275
  %49 = load atomic i64, ptr addrspace(1) %7 acquire, align 8, !dbg !276
  %50 = load ptr addrspace(1), ptr addrspace(1) %6, align 8, !dbg !278, !tbaa !36
  %51 = load i64, ptr addrspace(1) %10, align 8, !dbg !279, !tbaa !42
  %52 = and i64 %51, %49, !dbg !280
  %53 = getelementptr inbounds nuw %struct.header, ptr addrspace(1) %50, i64 %52, !dbg !281
  %54 = load ptr addrspace(1), ptr addrspace(1) %14, align 8, !dbg !282, !tbaa !46
  %55 = shl i64 %52, 12, !dbg !283
  %56 = getelementptr inbounds nuw i8, ptr addrspace(1) %54, i64 %55, !dbg !283
  store i64 0, ptr addrspace(1) %53, align 8, !dbg !284, !tbaa !49
  %57 = getelementptr inbounds nuw i8, ptr addrspace(1) %53, i64 8, !dbg !284
  store i64 1, ptr addrspace(1) %57, align 8, !dbg !284, !tbaa !49
  %58 = getelementptr inbounds nuw i8, ptr addrspace(1) %53, i64 16, !dbg !284
  store i32 3, ptr addrspace(1) %58, align 8, !dbg !284, !tbaa !8
  %59 = getelementptr inbounds nuw i8, ptr addrspace(1) %53, i64 20, !dbg !284
  store i32 1, ptr addrspace(1) %59, align 4, !dbg !284, !tbaa !8
  store i64 %32, ptr addrspace(1) %56, align 8, !dbg !285, !tbaa !49
  %60 = getelementptr inbounds nuw i8, ptr addrspace(1) %56, i64 8, !dbg !286
  store i64 0, ptr addrspace(1) %60, align 8, !dbg !287, !tbaa !49
  %61 = getelementptr inbounds nuw i8, ptr addrspace(1) %56, i64 16, !dbg !288
  store i64 0, ptr addrspace(1) %61, align 8, !dbg !289, !tbaa !49
  store atomic i64 %49, ptr addrspace(1) %23 release, align 8, !dbg !290
  tail call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0), !dbg !291
  %62 = load atomic i32, ptr addrspace(1) %59 acquire, align 4, !dbg !292
  %63 = and i32 %62, 1, !dbg !293
  %64 = icmp eq i32 %63, 0, !dbg !294
  br i1 %64, label %69, label %65, !dbg !294

65:                                               ; preds = %46, %65
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !295
  %66 = load atomic i32, ptr addrspace(1) %59 acquire, align 4, !dbg !292
  %67 = and i32 %66, 1, !dbg !293
  %68 = icmp eq i32 %67, 0, !dbg !294
  br i1 %68, label %69, label %65, !dbg !294, !llvm.loop !296

69:                                               ; preds = %65, %46
  %70 = icmp eq i32 %48, 0, !dbg !274
  br i1 %70, label %71, label %46, !dbg !274, !llvm.loop !298

71:                                               ; preds = %69, %31
  ret void, !dbg !300
}

define protected amdgpu_kernel void @grid_sync(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1) local_unnamed_addr #6 !dbg !301 !kernel_arg_addr_space !302 !kernel_arg_access_qual !303 !kernel_arg_type !304 !kernel_arg_base_type !304 !kernel_arg_type_qual !305 {
  %3 = tail call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr(), !dbg !306
  %4 = getelementptr inbounds nuw i8, ptr addrspace(4) %3, i64 88, !dbg !306
  %5 = load ptr addrspace(1), ptr addrspace(4) %4, align 8, !dbg !306, !tbaa !207
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !309
  %7 = icmp eq i32 %6, 63, !dbg !310
  br i1 %7, label %8, label %12, !dbg !310

8:                                                ; preds = %2
  %9 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %10
  store i32 %9, ptr addrspace(1) %11, align 4, !dbg !311, !tbaa !8
  br label %12, !dbg !312

12:                                               ; preds = %8, %2
  fence syncscope("agent") seq_cst, !dbg !313
  tail call void @llvm.amdgcn.s.barrier(), !dbg !314
  %13 = icmp eq i32 %6, 0, !dbg !315
  br i1 %13, label %14, label %24, !dbg !315

14:                                               ; preds = %12
  %15 = getelementptr inbounds nuw i8, ptr addrspace(1) %5, i64 40, !dbg !316
  %16 = load i32, ptr addrspace(1) %15, align 4, !dbg !316, !tbaa !8
  %17 = getelementptr inbounds nuw i8, ptr addrspace(1) %5, i64 32, !dbg !317
  %18 = atomicrmw add ptr addrspace(1) %17, i32 1 syncscope("agent") monotonic, align 4, !dbg !318, !amdgpu.no.fine.grained.memory !15, !amdgpu.no.remote.memory !15
  %19 = load atomic i32, ptr addrspace(1) %17 syncscope("agent") monotonic, align 4, !dbg !319
  %20 = icmp slt i32 %19, %16, !dbg !320
  br i1 %20, label %21, label %24, !dbg !321

21:                                               ; preds = %14, %21
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !322
  %22 = load atomic i32, ptr addrspace(1) %17 syncscope("agent") monotonic, align 4, !dbg !319
  %23 = icmp slt i32 %22, %16, !dbg !320
  br i1 %23, label %21, label %24, !dbg !321, !llvm.loop !323

24:                                               ; preds = %21, %14, %12
  tail call void @llvm.amdgcn.s.barrier(), !dbg !325
  br i1 %7, label %25, label %33, !dbg !326

25:                                               ; preds = %24
  %26 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %27 = zext i32 %26 to i64
  %28 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %27
  %29 = sub i32 2, %26
  %30 = zext i32 %29 to i64
  %31 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %30
  %32 = load i32, ptr addrspace(1) %31, align 4, !dbg !327, !tbaa !8
  store i32 %32, ptr addrspace(1) %28, align 4, !dbg !328, !tbaa !8
  br label %33, !dbg !329

33:                                               ; preds = %24, %25
  ret void, !dbg !330
}

define protected void @__clang_ocl_kern_imp_grid_sync(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1) local_unnamed_addr #7 !dbg !307 !kernel_arg_addr_space !302 !kernel_arg_access_qual !303 !kernel_arg_type !304 !kernel_arg_base_type !304 !kernel_arg_type_qual !305 {
  %3 = tail call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr(), !dbg !331
  %4 = getelementptr inbounds nuw i8, ptr addrspace(4) %3, i64 88, !dbg !331
  %5 = load ptr addrspace(1), ptr addrspace(4) %4, align 8, !dbg !331, !tbaa !207
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !332
  %7 = icmp eq i32 %6, 63, !dbg !333
  br i1 %7, label %8, label %12, !dbg !333

8:                                                ; preds = %2
  %9 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %10
  store i32 %9, ptr addrspace(1) %11, align 4, !dbg !334, !tbaa !8
  br label %12, !dbg !335

12:                                               ; preds = %8, %2
  fence syncscope("agent") seq_cst, !dbg !336
  tail call void @llvm.amdgcn.s.barrier(), !dbg !337
  %13 = icmp eq i32 %6, 0, !dbg !338
  br i1 %13, label %14, label %24, !dbg !338

14:                                               ; preds = %12
  %15 = getelementptr inbounds nuw i8, ptr addrspace(1) %5, i64 40, !dbg !339
  %16 = load i32, ptr addrspace(1) %15, align 4, !dbg !339, !tbaa !8
  %17 = getelementptr inbounds nuw i8, ptr addrspace(1) %5, i64 32, !dbg !340
  %18 = atomicrmw add ptr addrspace(1) %17, i32 1 syncscope("agent") monotonic, align 4, !dbg !341, !amdgpu.no.fine.grained.memory !15, !amdgpu.no.remote.memory !15
  %19 = load atomic i32, ptr addrspace(1) %17 syncscope("agent") monotonic, align 4, !dbg !342
  %20 = icmp slt i32 %19, %16, !dbg !343
  br i1 %20, label %21, label %24, !dbg !344

21:                                               ; preds = %14, %21
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !345
  %22 = load atomic i32, ptr addrspace(1) %17 syncscope("agent") monotonic, align 4, !dbg !342
  %23 = icmp slt i32 %22, %16, !dbg !343
  br i1 %23, label %21, label %24, !dbg !344, !llvm.loop !346

24:                                               ; preds = %21, %14, %12
  tail call void @llvm.amdgcn.s.barrier(), !dbg !348
  br i1 %7, label %25, label %33, !dbg !349

25:                                               ; preds = %24
  %26 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %27 = zext i32 %26 to i64
  %28 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %27
  %29 = sub i32 2, %26
  %30 = zext i32 %29 to i64
  %31 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %30
  %32 = load i32, ptr addrspace(1) %31, align 4, !dbg !350, !tbaa !8
  store i32 %32, ptr addrspace(1) %28, align 4, !dbg !351, !tbaa !8
  br label %33, !dbg !352

33:                                               ; preds = %25, %24
  ret void, !dbg !353
}

define protected amdgpu_kernel void @opencl_printf(float noundef %0) local_unnamed_addr #8 !dbg !354 !kernel_arg_addr_space !155 !kernel_arg_access_qual !17 !kernel_arg_type !355 !kernel_arg_base_type !355 !kernel_arg_type_qual !19 {
  %2 = tail call ptr addrspace(1) @__printf_alloc(i32 48)
  %3 = icmp eq ptr addrspace(1) %2, null, !dbg !356
  br i1 %3, label %16, label %4, !dbg !356

4:                                                ; preds = %1
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !359
  %6 = trunc i32 %5 to i8, !dbg !360
  %7 = insertelement <2 x i8> <i8 -1, i8 poison>, i8 %6, i64 1, !dbg !361
  %8 = sext <2 x i8> %7 to <2 x i32>, !dbg !356
  %9 = insertelement <4 x float> <float poison, float 1.000000e+00, float 2.000000e+00, float 3.000000e+00>, float %0, i64 0, !dbg !362
  store i32 1, ptr addrspace(1) %2, align 4
  %10 = getelementptr i8, ptr addrspace(1) %2, i64 4
  store i32 %5, ptr addrspace(1) %10, align 4
  %11 = getelementptr i8, ptr addrspace(1) %2, i64 8
  store i32 6437473, ptr addrspace(1) %11, align 4
  %12 = getelementptr i8, ptr addrspace(1) %2, i64 12
  store float %0, ptr addrspace(1) %12, align 4
  %13 = getelementptr i8, ptr addrspace(1) %2, i64 16
  store <4 x float> %9, ptr addrspace(1) %13, align 16
  %14 = getelementptr i8, ptr addrspace(1) %2, i64 32
  store <2 x i32> %8, ptr addrspace(1) %14, align 16
  %15 = getelementptr i8, ptr addrspace(1) %2, i64 40
  store i64 1099511627776, ptr addrspace(1) %15, align 8
  br label %16, !dbg !356

16:                                               ; preds = %1, %4
  ret void, !dbg !363
}

define protected void @__clang_ocl_kern_imp_opencl_printf(float noundef %0) local_unnamed_addr #9 !dbg !357 !kernel_arg_addr_space !155 !kernel_arg_access_qual !17 !kernel_arg_type !355 !kernel_arg_base_type !355 !kernel_arg_type_qual !19 {
  %2 = tail call ptr addrspace(1) @__printf_alloc(i32 48)
  %3 = icmp eq ptr addrspace(1) %2, null, !dbg !364
  br i1 %3, label %16, label %4, !dbg !364

4:                                                ; preds = %1
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !365
  %6 = trunc i32 %5 to i8, !dbg !366
  %7 = insertelement <2 x i8> <i8 -1, i8 poison>, i8 %6, i64 1, !dbg !367
  %8 = sext <2 x i8> %7 to <2 x i32>, !dbg !364
  %9 = insertelement <4 x float> <float poison, float 1.000000e+00, float 2.000000e+00, float 3.000000e+00>, float %0, i64 0, !dbg !368
  store i32 1, ptr addrspace(1) %2, align 4
  %10 = getelementptr i8, ptr addrspace(1) %2, i64 4
  store i32 %5, ptr addrspace(1) %10, align 4
  %11 = getelementptr i8, ptr addrspace(1) %2, i64 8
  store i32 6437473, ptr addrspace(1) %11, align 4
  %12 = getelementptr i8, ptr addrspace(1) %2, i64 12
  store float %0, ptr addrspace(1) %12, align 4
  %13 = getelementptr i8, ptr addrspace(1) %2, i64 16
  store <4 x float> %9, ptr addrspace(1) %13, align 16
  %14 = getelementptr i8, ptr addrspace(1) %2, i64 32
  store <2 x i32> %8, ptr addrspace(1) %14, align 16
  %15 = getelementptr i8, ptr addrspace(1) %2, i64 40
  store i64 1099511627776, ptr addrspace(1) %15, align 8
  br label %16, !dbg !364

16:                                               ; preds = %1, %4
  ret void, !dbg !369
}

define internal fastcc void @print(i64 noundef range(i64 0, 2) %0, i32 noundef %1) unnamed_addr #0 !dbg !27 {
  %3 = tail call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr(), !dbg !370
  %4 = getelementptr inbounds nuw i8, ptr addrspace(4) %3, i64 80, !dbg !370
  %5 = load ptr addrspace(1), ptr addrspace(4) %4, align 8, !dbg !370, !tbaa !30
  %6 = getelementptr inbounds nuw i8, ptr addrspace(1) %5, i64 24, !dbg !372
  %7 = load atomic i64, ptr addrspace(1) %6 acquire, align 8, !dbg !373
  %8 = load ptr addrspace(1), ptr addrspace(1) %5, align 8, !dbg !374, !tbaa !36
  %9 = getelementptr inbounds nuw i8, ptr addrspace(1) %5, i64 40, !dbg !375
  %10 = load i64, ptr addrspace(1) %9, align 8, !dbg !375, !tbaa !42
  %11 = and i64 %10, %7, !dbg !376
  %12 = getelementptr inbounds nuw %struct.header, ptr addrspace(1) %8, i64 %11, !dbg !377
  %13 = getelementptr inbounds nuw i8, ptr addrspace(1) %5, i64 8, !dbg !378
  %14 = load ptr addrspace(1), ptr addrspace(1) %13, align 8, !dbg !378, !tbaa !46
  %15 = shl i64 %11, 12, !dbg !379
  %16 = getelementptr inbounds nuw i8, ptr addrspace(1) %14, i64 %15, !dbg !379
  store i64 0, ptr addrspace(1) %12, align 8, !dbg !380, !tbaa !49
  %17 = getelementptr inbounds nuw i8, ptr addrspace(1) %12, i64 8, !dbg !380
  store i64 1, ptr addrspace(1) %17, align 8, !dbg !380, !tbaa !49
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %12, i64 16, !dbg !380
  store i32 2, ptr addrspace(1) %18, align 8, !dbg !380, !tbaa !8
  %19 = getelementptr inbounds nuw i8, ptr addrspace(1) %12, i64 20, !dbg !380
  store i32 1, ptr addrspace(1) %19, align 4, !dbg !380, !tbaa !8
  store i64 33, ptr addrspace(1) %16, align 8, !dbg !381, !tbaa !49
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %16, i64 8, !dbg !382
  store i64 %0, ptr addrspace(1) %20, align 8, !dbg !383, !tbaa !49
  %21 = getelementptr inbounds nuw i8, ptr addrspace(1) %16, i64 16, !dbg !384
  store i64 0, ptr addrspace(1) %21, align 8, !dbg !385, !tbaa !49
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %5, i64 32, !dbg !386
  store atomic i64 %7, ptr addrspace(1) %22 release, align 8, !dbg !387
  tail call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0), !dbg !388
  %23 = load atomic i32, ptr addrspace(1) %19 acquire, align 4, !dbg !389
  %24 = and i32 %23, 1, !dbg !390
  %25 = icmp eq i32 %24, 0, !dbg !391
  br i1 %25, label %30, label %26, !dbg !391

26:                                               ; preds = %2, %26
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !392
  %27 = load atomic i32, ptr addrspace(1) %19 acquire, align 4, !dbg !389
  %28 = and i32 %27, 1, !dbg !390
  %29 = icmp eq i32 %28, 0, !dbg !391
  br i1 %29, label %30, label %26, !dbg !391, !llvm.loop !393

30:                                               ; preds = %26, %2
  %31 = load i64, ptr addrspace(1) %16, align 8, !dbg !395, !tbaa !49
  %32 = and i64 %31, -227, !dbg !396
  %33 = or disjoint i64 %32, 66, !dbg !397
  %34 = sext i32 %1 to i64, !dbg !398
  %35 = load atomic i64, ptr addrspace(1) %6 acquire, align 8, !dbg !399
  %36 = load ptr addrspace(1), ptr addrspace(1) %5, align 8, !dbg !401, !tbaa !36
  %37 = load i64, ptr addrspace(1) %9, align 8, !dbg !402, !tbaa !42
  %38 = and i64 %37, %35, !dbg !403
  %39 = getelementptr inbounds nuw %struct.header, ptr addrspace(1) %36, i64 %38, !dbg !404
  %40 = load ptr addrspace(1), ptr addrspace(1) %13, align 8, !dbg !405, !tbaa !46
  %41 = shl i64 %38, 12, !dbg !406
  %42 = getelementptr inbounds nuw i8, ptr addrspace(1) %40, i64 %41, !dbg !406
  store i64 0, ptr addrspace(1) %39, align 8, !dbg !407, !tbaa !49
  %43 = getelementptr inbounds nuw i8, ptr addrspace(1) %39, i64 8, !dbg !407
  store i64 1, ptr addrspace(1) %43, align 8, !dbg !407, !tbaa !49
  %44 = getelementptr inbounds nuw i8, ptr addrspace(1) %39, i64 16, !dbg !407
  store i32 2, ptr addrspace(1) %44, align 8, !dbg !407, !tbaa !8
  %45 = getelementptr inbounds nuw i8, ptr addrspace(1) %39, i64 20, !dbg !407
  store i32 1, ptr addrspace(1) %45, align 4, !dbg !407, !tbaa !8
  store i64 %33, ptr addrspace(1) %42, align 8, !dbg !408, !tbaa !49
  %46 = getelementptr inbounds nuw i8, ptr addrspace(1) %42, i64 8, !dbg !409
  store i64 11138530360686, ptr addrspace(1) %46, align 8, !dbg !410, !tbaa !49
  %47 = getelementptr inbounds nuw i8, ptr addrspace(1) %42, i64 16, !dbg !411
  store i64 %34, ptr addrspace(1) %47, align 8, !dbg !412, !tbaa !49
  store atomic i64 %35, ptr addrspace(1) %22 release, align 8, !dbg !413
  tail call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0), !dbg !414
  %48 = load atomic i32, ptr addrspace(1) %45 acquire, align 4, !dbg !415
  %49 = and i32 %48, 1, !dbg !416
  %50 = icmp eq i32 %49, 0, !dbg !417
  br i1 %50, label %55, label %51, !dbg !417

51:                                               ; preds = %30, %51
  tail call void @llvm.amdgcn.s.sleep(i32 1), !dbg !418
  %52 = load atomic i32, ptr addrspace(1) %45 acquire, align 4, !dbg !415
  %53 = and i32 %52, 1, !dbg !416
  %54 = icmp eq i32 %53, 0, !dbg !417
  br i1 %54, label %55, label %51, !dbg !417, !llvm.loop !419

55:                                               ; preds = %51, %30
  ret void, !dbg !421
}

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #10

declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #10

declare void @llvm.amdgcn.s.sendmsg(i32 immarg, i32) #11

declare void @llvm.amdgcn.s.sleep(i32 immarg) #12

declare void @llvm.trap() #13

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #10

declare void @llvm.amdgcn.s.barrier() #14

declare ptr addrspace(1) @__printf_alloc(i32) local_unnamed_addr #15

attributes #0 = { norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #3 = { alwaysinline norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #4 = { norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #5 = { alwaysinline norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #6 = { convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #7 = { alwaysinline convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #8 = { norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #9 = { alwaysinline norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #10 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #11 = { mustprogress nocallback nounwind willreturn }
attributes #12 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #13 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #14 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #15 = { nounwind "uniform-work-group-size"="false" }
attributes #16 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!opencl.ocl.version = !{!7}
!llvm.errno.tbaa = !{!8}
!llvm.printf.fmts = !{!12}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "services.cl", directory: ".", checksumkind: CSK_MD5, checksum: "9d06745b36939d066e6b6c6f0cb54de8")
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
!12 = !{!"1:6:4:4:4:16:8:8:%d\\72 %s %5.2f %.1v4hlf %v2hhd %lx 100%%\\n"}
!13 = distinct !DISubprogram(name: "hip_printf", scope: !1, file: !1, line: 32, type: !14, scopeLine: 32, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!14 = !DISubroutineType(types: !15)
!15 = !{}
!16 = !{i32 1}
!17 = !{!"none"}
!18 = !{!"int*"}
!19 = !{!""}
!20 = !DILocation(line: 33, column: 33, scope: !21, inlinedAt: !22)
!21 = distinct !DISubprogram(name: "hip_printf", scope: !1, file: !1, line: 32, type: !14, scopeLine: 32, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!22 = distinct !DILocation(line: 32, column: 45, scope: !13)
!23 = !DILocation(line: 33, column: 31, scope: !21, inlinedAt: !22)
!24 = !DILocation(line: 10, column: 37, scope: !25, inlinedAt: !26)
!25 = distinct !DISubprogram(name: "hostcall", scope: !1, file: !1, line: 9, type: !14, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!26 = distinct !DILocation(line: 24, column: 22, scope: !27, inlinedAt: !29)
!27 = distinct !DISubprogram(name: "print", scope: !1, file: !1, line: 23, type: !28, scopeLine: 23, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!28 = !DISubroutineType(cc: DW_CC_nocall, types: !15)
!29 = distinct !DILocation(line: 33, column: 20, scope: !21, inlinedAt: !22)
!30 = !{!31, !31, i64 0}
!31 = !{!"p1 _ZTS9hostcalls", !32, i64 0}
!32 = !{!"any pointer", !10, i64 0}
!33 = !DILocation(line: 11, column: 32, scope: !25, inlinedAt: !26)
!34 = !DILocation(line: 11, column: 18, scope: !25, inlinedAt: !26)
!35 = !DILocation(line: 12, column: 43, scope: !25, inlinedAt: !26)
!36 = !{!37, !38, i64 0}
!37 = !{!"hostcalls", !38, i64 0, !39, i64 8, !40, i64 16, !40, i64 24, !40, i64 32, !40, i64 40}
!38 = !{!"p1 _ZTS6header", !32, i64 0}
!39 = !{!"p1 long", !32, i64 0}
!40 = !{!"long", !10, i64 0}
!41 = !DILocation(line: 12, column: 68, scope: !25, inlinedAt: !26)
!42 = !{!37, !40, i64 40}
!43 = !DILocation(line: 12, column: 58, scope: !25, inlinedAt: !26)
!44 = !DILocation(line: 12, column: 35, scope: !25, inlinedAt: !26)
!45 = !DILocation(line: 13, column: 34, scope: !25, inlinedAt: !26)
!46 = !{!37, !39, i64 8}
!47 = !DILocation(line: 13, column: 26, scope: !25, inlinedAt: !26)
!48 = !DILocation(line: 14, column: 13, scope: !25, inlinedAt: !26)
!49 = !{!40, !40, i64 0}
!50 = !DILocation(line: 15, column: 12, scope: !25, inlinedAt: !26)
!51 = !DILocation(line: 15, column: 21, scope: !25, inlinedAt: !26)
!52 = !DILocation(line: 15, column: 30, scope: !25, inlinedAt: !26)
!53 = !DILocation(line: 15, column: 40, scope: !25, inlinedAt: !26)
!54 = !DILocation(line: 15, column: 49, scope: !25, inlinedAt: !26)
!55 = !DILocation(line: 16, column: 18, scope: !25, inlinedAt: !26)
!56 = !DILocation(line: 16, column: 3, scope: !25, inlinedAt: !26)
!57 = !DILocation(line: 17, column: 3, scope: !25, inlinedAt: !26)
!58 = !DILocation(line: 18, column: 10, scope: !25, inlinedAt: !26)
!59 = !DILocation(line: 18, column: 59, scope: !25, inlinedAt: !26)
!60 = !DILocation(line: 18, column: 3, scope: !25, inlinedAt: !26)
!61 = !DILocation(line: 18, column: 64, scope: !25, inlinedAt: !26)
!62 = distinct !{!62, !60, !63}
!63 = !DILocation(line: 18, column: 90, scope: !25, inlinedAt: !26)
!64 = !DILocation(line: 19, column: 10, scope: !25, inlinedAt: !26)
!65 = !DILocation(line: 25, column: 33, scope: !27, inlinedAt: !29)
!66 = !DILocation(line: 25, column: 45, scope: !27, inlinedAt: !29)
!67 = !DILocation(line: 25, column: 71, scope: !27, inlinedAt: !29)
!68 = !DILocation(line: 11, column: 18, scope: !25, inlinedAt: !69)
!69 = distinct !DILocation(line: 25, column: 10, scope: !27, inlinedAt: !29)
!70 = !DILocation(line: 12, column: 43, scope: !25, inlinedAt: !69)
!71 = !DILocation(line: 12, column: 68, scope: !25, inlinedAt: !69)
!72 = !DILocation(line: 12, column: 58, scope: !25, inlinedAt: !69)
!73 = !DILocation(line: 12, column: 35, scope: !25, inlinedAt: !69)
!74 = !DILocation(line: 13, column: 34, scope: !25, inlinedAt: !69)
!75 = !DILocation(line: 13, column: 26, scope: !25, inlinedAt: !69)
!76 = !DILocation(line: 14, column: 13, scope: !25, inlinedAt: !69)
!77 = !DILocation(line: 15, column: 12, scope: !25, inlinedAt: !69)
!78 = !DILocation(line: 15, column: 21, scope: !25, inlinedAt: !69)
!79 = !DILocation(line: 15, column: 30, scope: !25, inlinedAt: !69)
!80 = !DILocation(line: 15, column: 40, scope: !25, inlinedAt: !69)
!81 = !DILocation(line: 15, column: 49, scope: !25, inlinedAt: !69)
!82 = !DILocation(line: 16, column: 3, scope: !25, inlinedAt: !69)
!83 = !DILocation(line: 17, column: 3, scope: !25, inlinedAt: !69)
!84 = !DILocation(line: 18, column: 10, scope: !25, inlinedAt: !69)
!85 = !DILocation(line: 18, column: 59, scope: !25, inlinedAt: !69)
!86 = !DILocation(line: 18, column: 3, scope: !25, inlinedAt: !69)
!87 = !DILocation(line: 18, column: 64, scope: !25, inlinedAt: !69)
!88 = distinct !{!88, !86, !89}
!89 = !DILocation(line: 18, column: 90, scope: !25, inlinedAt: !69)
!90 = !DILocation(line: 19, column: 10, scope: !25, inlinedAt: !69)
!91 = !DILocation(line: 33, column: 20, scope: !21, inlinedAt: !22)
!92 = !DILocation(line: 33, column: 3, scope: !21, inlinedAt: !22)
!93 = !DILocation(line: 33, column: 18, scope: !21, inlinedAt: !22)
!94 = !DILocation(line: 34, column: 1, scope: !13)
!95 = !DILocation(line: 33, column: 33, scope: !21)
!96 = !DILocation(line: 33, column: 31, scope: !21)
!97 = !DILocation(line: 10, column: 37, scope: !25, inlinedAt: !98)
!98 = distinct !DILocation(line: 24, column: 22, scope: !27, inlinedAt: !99)
!99 = distinct !DILocation(line: 33, column: 20, scope: !21)
!100 = !DILocation(line: 11, column: 32, scope: !25, inlinedAt: !98)
!101 = !DILocation(line: 11, column: 18, scope: !25, inlinedAt: !98)
!102 = !DILocation(line: 12, column: 43, scope: !25, inlinedAt: !98)
!103 = !DILocation(line: 12, column: 68, scope: !25, inlinedAt: !98)
!104 = !DILocation(line: 12, column: 58, scope: !25, inlinedAt: !98)
!105 = !DILocation(line: 12, column: 35, scope: !25, inlinedAt: !98)
!106 = !DILocation(line: 13, column: 34, scope: !25, inlinedAt: !98)
!107 = !DILocation(line: 13, column: 26, scope: !25, inlinedAt: !98)
!108 = !DILocation(line: 14, column: 13, scope: !25, inlinedAt: !98)
!109 = !DILocation(line: 15, column: 12, scope: !25, inlinedAt: !98)
!110 = !DILocation(line: 15, column: 21, scope: !25, inlinedAt: !98)
!111 = !DILocation(line: 15, column: 30, scope: !25, inlinedAt: !98)
!112 = !DILocation(line: 15, column: 40, scope: !25, inlinedAt: !98)
!113 = !DILocation(line: 15, column: 49, scope: !25, inlinedAt: !98)
!114 = !DILocation(line: 16, column: 18, scope: !25, inlinedAt: !98)
!115 = !DILocation(line: 16, column: 3, scope: !25, inlinedAt: !98)
!116 = !DILocation(line: 17, column: 3, scope: !25, inlinedAt: !98)
!117 = !DILocation(line: 18, column: 10, scope: !25, inlinedAt: !98)
!118 = !DILocation(line: 18, column: 59, scope: !25, inlinedAt: !98)
!119 = !DILocation(line: 18, column: 3, scope: !25, inlinedAt: !98)
!120 = !DILocation(line: 18, column: 64, scope: !25, inlinedAt: !98)
!121 = distinct !{!121, !119, !122}
!122 = !DILocation(line: 18, column: 90, scope: !25, inlinedAt: !98)
!123 = !DILocation(line: 19, column: 10, scope: !25, inlinedAt: !98)
!124 = !DILocation(line: 25, column: 33, scope: !27, inlinedAt: !99)
!125 = !DILocation(line: 25, column: 45, scope: !27, inlinedAt: !99)
!126 = !DILocation(line: 25, column: 71, scope: !27, inlinedAt: !99)
!127 = !DILocation(line: 11, column: 18, scope: !25, inlinedAt: !128)
!128 = distinct !DILocation(line: 25, column: 10, scope: !27, inlinedAt: !99)
!129 = !DILocation(line: 12, column: 43, scope: !25, inlinedAt: !128)
!130 = !DILocation(line: 12, column: 68, scope: !25, inlinedAt: !128)
!131 = !DILocation(line: 12, column: 58, scope: !25, inlinedAt: !128)
!132 = !DILocation(line: 12, column: 35, scope: !25, inlinedAt: !128)
!133 = !DILocation(line: 13, column: 34, scope: !25, inlinedAt: !128)
!134 = !DILocation(line: 13, column: 26, scope: !25, inlinedAt: !128)
!135 = !DILocation(line: 14, column: 13, scope: !25, inlinedAt: !128)
!136 = !DILocation(line: 15, column: 12, scope: !25, inlinedAt: !128)
!137 = !DILocation(line: 15, column: 21, scope: !25, inlinedAt: !128)
!138 = !DILocation(line: 15, column: 30, scope: !25, inlinedAt: !128)
!139 = !DILocation(line: 15, column: 40, scope: !25, inlinedAt: !128)
!140 = !DILocation(line: 15, column: 49, scope: !25, inlinedAt: !128)
!141 = !DILocation(line: 16, column: 3, scope: !25, inlinedAt: !128)
!142 = !DILocation(line: 17, column: 3, scope: !25, inlinedAt: !128)
!143 = !DILocation(line: 18, column: 10, scope: !25, inlinedAt: !128)
!144 = !DILocation(line: 18, column: 59, scope: !25, inlinedAt: !128)
!145 = !DILocation(line: 18, column: 3, scope: !25, inlinedAt: !128)
!146 = !DILocation(line: 18, column: 64, scope: !25, inlinedAt: !128)
!147 = distinct !{!147, !145, !148}
!148 = !DILocation(line: 18, column: 90, scope: !25, inlinedAt: !128)
!149 = !DILocation(line: 19, column: 10, scope: !25, inlinedAt: !128)
!150 = !DILocation(line: 33, column: 20, scope: !21)
!151 = !DILocation(line: 33, column: 3, scope: !21)
!152 = !DILocation(line: 33, column: 18, scope: !21)
!153 = !DILocation(line: 34, column: 1, scope: !21)
!154 = distinct !DISubprogram(name: "hip_assert", scope: !1, file: !1, line: 40, type: !14, scopeLine: 40, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!155 = !{i32 0}
!156 = !{!"int"}
!157 = !DILocation(line: 41, column: 7, scope: !158, inlinedAt: !159)
!158 = distinct !DISubprogram(name: "hip_assert", scope: !1, file: !1, line: 40, type: !14, scopeLine: 40, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!159 = distinct !DILocation(line: 40, column: 35, scope: !154)
!160 = !DILocation(line: 42, column: 3, scope: !158, inlinedAt: !159)
!161 = !DILocation(line: 43, column: 3, scope: !158, inlinedAt: !159)
!162 = !DILocation(line: 44, column: 1, scope: !158, inlinedAt: !159)
!163 = !DILocation(line: 44, column: 1, scope: !154)
!164 = !DILocation(line: 41, column: 7, scope: !158)
!165 = !DILocation(line: 42, column: 3, scope: !158)
!166 = !DILocation(line: 43, column: 3, scope: !158)
!167 = !DILocation(line: 44, column: 1, scope: !158)
!168 = distinct !DISubprogram(name: "heap", scope: !1, file: !1, line: 52, type: !14, scopeLine: 52, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!169 = !{i32 1, i32 0, i32 0}
!170 = !{!"none", !"none", !"none"}
!171 = !{!"int*", !"int", !"int"}
!172 = !{!"", !"", !""}
!173 = !DILocation(line: 10, column: 37, scope: !25, inlinedAt: !174)
!174 = distinct !DILocation(line: 53, column: 55, scope: !175, inlinedAt: !176)
!175 = distinct !DISubprogram(name: "heap", scope: !1, file: !1, line: 52, type: !14, scopeLine: 52, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!176 = distinct !DILocation(line: 52, column: 57, scope: !168)
!177 = !DILocation(line: 11, column: 32, scope: !25, inlinedAt: !174)
!178 = !DILocation(line: 11, column: 18, scope: !25, inlinedAt: !174)
!179 = !DILocation(line: 12, column: 43, scope: !25, inlinedAt: !174)
!180 = !DILocation(line: 12, column: 68, scope: !25, inlinedAt: !174)
!181 = !DILocation(line: 12, column: 58, scope: !25, inlinedAt: !174)
!182 = !DILocation(line: 12, column: 35, scope: !25, inlinedAt: !174)
!183 = !DILocation(line: 13, column: 34, scope: !25, inlinedAt: !174)
!184 = !DILocation(line: 13, column: 26, scope: !25, inlinedAt: !174)
!185 = !DILocation(line: 14, column: 13, scope: !25, inlinedAt: !174)
!186 = !DILocation(line: 15, column: 12, scope: !25, inlinedAt: !174)
!187 = !DILocation(line: 15, column: 21, scope: !25, inlinedAt: !174)
!188 = !DILocation(line: 15, column: 30, scope: !25, inlinedAt: !174)
!189 = !DILocation(line: 15, column: 40, scope: !25, inlinedAt: !174)
!190 = !DILocation(line: 15, column: 49, scope: !25, inlinedAt: !174)
!191 = !DILocation(line: 16, column: 18, scope: !25, inlinedAt: !174)
!192 = !DILocation(line: 16, column: 3, scope: !25, inlinedAt: !174)
!193 = !DILocation(line: 17, column: 3, scope: !25, inlinedAt: !174)
!194 = !DILocation(line: 18, column: 10, scope: !25, inlinedAt: !174)
!195 = !DILocation(line: 18, column: 59, scope: !25, inlinedAt: !174)
!196 = !DILocation(line: 18, column: 3, scope: !25, inlinedAt: !174)
!197 = !DILocation(line: 18, column: 64, scope: !25, inlinedAt: !174)
!198 = distinct !{!198, !196, !199}
!199 = !DILocation(line: 18, column: 90, scope: !25, inlinedAt: !174)
!200 = !DILocation(line: 19, column: 10, scope: !25, inlinedAt: !174)
!201 = !DILocation(line: 53, column: 32, scope: !175, inlinedAt: !176)
!202 = !DILocation(line: 54, column: 3, scope: !175, inlinedAt: !176)
!203 = !DILocation(line: 54, column: 16, scope: !175, inlinedAt: !176)
!204 = !DILocation(line: 55, column: 12, scope: !175, inlinedAt: !176)
!205 = !DILocation(line: 55, column: 10, scope: !175, inlinedAt: !176)
!206 = !DILocation(line: 56, column: 39, scope: !175, inlinedAt: !176)
!207 = !{!208, !208, i64 0}
!208 = !{!"p1 int", !32, i64 0}
!209 = !DILocation(line: 56, column: 12, scope: !175, inlinedAt: !176)
!210 = !DILocation(line: 56, column: 3, scope: !175, inlinedAt: !176)
!211 = !DILocation(line: 56, column: 10, scope: !175, inlinedAt: !176)
!212 = !DILocation(line: 57, column: 3, scope: !175, inlinedAt: !176)
!213 = !DILocation(line: 57, column: 15, scope: !175, inlinedAt: !176)
!214 = !DILocation(line: 11, column: 18, scope: !25, inlinedAt: !215)
!215 = distinct !DILocation(line: 57, column: 19, scope: !175, inlinedAt: !176)
!216 = !DILocation(line: 12, column: 43, scope: !25, inlinedAt: !215)
!217 = !DILocation(line: 12, column: 68, scope: !25, inlinedAt: !215)
!218 = !DILocation(line: 12, column: 58, scope: !25, inlinedAt: !215)
!219 = !DILocation(line: 12, column: 35, scope: !25, inlinedAt: !215)
!220 = !DILocation(line: 13, column: 34, scope: !25, inlinedAt: !215)
!221 = !DILocation(line: 13, column: 26, scope: !25, inlinedAt: !215)
!222 = !DILocation(line: 14, column: 13, scope: !25, inlinedAt: !215)
!223 = !DILocation(line: 15, column: 12, scope: !25, inlinedAt: !215)
!224 = !DILocation(line: 15, column: 21, scope: !25, inlinedAt: !215)
!225 = !DILocation(line: 15, column: 30, scope: !25, inlinedAt: !215)
!226 = !DILocation(line: 15, column: 40, scope: !25, inlinedAt: !215)
!227 = !DILocation(line: 15, column: 49, scope: !25, inlinedAt: !215)
!228 = !DILocation(line: 16, column: 3, scope: !25, inlinedAt: !215)
!229 = !DILocation(line: 17, column: 3, scope: !25, inlinedAt: !215)
!230 = !DILocation(line: 18, column: 10, scope: !25, inlinedAt: !215)
!231 = !DILocation(line: 18, column: 59, scope: !25, inlinedAt: !215)
!232 = !DILocation(line: 18, column: 3, scope: !25, inlinedAt: !215)
!233 = !DILocation(line: 18, column: 64, scope: !25, inlinedAt: !215)
!234 = distinct !{!234, !232, !235}
!235 = !DILocation(line: 18, column: 90, scope: !25, inlinedAt: !215)
!236 = distinct !{!236, !212, !237}
!237 = !DILocation(line: 57, column: 49, scope: !175, inlinedAt: !176)
!238 = !DILocation(line: 58, column: 1, scope: !168)
!239 = !DILocation(line: 10, column: 37, scope: !25, inlinedAt: !240)
!240 = distinct !DILocation(line: 53, column: 55, scope: !175)
!241 = !DILocation(line: 11, column: 32, scope: !25, inlinedAt: !240)
!242 = !DILocation(line: 11, column: 18, scope: !25, inlinedAt: !240)
!243 = !DILocation(line: 12, column: 43, scope: !25, inlinedAt: !240)
!244 = !DILocation(line: 12, column: 68, scope: !25, inlinedAt: !240)
!245 = !DILocation(line: 12, column: 58, scope: !25, inlinedAt: !240)
!246 = !DILocation(line: 12, column: 35, scope: !25, inlinedAt: !240)
!247 = !DILocation(line: 13, column: 34, scope: !25, inlinedAt: !240)
!248 = !DILocation(line: 13, column: 26, scope: !25, inlinedAt: !240)
!249 = !DILocation(line: 14, column: 13, scope: !25, inlinedAt: !240)
!250 = !DILocation(line: 15, column: 12, scope: !25, inlinedAt: !240)
!251 = !DILocation(line: 15, column: 21, scope: !25, inlinedAt: !240)
!252 = !DILocation(line: 15, column: 30, scope: !25, inlinedAt: !240)
!253 = !DILocation(line: 15, column: 40, scope: !25, inlinedAt: !240)
!254 = !DILocation(line: 15, column: 49, scope: !25, inlinedAt: !240)
!255 = !DILocation(line: 16, column: 18, scope: !25, inlinedAt: !240)
!256 = !DILocation(line: 16, column: 3, scope: !25, inlinedAt: !240)
!257 = !DILocation(line: 17, column: 3, scope: !25, inlinedAt: !240)
!258 = !DILocation(line: 18, column: 10, scope: !25, inlinedAt: !240)
!259 = !DILocation(line: 18, column: 59, scope: !25, inlinedAt: !240)
!260 = !DILocation(line: 18, column: 3, scope: !25, inlinedAt: !240)
!261 = !DILocation(line: 18, column: 64, scope: !25, inlinedAt: !240)
!262 = distinct !{!262, !260, !263}
!263 = !DILocation(line: 18, column: 90, scope: !25, inlinedAt: !240)
!264 = !DILocation(line: 19, column: 10, scope: !25, inlinedAt: !240)
!265 = !DILocation(line: 53, column: 32, scope: !175)
!266 = !DILocation(line: 54, column: 3, scope: !175)
!267 = !DILocation(line: 54, column: 16, scope: !175)
!268 = !DILocation(line: 55, column: 12, scope: !175)
!269 = !DILocation(line: 55, column: 10, scope: !175)
!270 = !DILocation(line: 56, column: 39, scope: !175)
!271 = !DILocation(line: 56, column: 12, scope: !175)
!272 = !DILocation(line: 56, column: 3, scope: !175)
!273 = !DILocation(line: 56, column: 10, scope: !175)
!274 = !DILocation(line: 57, column: 3, scope: !175)
!275 = !DILocation(line: 57, column: 15, scope: !175)
!276 = !DILocation(line: 11, column: 18, scope: !25, inlinedAt: !277)
!277 = distinct !DILocation(line: 57, column: 19, scope: !175)
!278 = !DILocation(line: 12, column: 43, scope: !25, inlinedAt: !277)
!279 = !DILocation(line: 12, column: 68, scope: !25, inlinedAt: !277)
!280 = !DILocation(line: 12, column: 58, scope: !25, inlinedAt: !277)
!281 = !DILocation(line: 12, column: 35, scope: !25, inlinedAt: !277)
!282 = !DILocation(line: 13, column: 34, scope: !25, inlinedAt: !277)
!283 = !DILocation(line: 13, column: 26, scope: !25, inlinedAt: !277)
!284 = !DILocation(line: 14, column: 13, scope: !25, inlinedAt: !277)
!285 = !DILocation(line: 15, column: 12, scope: !25, inlinedAt: !277)
!286 = !DILocation(line: 15, column: 21, scope: !25, inlinedAt: !277)
!287 = !DILocation(line: 15, column: 30, scope: !25, inlinedAt: !277)
!288 = !DILocation(line: 15, column: 40, scope: !25, inlinedAt: !277)
!289 = !DILocation(line: 15, column: 49, scope: !25, inlinedAt: !277)
!290 = !DILocation(line: 16, column: 3, scope: !25, inlinedAt: !277)
!291 = !DILocation(line: 17, column: 3, scope: !25, inlinedAt: !277)
!292 = !DILocation(line: 18, column: 10, scope: !25, inlinedAt: !277)
!293 = !DILocation(line: 18, column: 59, scope: !25, inlinedAt: !277)
!294 = !DILocation(line: 18, column: 3, scope: !25, inlinedAt: !277)
!295 = !DILocation(line: 18, column: 64, scope: !25, inlinedAt: !277)
!296 = distinct !{!296, !294, !297}
!297 = !DILocation(line: 18, column: 90, scope: !25, inlinedAt: !277)
!298 = distinct !{!298, !274, !299}
!299 = !DILocation(line: 57, column: 49, scope: !175)
!300 = !DILocation(line: 58, column: 1, scope: !175)
!301 = distinct !DISubprogram(name: "grid_sync", scope: !1, file: !1, line: 65, type: !14, scopeLine: 65, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!302 = !{i32 1, i32 1}
!303 = !{!"none", !"none"}
!304 = !{!"int*", !"int*"}
!305 = !{!"", !""}
!306 = !DILocation(line: 66, column: 22, scope: !307, inlinedAt: !308)
!307 = distinct !DISubprogram(name: "grid_sync", scope: !1, file: !1, line: 65, type: !14, scopeLine: 65, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!308 = distinct !DILocation(line: 65, column: 58, scope: !301)
!309 = !DILocation(line: 67, column: 7, scope: !307, inlinedAt: !308)
!310 = !DILocation(line: 67, column: 10, scope: !307, inlinedAt: !308)
!311 = !DILocation(line: 67, column: 29, scope: !307, inlinedAt: !308)
!312 = !DILocation(line: 67, column: 17, scope: !307, inlinedAt: !308)
!313 = !DILocation(line: 68, column: 9, scope: !307, inlinedAt: !308)
!314 = !DILocation(line: 69, column: 3, scope: !307, inlinedAt: !308)
!315 = !DILocation(line: 70, column: 10, scope: !307, inlinedAt: !308)
!316 = !DILocation(line: 71, column: 18, scope: !307, inlinedAt: !308)
!317 = !DILocation(line: 72, column: 10, scope: !307, inlinedAt: !308)
!318 = !DILocation(line: 72, column: 5, scope: !307, inlinedAt: !308)
!319 = !DILocation(line: 73, column: 12, scope: !307, inlinedAt: !308)
!320 = !DILocation(line: 73, column: 44, scope: !307, inlinedAt: !308)
!321 = !DILocation(line: 73, column: 5, scope: !307, inlinedAt: !308)
!322 = !DILocation(line: 73, column: 54, scope: !307, inlinedAt: !308)
!323 = distinct !{!323, !321, !324}
!324 = !DILocation(line: 73, column: 80, scope: !307, inlinedAt: !308)
!325 = !DILocation(line: 75, column: 3, scope: !307, inlinedAt: !308)
!326 = !DILocation(line: 76, column: 10, scope: !307, inlinedAt: !308)
!327 = !DILocation(line: 76, column: 30, scope: !307, inlinedAt: !308)
!328 = !DILocation(line: 76, column: 28, scope: !307, inlinedAt: !308)
!329 = !DILocation(line: 76, column: 17, scope: !307, inlinedAt: !308)
!330 = !DILocation(line: 77, column: 1, scope: !301)
!331 = !DILocation(line: 66, column: 22, scope: !307)
!332 = !DILocation(line: 67, column: 7, scope: !307)
!333 = !DILocation(line: 67, column: 10, scope: !307)
!334 = !DILocation(line: 67, column: 29, scope: !307)
!335 = !DILocation(line: 67, column: 17, scope: !307)
!336 = !DILocation(line: 68, column: 9, scope: !307)
!337 = !DILocation(line: 69, column: 3, scope: !307)
!338 = !DILocation(line: 70, column: 10, scope: !307)
!339 = !DILocation(line: 71, column: 18, scope: !307)
!340 = !DILocation(line: 72, column: 10, scope: !307)
!341 = !DILocation(line: 72, column: 5, scope: !307)
!342 = !DILocation(line: 73, column: 12, scope: !307)
!343 = !DILocation(line: 73, column: 44, scope: !307)
!344 = !DILocation(line: 73, column: 5, scope: !307)
!345 = !DILocation(line: 73, column: 54, scope: !307)
!346 = distinct !{!346, !344, !347}
!347 = !DILocation(line: 73, column: 80, scope: !307)
!348 = !DILocation(line: 75, column: 3, scope: !307)
!349 = !DILocation(line: 76, column: 10, scope: !307)
!350 = !DILocation(line: 76, column: 30, scope: !307)
!351 = !DILocation(line: 76, column: 28, scope: !307)
!352 = !DILocation(line: 76, column: 17, scope: !307)
!353 = !DILocation(line: 77, column: 1, scope: !307)
!354 = distinct !DISubprogram(name: "opencl_printf", scope: !1, file: !1, line: 82, type: !14, scopeLine: 82, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!355 = !{!"float"}
!356 = !DILocation(line: 83, column: 3, scope: !357, inlinedAt: !358)
!357 = distinct !DISubprogram(name: "opencl_printf", scope: !1, file: !1, line: 82, type: !14, scopeLine: 82, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!358 = distinct !DILocation(line: 82, column: 36, scope: !354)
!359 = !DILocation(line: 83, column: 54, scope: !357, inlinedAt: !358)
!360 = !DILocation(line: 83, column: 102, scope: !357, inlinedAt: !358)
!361 = !DILocation(line: 83, column: 97, scope: !357, inlinedAt: !358)
!362 = !DILocation(line: 83, column: 76, scope: !357, inlinedAt: !358)
!363 = !DILocation(line: 84, column: 1, scope: !354)
!364 = !DILocation(line: 83, column: 3, scope: !357)
!365 = !DILocation(line: 83, column: 54, scope: !357)
!366 = !DILocation(line: 83, column: 102, scope: !357)
!367 = !DILocation(line: 83, column: 97, scope: !357)
!368 = !DILocation(line: 83, column: 76, scope: !357)
!369 = !DILocation(line: 84, column: 1, scope: !357)
!370 = !DILocation(line: 10, column: 37, scope: !25, inlinedAt: !371)
!371 = distinct !DILocation(line: 24, column: 22, scope: !27)
!372 = !DILocation(line: 11, column: 32, scope: !25, inlinedAt: !371)
!373 = !DILocation(line: 11, column: 18, scope: !25, inlinedAt: !371)
!374 = !DILocation(line: 12, column: 43, scope: !25, inlinedAt: !371)
!375 = !DILocation(line: 12, column: 68, scope: !25, inlinedAt: !371)
!376 = !DILocation(line: 12, column: 58, scope: !25, inlinedAt: !371)
!377 = !DILocation(line: 12, column: 35, scope: !25, inlinedAt: !371)
!378 = !DILocation(line: 13, column: 34, scope: !25, inlinedAt: !371)
!379 = !DILocation(line: 13, column: 26, scope: !25, inlinedAt: !371)
!380 = !DILocation(line: 14, column: 13, scope: !25, inlinedAt: !371)
!381 = !DILocation(line: 15, column: 12, scope: !25, inlinedAt: !371)
!382 = !DILocation(line: 15, column: 21, scope: !25, inlinedAt: !371)
!383 = !DILocation(line: 15, column: 30, scope: !25, inlinedAt: !371)
!384 = !DILocation(line: 15, column: 40, scope: !25, inlinedAt: !371)
!385 = !DILocation(line: 15, column: 49, scope: !25, inlinedAt: !371)
!386 = !DILocation(line: 16, column: 18, scope: !25, inlinedAt: !371)
!387 = !DILocation(line: 16, column: 3, scope: !25, inlinedAt: !371)
!388 = !DILocation(line: 17, column: 3, scope: !25, inlinedAt: !371)
!389 = !DILocation(line: 18, column: 10, scope: !25, inlinedAt: !371)
!390 = !DILocation(line: 18, column: 59, scope: !25, inlinedAt: !371)
!391 = !DILocation(line: 18, column: 3, scope: !25, inlinedAt: !371)
!392 = !DILocation(line: 18, column: 64, scope: !25, inlinedAt: !371)
!393 = distinct !{!393, !391, !394}
!394 = !DILocation(line: 18, column: 90, scope: !25, inlinedAt: !371)
!395 = !DILocation(line: 19, column: 10, scope: !25, inlinedAt: !371)
!396 = !DILocation(line: 25, column: 33, scope: !27)
!397 = !DILocation(line: 25, column: 45, scope: !27)
!398 = !DILocation(line: 25, column: 71, scope: !27)
!399 = !DILocation(line: 11, column: 18, scope: !25, inlinedAt: !400)
!400 = distinct !DILocation(line: 25, column: 10, scope: !27)
!401 = !DILocation(line: 12, column: 43, scope: !25, inlinedAt: !400)
!402 = !DILocation(line: 12, column: 68, scope: !25, inlinedAt: !400)
!403 = !DILocation(line: 12, column: 58, scope: !25, inlinedAt: !400)
!404 = !DILocation(line: 12, column: 35, scope: !25, inlinedAt: !400)
!405 = !DILocation(line: 13, column: 34, scope: !25, inlinedAt: !400)
!406 = !DILocation(line: 13, column: 26, scope: !25, inlinedAt: !400)
!407 = !DILocation(line: 14, column: 13, scope: !25, inlinedAt: !400)
!408 = !DILocation(line: 15, column: 12, scope: !25, inlinedAt: !400)
!409 = !DILocation(line: 15, column: 21, scope: !25, inlinedAt: !400)
!410 = !DILocation(line: 15, column: 30, scope: !25, inlinedAt: !400)
!411 = !DILocation(line: 15, column: 40, scope: !25, inlinedAt: !400)
!412 = !DILocation(line: 15, column: 49, scope: !25, inlinedAt: !400)
!413 = !DILocation(line: 16, column: 3, scope: !25, inlinedAt: !400)
!414 = !DILocation(line: 17, column: 3, scope: !25, inlinedAt: !400)
!415 = !DILocation(line: 18, column: 10, scope: !25, inlinedAt: !400)
!416 = !DILocation(line: 18, column: 59, scope: !25, inlinedAt: !400)
!417 = !DILocation(line: 18, column: 3, scope: !25, inlinedAt: !400)
!418 = !DILocation(line: 18, column: 64, scope: !25, inlinedAt: !400)
!419 = distinct !{!419, !417, !420}
!420 = !DILocation(line: 18, column: 90, scope: !25, inlinedAt: !400)
!421 = !DILocation(line: 25, column: 3, scope: !27)
