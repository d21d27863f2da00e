; `../update.py` makes this file from barriers.cl.
; CPUS: tahiti gfx900 gfx942 gfx1030 gfx1100 gfx1201
; LAUNCH: --sanitize --kernel early_return --global 128 --local 128 i32[128] i32:64
; FAILS: waves reach a barrier
; FAILS: has gone past it, or has ended before it
; FAILS: barriers.cl:14
; LAUNCH: --sanitize --kernel early_return --global 128 --local 128 i32[128] i32:100
; EXPECT: 0=0,1
; LAUNCH: --sanitize --kernel early_return --global 128 --local 128 i32[128]:7 i32:0
; EXPECT: 0=7,7
; LAUNCH: --sanitize --kernel two_ways --global 128 --local 128 i32[128] i32:64
; FAILS: waits at another barrier
; FAILS: barriers.cl:26
; FAILS: barriers.cl:30
; LAUNCH: --sanitize --kernel two_ways --global 128 --local 128 i32[128] i32:128
; EXPECT: 0=1,1
; LAUNCH: --sanitize --kernel trips --global 128 --local 128 i32[128] i32:1
; FAILS: waves reach a barrier
; FAILS: barriers.cl:42
; LAUNCH: --sanitize --kernel trips --global 128 --local 128 i32[128] i32:0
; EXPECT: 0=2,2
; LAUNCH: --sanitize --kernel two_calls --global 128 --local 128 i32[128] i32:64
; FAILS: comes to it by another call
; FAILS: barriers.cl:57
; FAILS: barriers.cl:61
; LAUNCH: --sanitize --kernel two_calls --global 128 --local 128 i32[128] i32:128
; EXPECT: 0=1,1
; LAUNCH: --sanitize --kernel earlier_call --global 128 --local 128 i32[128]
; EXPECT: 0=0,3

source_filename = "barriers.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define protected amdgpu_kernel void @early_return(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !12 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !19
  %4 = icmp ult i32 %3, %1, !dbg !22
  br i1 %4, label %5, label %8, !dbg !22

5:                                                ; preds = %2
  %6 = zext nneg i32 %3 to i64
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6
  fence syncscope("workgroup") release, !dbg !23
  tail call void @llvm.amdgcn.s.barrier(), !dbg !23
  fence syncscope("workgroup") acquire, !dbg !23
  store i32 %3, ptr addrspace(1) %7, align 4, !dbg !24, !tbaa !8
  br label %8, !dbg !25

8:                                                ; preds = %2, %5
  ret void, !dbg !26
}

define protected void @__clang_ocl_kern_imp_early_return(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !20 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !27
  %4 = icmp ult i32 %3, %1, !dbg !28
  br i1 %4, label %5, label %8, !dbg !28

5:                                                ; preds = %2
  %6 = zext nneg i32 %3 to i64
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6
  fence syncscope("workgroup") release, !dbg !29
  tail call void @llvm.amdgcn.s.barrier(), !dbg !29
  fence syncscope("workgroup") acquire, !dbg !29
  store i32 %3, ptr addrspace(1) %7, align 4, !dbg !30, !tbaa !8
  br label %8, !dbg !31

8:                                                ; preds = %2, %5
  ret void, !dbg !31
}

define protected amdgpu_kernel void @two_ways(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !32 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !33
  %4 = icmp ult i32 %3, %1, !dbg !36
  br i1 %4, label %5, label %8, !dbg !36

5:                                                ; preds = %2
  fence syncscope("workgroup") release, !dbg !37
  tail call void @llvm.amdgcn.s.barrier(), !dbg !37
  fence syncscope("workgroup") acquire, !dbg !37
  %6 = zext nneg i32 %3 to i64, !dbg !38
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6, !dbg !38
  store i32 1, ptr addrspace(1) %7, align 4, !dbg !39, !tbaa !8
  br label %9, !dbg !40

8:                                                ; preds = %2
  store i32 2, ptr addrspace(1) %0, align 4, !dbg !41, !tbaa !8
  fence syncscope("workgroup") release, !dbg !42
  tail call void @llvm.amdgcn.s.barrier(), !dbg !42
  fence syncscope("workgroup") acquire, !dbg !42
  br label %9

9:                                                ; preds = %5, %8
  ret void, !dbg !43
}

