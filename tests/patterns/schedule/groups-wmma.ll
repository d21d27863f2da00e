; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --implicit-check-not=ds_load --implicit-check-not=v_wmma
; One loop under several hints. With `sched.group.barrier`, the orders are those of llc 22.

; CHECK-LABEL: in_turns:
; CHECK-COUNT-2: ds_load
; CHECK: v_wmma
; CHECK-COUNT-2: ds_load
; CHECK: v_wmma
; CHECK-COUNT-2: ds_load
; CHECK: v_wmma
; CHECK-COUNT-2: ds_load
; CHECK: v_wmma
define <8 x float> @in_turns(ptr addrspace(3) %tile, <16 x half> %b, i32 inreg %trips) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum0 = phi <8 x float> [zeroinitializer, %entry], [%sum4, %loop]
  %p0 = getelementptr [16384 x i8], ptr addrspace(3) %tile, i32 %i
  %a0 = load <16 x half>, ptr addrspace(3) %p0
  %p1 = getelementptr i8, ptr addrspace(3) %p0, i32 4096
  %a1 = load <16 x half>, ptr addrspace(3) %p1
  %p2 = getelementptr i8, ptr addrspace(3) %p0, i32 8192
  %a2 = load <16 x half>, ptr addrspace(3) %p2
  %p3 = getelementptr i8, ptr addrspace(3) %p0, i32 12288
  %a3 = load <16 x half>, ptr addrspace(3) %p3
  %sum1 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a0, <16 x half> %b, <8 x float> %sum0)
  %sum2 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a1, <16 x half> %b, <8 x float> %sum1)
  %sum3 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a2, <16 x half> %b, <8 x float> %sum2)
  %sum4 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a3, <16 x half> %b, <8 x float> %sum3)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 2, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 2, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 2, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 2, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %trips
  br i1 %again, label %loop, label %exit
exit:
  ret <8 x float> %sum4
}

; CHECK-LABEL: ahead:
; CHECK-COUNT-4: ds_load
; CHECK: v_wmma
; CHECK-COUNT-4: ds_load
; CHECK-COUNT-3: v_wmma
define <8 x float> @ahead(ptr addrspace(3) %tile, <16 x half> %b, i32 inreg %trips) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum0 = phi <8 x float> [zeroinitializer, %entry], [%sum4, %loop]
  %p0 = getelementptr [16384 x i8], ptr addrspace(3) %tile, i32 %i
  %a0 = load <16 x half>, ptr addrspace(3) %p0
  %p1 = getelementptr i8, ptr addrspace(3) %p0, i32 4096
  %a1 = load <16 x half>, ptr addrspace(3) %p1
  %p2 = getelementptr i8, ptr addrspace(3) %p0, i32 8192
  %a2 = load <16 x half>, ptr addrspace(3) %p2
  %p3 = getelementptr i8, ptr addrspace(3) %p0, i32 12288
  %a3 = load <16 x half>, ptr addrspace(3) %p3
  %sum1 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a0, <16 x half> %b, <8 x float> %sum0)
  %sum2 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a1, <16 x half> %b, <8 x float> %sum1)
  %sum3 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a2, <16 x half> %b, <8 x float> %sum2)
  %sum4 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a3, <16 x half> %b, <8 x float> %sum3)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 4, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 4, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 3, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %trips
  br i1 %again, label %loop, label %exit
exit:
  ret <8 x float> %sum4
}

; CHECK-LABEL: iglp:
; CHECK-COUNT-4: ds_load
; CHECK: v_wmma
; CHECK-COUNT-2: ds_load
; CHECK: v_wmma
; CHECK-COUNT-2: ds_load
; CHECK-COUNT-2: v_wmma
define <8 x float> @iglp(ptr addrspace(3) %tile, <16 x half> %b, i32 inreg %trips) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum0 = phi <8 x float> [zeroinitializer, %entry], [%sum4, %loop]
  %p0 = getelementptr [16384 x i8], ptr addrspace(3) %tile, i32 %i
  %a0 = load <16 x half>, ptr addrspace(3) %p0
  %p1 = getelementptr i8, ptr addrspace(3) %p0, i32 4096
  %a1 = load <16 x half>, ptr addrspace(3) %p1
  %p2 = getelementptr i8, ptr addrspace(3) %p0, i32 8192
  %a2 = load <16 x half>, ptr addrspace(3) %p2
  %p3 = getelementptr i8, ptr addrspace(3) %p0, i32 12288
  %a3 = load <16 x half>, ptr addrspace(3) %p3
  %sum1 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a0, <16 x half> %b, <8 x float> %sum0)
  %sum2 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a1, <16 x half> %b, <8 x float> %sum1)
  %sum3 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a2, <16 x half> %b, <8 x float> %sum2)
  %sum4 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a3, <16 x half> %b, <8 x float> %sum3)
  call void @llvm.amdgcn.iglp.opt(i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %trips
  br i1 %again, label %loop, label %exit
exit:
  ret <8 x float> %sum4
}
