; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s --implicit-check-not=ds_read --implicit-check-not=v_mfma
; One loop under several hints. With `sched.group.barrier`, the orders are those of llc 22.

; CHECK-LABEL: plain:
; CHECK-COUNT-4: ds_read
; CHECK-COUNT-4: v_mfma
define <4 x float> @plain(ptr addrspace(3) %tile, <4 x half> %b, i32 inreg %trips) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum0 = phi <4 x float> [zeroinitializer, %entry], [%sum4, %loop]
  %p0 = getelementptr [16384 x i8], ptr addrspace(3) %tile, i32 %i
  %a0 = load <4 x half>, ptr addrspace(3) %p0
  %p1 = getelementptr i8, ptr addrspace(3) %p0, i32 4104
  %a1 = load <4 x half>, ptr addrspace(3) %p1
  %p2 = getelementptr i8, ptr addrspace(3) %p0, i32 8208
  %a2 = load <4 x half>, ptr addrspace(3) %p2
  %p3 = getelementptr i8, ptr addrspace(3) %p0, i32 12312
  %a3 = load <4 x half>, ptr addrspace(3) %p3
  %sum1 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a0, <4 x half> %b, <4 x float> %sum0, i32 0, i32 0, i32 0)
  %sum2 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a1, <4 x half> %b, <4 x float> %sum1, i32 0, i32 0, i32 0)
  %sum3 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a2, <4 x half> %b, <4 x float> %sum2, i32 0, i32 0, i32 0)
  %sum4 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a3, <4 x half> %b, <4 x float> %sum3, i32 0, i32 0, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %trips
  br i1 %again, label %loop, label %exit
exit:
  ret <4 x float> %sum4
}

; CHECK-LABEL: in_turns:
; CHECK: ds_read
; CHECK: v_mfma
; CHECK: ds_read
; CHECK: v_mfma
; CHECK: ds_read
; CHECK: v_mfma
; CHECK: ds_read
; CHECK: v_mfma
define <4 x float> @in_turns(ptr addrspace(3) %tile, <4 x half> %b, i32 inreg %trips) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum0 = phi <4 x float> [zeroinitializer, %entry], [%sum4, %loop]
  %p0 = getelementptr [16384 x i8], ptr addrspace(3) %tile, i32 %i
  %a0 = load <4 x half>, ptr addrspace(3) %p0
  %p1 = getelementptr i8, ptr addrspace(3) %p0, i32 4104
  %a1 = load <4 x half>, ptr addrspace(3) %p1
  %p2 = getelementptr i8, ptr addrspace(3) %p0, i32 8208
  %a2 = load <4 x half>, ptr addrspace(3) %p2
  %p3 = getelementptr i8, ptr addrspace(3) %p0, i32 12312
  %a3 = load <4 x half>, ptr addrspace(3) %p3
  %sum1 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a0, <4 x half> %b, <4 x float> %sum0, i32 0, i32 0, i32 0)
  %sum2 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a1, <4 x half> %b, <4 x float> %sum1, i32 0, i32 0, i32 0)
  %sum3 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a2, <4 x half> %b, <4 x float> %sum2, i32 0, i32 0, i32 0)
  %sum4 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a3, <4 x half> %b, <4 x float> %sum3, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %trips
  br i1 %again, label %loop, label %exit
exit:
  ret <4 x float> %sum4
}

; CHECK-LABEL: ahead:
; CHECK-COUNT-2: ds_read
; CHECK: v_mfma
; CHECK-COUNT-2: ds_read
; CHECK-COUNT-3: v_mfma
define <4 x float> @ahead(ptr addrspace(3) %tile, <4 x half> %b, i32 inreg %trips) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum0 = phi <4 x float> [zeroinitializer, %entry], [%sum4, %loop]
  %p0 = getelementptr [16384 x i8], ptr addrspace(3) %tile, i32 %i
  %a0 = load <4 x half>, ptr addrspace(3) %p0
  %p1 = getelementptr i8, ptr addrspace(3) %p0, i32 4104
  %a1 = load <4 x half>, ptr addrspace(3) %p1
  %p2 = getelementptr i8, ptr addrspace(3) %p0, i32 8208
  %a2 = load <4 x half>, ptr addrspace(3) %p2
  %p3 = getelementptr i8, ptr addrspace(3) %p0, i32 12312
  %a3 = load <4 x half>, ptr addrspace(3) %p3
  %sum1 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a0, <4 x half> %b, <4 x float> %sum0, i32 0, i32 0, i32 0)
  %sum2 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a1, <4 x half> %b, <4 x float> %sum1, i32 0, i32 0, i32 0)
  %sum3 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a2, <4 x half> %b, <4 x float> %sum2, i32 0, i32 0, i32 0)
  %sum4 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a3, <4 x half> %b, <4 x float> %sum3, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 2, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 2, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 3, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %trips
  br i1 %again, label %loop, label %exit
exit:
  ret <4 x float> %sum4
}

; CHECK-LABEL: iglp:
; CHECK-COUNT-2: ds_read
; CHECK: v_mfma
; CHECK: ds_read
; CHECK: v_mfma
; CHECK: ds_read
; CHECK-COUNT-2: v_mfma
define <4 x float> @iglp(ptr addrspace(3) %tile, <4 x half> %b, i32 inreg %trips) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum0 = phi <4 x float> [zeroinitializer, %entry], [%sum4, %loop]
  %p0 = getelementptr [16384 x i8], ptr addrspace(3) %tile, i32 %i
  %a0 = load <4 x half>, ptr addrspace(3) %p0
  %p1 = getelementptr i8, ptr addrspace(3) %p0, i32 4104
  %a1 = load <4 x half>, ptr addrspace(3) %p1
  %p2 = getelementptr i8, ptr addrspace(3) %p0, i32 8208
  %a2 = load <4 x half>, ptr addrspace(3) %p2
  %p3 = getelementptr i8, ptr addrspace(3) %p0, i32 12312
  %a3 = load <4 x half>, ptr addrspace(3) %p3
  %sum1 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a0, <4 x half> %b, <4 x float> %sum0, i32 0, i32 0, i32 0)
  %sum2 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a1, <4 x half> %b, <4 x float> %sum1, i32 0, i32 0, i32 0)
  %sum3 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a2, <4 x half> %b, <4 x float> %sum2, i32 0, i32 0, i32 0)
  %sum4 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a3, <4 x half> %b, <4 x float> %sum3, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.iglp.opt(i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %trips
  br i1 %again, label %loop, label %exit
exit:
  ret <4 x float> %sum4
}