define protected void @__clang_ocl_kern_imp_two_ways(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !34 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !44
  %4 = icmp ult i32 %3, %1, !dbg !45
  br i1 %4, label %5, label %8, !dbg !45

5:                                                ; preds = %2
  fence syncscope("workgroup") release, !dbg !46
  tail call void @llvm.amdgcn.s.barrier(), !dbg !46
  fence syncscope("workgroup") acquire, !dbg !46
  %6 = zext nneg i32 %3 to i64, !dbg !47
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6, !dbg !47
  store i32 1, ptr addrspace(1) %7, align 4, !dbg !48, !tbaa !8
  br label %9, !dbg !49

8:                                                ; preds = %2
  store i32 2, ptr addrspace(1) %0, align 4, !dbg !50, !tbaa !8
  fence syncscope("workgroup") release, !dbg !51
  tail call void @llvm.amdgcn.s.barrier(), !dbg !51
  fence syncscope("workgroup") acquire, !dbg !51
  br label %9

9:                                                ; preds = %8, %5
  ret void, !dbg !52
}

define protected amdgpu_kernel void @trips(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #2 !dbg !53 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %4 = lshr i32 %3, 6
  %5 = mul i32 %1, %4
  %6 = add i32 %5, 2
  %7 = icmp eq i32 %6, 0, !dbg !54
  br i1 %7, label %17, label %8, !dbg !57

8:                                                ; preds = %2
  %9 = zext nneg i32 %3 to i64
  %10 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %9
  br label %11, !dbg !57

11:                                               ; preds = %8, %11
  %12 = phi i32 [ 0, %8 ], [ %15, %11 ]
  %13 = load i32, ptr addrspace(1) %10, align 4, !dbg !58, !tbaa !8
  %14 = add nsw i32 %13, 1, !dbg !58
  store i32 %14, ptr addrspace(1) %10, align 4, !dbg !58, !tbaa !8
  fence syncscope("workgroup") release, !dbg !59
  tail call void @llvm.amdgcn.s.barrier(), !dbg !59
  fence syncscope("workgroup") acquire, !dbg !59
  %15 = add nuw nsw i32 %12, 1, !dbg !60
  %16 = icmp eq i32 %15, %6, !dbg !54
  br i1 %16, label %17, label %11, !dbg !57, !llvm.loop !61

17:                                               ; preds = %11, %2
  ret void, !dbg !63
}

define protected void @__clang_ocl_kern_imp_trips(ptr addrspace(1) noundef align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #3 !dbg !55 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %4 = lshr i32 %3, 6
  %5 = mul i32 %1, %4
  %6 = add i32 %5, 2
  %7 = icmp eq i32 %6, 0, !dbg !64
  br i1 %7, label %11, label %8, !dbg !65

8:                                                ; preds = %2
  %9 = zext nneg i32 %3 to i64
  %10 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %9
  br label %12, !dbg !65

11:                                               ; preds = %12, %2
  ret void, !dbg !66

12:                                               ; preds = %8, %12
  %13 = phi i32 [ 0, %8 ], [ %16, %12 ]
  %14 = load i32, ptr addrspace(1) %10, align 4, !dbg !67, !tbaa !8
  %15 = add nsw i32 %14, 1, !dbg !67
  store i32 %15, ptr addrspace(1) %10, align 4, !dbg !67, !tbaa !8
  fence syncscope("workgroup") release, !dbg !68
  tail call void @llvm.amdgcn.s.barrier(), !dbg !68
  fence syncscope("workgroup") acquire, !dbg !68
  %16 = add nuw nsw i32 %13, 1, !dbg !69
  %17 = icmp eq i32 %16, %6, !dbg !64
  br i1 %17, label %11, label %12, !dbg !65, !llvm.loop !70
}

