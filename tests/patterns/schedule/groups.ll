; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s --implicit-check-not=ds_read --implicit-check-not=v_exp

; Each side of a barrier has its own sequence.
; CHECK-LABEL: two_stretches:
; CHECK-COUNT-2: ds_read
; CHECK-COUNT-3: v_exp
; CHECK: ds_read
; CHECK: v_exp
; CHECK: ds_read
define float @two_stretches(ptr addrspace(3) %p, float %s0) {
  %p0 = getelementptr i8, ptr addrspace(3) %p, i32 0
  %a0 = load float, ptr addrspace(3) %p0
  %x1 = call float @llvm.amdgcn.exp2.f32(float %s0)
  %s1 = fadd float %x1, %a0
  %p1 = getelementptr i8, ptr addrspace(3) %p, i32 4100
  %a1 = load float, ptr addrspace(3) %p1
  %x2 = call float @llvm.amdgcn.exp2.f32(float %s1)
  %s2 = fadd float %x2, %a1
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 2, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 1024, i32 2, i32 0)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %p2 = getelementptr i8, ptr addrspace(3) %p, i32 8200
  %a2 = load float, ptr addrspace(3) %p2
  %x3 = call float @llvm.amdgcn.exp2.f32(float %s2)
  %s3 = fadd float %x3, %a2
  %p3 = getelementptr i8, ptr addrspace(3) %p, i32 12300
  %a3 = load float, ptr addrspace(3) %p3
  %x4 = call float @llvm.amdgcn.exp2.f32(float %s3)
  %s4 = fadd float %x4, %a3
  call void @llvm.amdgcn.sched.group.barrier(i32 1024, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 1024, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  ret float %s4
}

; Empty groups count for nothing, and a huge one takes what dependences allow: here, one instruction.
; CHECK-LABEL: odd_groups:
; CHECK: v_exp
; CHECK-COUNT-2: ds_read
; CHECK: v_exp
define float @odd_groups(ptr addrspace(3) %p, float %s0) {
  %p0 = getelementptr i8, ptr addrspace(3) %p, i32 0
  %a0 = load float, ptr addrspace(3) %p0
  %x1 = call float @llvm.amdgcn.exp2.f32(float %s0)
  %s1 = fadd float %x1, %a0
  %p1 = getelementptr i8, ptr addrspace(3) %p, i32 4100
  %a1 = load float, ptr addrspace(3) %p1
  %x2 = call float @llvm.amdgcn.exp2.f32(float %s1)
  %s2 = fadd float %x2, %a1
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 0, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 0, i32 5, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 4096, i32 1, i32 0)
  call void @llvm.amdgcn.iglp.opt(i32 99)
  call void @llvm.amdgcn.sched.group.barrier(i32 1024, i32 -2147483648, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 128, i32 2147483647, i32 0)
  ret float %s2
}

; A hint does not keep a branch from becoming a select.
; CHECK-LABEL: in_an_arm:
; CHECK-NOT: exec
; CHECK: v_cndmask
define i32 @in_an_arm(i32 %x, i32 %y) {
entry:
  %is_less = icmp ult i32 %x, %y
  br i1 %is_less, label %then, label %join
then:
  %mixed = xor i32 %x, %y
  call void @llvm.amdgcn.sched.group.barrier(i32 2, i32 1, i32 0)
  br label %join
join:
  %result = phi i32 [%x, %entry], [%mixed, %then]
  ret i32 %result
}
