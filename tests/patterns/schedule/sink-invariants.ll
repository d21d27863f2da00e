; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s
; The vector of offsets would take 64 registers all round the loop. It is one register and an addition for each.

; CHECK: .amdhsa_next_free_vgpr {{[1-4][0-9]}}{{$}}
define amdgpu_kernel void @offsets(ptr addrspace(1) %out, i32 %count) "amdgpu-flat-work-group-size"="64,64" {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %one = insertelement <64 x i32> poison, i32 %id, i32 0
  %all = shufflevector <64 x i32> %one, <64 x i32> poison, <64 x i32> zeroinitializer
  %offsets = add <64 x i32> %all, <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31, i32 32, i32 33, i32 34, i32 35, i32 36, i32 37, i32 38, i32 39, i32 40, i32 41, i32 42, i32 43, i32 44, i32 45, i32 46, i32 47, i32 48, i32 49, i32 50, i32 51, i32 52, i32 53, i32 54, i32 55, i32 56, i32 57, i32 58, i32 59, i32 60, i32 61, i32 62, i32 63, i32 64>
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %state = phi i32 [ %id, %entry ], [ %mixed, %loop ]
  %first = insertelement <64 x i32> poison, i32 %state, i32 0
  %states = shufflevector <64 x i32> %first, <64 x i32> poison, <64 x i32> zeroinitializer
  %products = mul <64 x i32> %states, %offsets
  %reversed = call <64 x i32> @llvm.bitreverse(<64 x i32> %products)
  %quotients = udiv <64 x i32> %reversed, splat (i32 7)
  %floats = uitofp <64 x i32> %quotients to <64 x float>
  %sum = call float @llvm.vector.reduce.fadd(float 0.0, <64 x float> %floats)
  %mixed = bitcast float %sum to i32
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  store i32 %mixed, ptr addrspace(1) %out
  ret void
}