define protected amdgpu_kernel void @two_calls(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !72 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !73
  %4 = icmp ult i32 %3, %1, !dbg !76
  br i1 %4, label %5, label %8, !dbg !76

5:                                                ; preds = %2
  tail call fastcc void @meet() #8, !dbg !77
  %6 = zext nneg i32 %3 to i64, !dbg !78
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6, !dbg !78
  store i32 1, ptr addrspace(1) %7, align 4, !dbg !79, !tbaa !8
  br label %9, !dbg !80

8:                                                ; preds = %2
  store i32 2, ptr addrspace(1) %0, align 4, !dbg !81, !tbaa !8
  tail call fastcc void @meet() #8, !dbg !82
  br label %9

9:                                                ; preds = %5, %8
  ret void, !dbg !83
}

define protected void @__clang_ocl_kern_imp_two_calls(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !74 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !84
  %4 = icmp ult i32 %3, %1, !dbg !85
  br i1 %4, label %5, label %8, !dbg !85

5:                                                ; preds = %2
  tail call fastcc void @meet() #8, !dbg !86
  %6 = zext nneg i32 %3 to i64, !dbg !87
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %6, !dbg !87
  store i32 1, ptr addrspace(1) %7, align 4, !dbg !88, !tbaa !8
  br label %9, !dbg !89

8:                                                ; preds = %2
  store i32 2, ptr addrspace(1) %0, align 4, !dbg !90, !tbaa !8
  tail call fastcc void @meet() #8, !dbg !91
  br label %9

9:                                                ; preds = %8, %5
  ret void, !dbg !92
}

define protected amdgpu_kernel void @earlier_call(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #0 !dbg !93 !kernel_arg_addr_space !94 !kernel_arg_access_qual !95 !kernel_arg_type !96 !kernel_arg_base_type !96 !kernel_arg_type_qual !97 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !98
  %3 = icmp samesign ult i32 %2, 64, !dbg !101
  br i1 %3, label %4, label %8, !dbg !101

4:                                                ; preds = %1
  %5 = zext nneg i32 %2 to i64
  %6 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %5
  %7 = tail call fastcc i32 @triple(i32 noundef %2) #9, !dbg !102
  store i32 %7, ptr addrspace(1) %6, align 4, !dbg !103, !tbaa !8
  br label %8, !dbg !104

8:                                                ; preds = %1, %4
  tail call fastcc void @meet() #8, !dbg !105
  ret void, !dbg !106
}

define protected void @__clang_ocl_kern_imp_earlier_call(ptr addrspace(1) noundef writeonly align 4 captures(none) %0) local_unnamed_addr #1 !dbg !99 !kernel_arg_addr_space !94 !kernel_arg_access_qual !95 !kernel_arg_type !96 !kernel_arg_base_type !96 !kernel_arg_type_qual !97 {
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !107
  %3 = icmp samesign ult i32 %2, 64, !dbg !108
  br i1 %3, label %4, label %8, !dbg !108

4:                                                ; preds = %1
  %5 = zext nneg i32 %2 to i64
  %6 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %5
  %7 = tail call fastcc i32 @triple(i32 noundef %2) #9, !dbg !109
  store i32 %7, ptr addrspace(1) %6, align 4, !dbg !110, !tbaa !8
  br label %8, !dbg !111

8:                                                ; preds = %4, %1
  tail call fastcc void @meet() #8, !dbg !112
  ret void, !dbg !113
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #4

declare void @llvm.amdgcn.s.barrier() #5

define internal fastcc void @meet() unnamed_addr #6 !dbg !114 {
  fence syncscope("workgroup") release, !dbg !115
  tail call void @llvm.amdgcn.s.barrier(), !dbg !115
  fence syncscope("workgroup") acquire, !dbg !115
  ret void, !dbg !116
}

define internal fastcc range(i32 0, 190) i32 @triple(i32 noundef range(i32 0, 64) %0) unnamed_addr #7 !dbg !117 {
  %2 = mul nuw nsw i32 %0, 3, !dbg !118
  ret i32 %2, !dbg !119
}

attributes #0 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #3 = { alwaysinline convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #6 = { convergent mustprogress nofree noinline norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #7 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(none) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #8 = { convergent nounwind }
attributes #9 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!opencl.ocl.version = !{!7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "barriers.cl", directory: ".", checksumkind: CSK_MD5, checksum: "799599158977319f4c49e72fa9ed6965")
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
!12 = distinct !DISubprogram(name: "early_return", scope: !1, file: !1, line: 12, type: !13, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !{i32 1, i32 0}
!16 = !{!"none", !"none"}
!17 = !{!"int*", !"int"}
!18 = !{!"", !""}
!19 = !DILocation(line: 13, column: 7, scope: !20, inlinedAt: !21)
!20 = distinct !DISubprogram(name: "early_return", scope: !1, file: !1, line: 12, type: !13, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!21 = distinct !DILocation(line: 12, column: 54, scope: !12)
!22 = !DILocation(line: 13, column: 10, scope: !20, inlinedAt: !21)
!23 = !DILocation(line: 14, column: 3, scope: !20, inlinedAt: !21)
!24 = !DILocation(line: 15, column: 11, scope: !20, inlinedAt: !21)
!25 = !DILocation(line: 16, column: 1, scope: !20, inlinedAt: !21)
!26 = !DILocation(line: 16, column: 1, scope: !12)
!27 = !DILocation(line: 13, column: 7, scope: !20)
!28 = !DILocation(line: 13, column: 10, scope: !20)
!29 = !DILocation(line: 14, column: 3, scope: !20)
!30 = !DILocation(line: 15, column: 11, scope: !20)
!31 = !DILocation(line: 16, column: 1, scope: !20)
!32 = distinct !DISubprogram(name: "two_ways", scope: !1, file: !1, line: 24, type: !13, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!33 = !DILocation(line: 25, column: 7, scope: !34, inlinedAt: !35)
!34 = distinct !DISubprogram(name: "two_ways", scope: !1, file: !1, line: 24, type: !13, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!35 = distinct !DILocation(line: 24, column: 50, scope: !32)
!36 = !DILocation(line: 25, column: 10, scope: !34, inlinedAt: !35)
!37 = !DILocation(line: 26, column: 5, scope: !34, inlinedAt: !35)
!38 = !DILocation(line: 27, column: 5, scope: !34, inlinedAt: !35)
!39 = !DILocation(line: 27, column: 13, scope: !34, inlinedAt: !35)
!40 = !DILocation(line: 28, column: 3, scope: !34, inlinedAt: !35)
!41 = !DILocation(line: 29, column: 12, scope: !34, inlinedAt: !35)
!42 = !DILocation(line: 30, column: 5, scope: !34, inlinedAt: !35)
!43 = !DILocation(line: 32, column: 1, scope: !32)
!44 = !DILocation(line: 25, column: 7, scope: !34)
!45 = !DILocation(line: 25, column: 10, scope: !34)
!46 = !DILocation(line: 26, column: 5, scope: !34)
!47 = !DILocation(line: 27, column: 5, scope: !34)
!48 = !DILocation(line: 27, column: 13, scope: !34)
!49 = !DILocation(line: 28, column: 3, scope: !34)
!50 = !DILocation(line: 29, column: 12, scope: !34)
!51 = !DILocation(line: 30, column: 5, scope: !34)
!52 = !DILocation(line: 32, column: 1, scope: !34)
!53 = distinct !DISubprogram(name: "trips", scope: !1, file: !1, line: 39, type: !13, scopeLine: 39, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!54 = !DILocation(line: 40, column: 27, scope: !55, inlinedAt: !56)
!55 = distinct !DISubprogram(name: "trips", scope: !1, file: !1, line: 39, type: !13, scopeLine: 39, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!56 = distinct !DILocation(line: 39, column: 47, scope: !53)
!57 = !DILocation(line: 40, column: 3, scope: !55, inlinedAt: !56)
!58 = !DILocation(line: 41, column: 13, scope: !55, inlinedAt: !56)
!59 = !DILocation(line: 42, column: 5, scope: !55, inlinedAt: !56)
!60 = !DILocation(line: 40, column: 54, scope: !55, inlinedAt: !56)
!61 = distinct !{!61, !57, !62}
!62 = !DILocation(line: 43, column: 3, scope: !55, inlinedAt: !56)
!63 = !DILocation(line: 44, column: 1, scope: !53)
!64 = !DILocation(line: 40, column: 27, scope: !55)
!65 = !DILocation(line: 40, column: 3, scope: !55)
!66 = !DILocation(line: 44, column: 1, scope: !55)
!67 = !DILocation(line: 41, column: 13, scope: !55)
!68 = !DILocation(line: 42, column: 5, scope: !55)
!69 = !DILocation(line: 40, column: 54, scope: !55)
!70 = distinct !{!70, !65, !71}
!71 = !DILocation(line: 43, column: 3, scope: !55)
!72 = distinct !DISubprogram(name: "two_calls", scope: !1, file: !1, line: 55, type: !13, scopeLine: 55, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!73 = !DILocation(line: 56, column: 7, scope: !74, inlinedAt: !75)
!74 = distinct !DISubprogram(name: "two_calls", scope: !1, file: !1, line: 55, type: !13, scopeLine: 55, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!75 = distinct !DILocation(line: 55, column: 51, scope: !72)
!76 = !DILocation(line: 56, column: 10, scope: !74, inlinedAt: !75)
!77 = !DILocation(line: 57, column: 5, scope: !74, inlinedAt: !75)
!78 = !DILocation(line: 58, column: 5, scope: !74, inlinedAt: !75)
!79 = !DILocation(line: 58, column: 13, scope: !74, inlinedAt: !75)
!80 = !DILocation(line: 59, column: 3, scope: !74, inlinedAt: !75)
!81 = !DILocation(line: 60, column: 12, scope: !74, inlinedAt: !75)
!82 = !DILocation(line: 61, column: 5, scope: !74, inlinedAt: !75)
!83 = !DILocation(line: 63, column: 1, scope: !72)
!84 = !DILocation(line: 56, column: 7, scope: !74)
!85 = !DILocation(line: 56, column: 10, scope: !74)
!86 = !DILocation(line: 57, column: 5, scope: !74)
!87 = !DILocation(line: 58, column: 5, scope: !74)
!88 = !DILocation(line: 58, column: 13, scope: !74)
!89 = !DILocation(line: 59, column: 3, scope: !74)
!90 = !DILocation(line: 60, column: 12, scope: !74)
!91 = !DILocation(line: 61, column: 5, scope: !74)
!92 = !DILocation(line: 63, column: 1, scope: !74)
!93 = distinct !DISubprogram(name: "earlier_call", scope: !1, file: !1, line: 70, type: !13, scopeLine: 70, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!94 = !{i32 1}
!95 = !{!"none"}
!96 = !{!"int*"}
!97 = !{!""}
!98 = !DILocation(line: 71, column: 7, scope: !99, inlinedAt: !100)
!99 = distinct !DISubprogram(name: "earlier_call", scope: !1, file: !1, line: 70, type: !13, scopeLine: 70, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!100 = distinct !DILocation(line: 70, column: 43, scope: !93)
!101 = !DILocation(line: 71, column: 10, scope: !99, inlinedAt: !100)
!102 = !DILocation(line: 71, column: 26, scope: !99, inlinedAt: !100)
!103 = !DILocation(line: 71, column: 24, scope: !99, inlinedAt: !100)
!104 = !DILocation(line: 71, column: 16, scope: !99, inlinedAt: !100)
!105 = !DILocation(line: 72, column: 3, scope: !99, inlinedAt: !100)
!106 = !DILocation(line: 73, column: 1, scope: !93)
!107 = !DILocation(line: 71, column: 7, scope: !99)
!108 = !DILocation(line: 71, column: 10, scope: !99)
!109 = !DILocation(line: 71, column: 26, scope: !99)
!110 = !DILocation(line: 71, column: 24, scope: !99)
!111 = !DILocation(line: 71, column: 16, scope: !99)
!112 = !DILocation(line: 72, column: 3, scope: !99)
!113 = !DILocation(line: 73, column: 1, scope: !99)
!114 = distinct !DISubprogram(name: "meet", scope: !1, file: !1, line: 46, type: !13, scopeLine: 46, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!115 = !DILocation(line: 46, column: 52, scope: !114)
!116 = !DILocation(line: 46, column: 61, scope: !114)
!117 = distinct !DISubprogram(name: "triple", scope: !1, file: !1, line: 65, type: !13, scopeLine: 65, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!118 = !DILocation(line: 65, column: 67, scope: !117)
!119 = !DILocation(line: 65, column: 58, scope: !117)
