; Ten waves leave 24 VGPRs for 64 values that change places round a divergent loop. The second kernel's frame puts the
; spill slots beyond an instruction's offset field, and the third keeps more uniform values than there are SGPRs.
;
; LAUNCH: --kernel near --global 4 --check i32[256]:0..
; EXPECT: 0=94,92,90,88
; LAUNCH: --kernel far --global 4 --check i32[256]:0..
; EXPECT: 0=94,92,90,88
; LAUNCH: --kernel uniform --global 1 --check i32[128] i32[128]:0.. i32:3
; EXPECT: 0=0,8,16,24

define internal void @shuffle(ptr addrspace(1) %memory) alwaysinline {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr [2 x <32 x i32>], ptr addrspace(1) %memory, i32 %id
  %second = getelementptr <32 x i32>, ptr addrspace(1) %own, i32 1
  %a0 = load <32 x i32>, ptr addrspace(1) %own
  %b0 = load <32 x i32>, ptr addrspace(1) %second
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = phi <32 x i32> [ %a0, %entry ], [ %mixed, %loop ]
  %b = phi <32 x i32> [ %b0, %entry ], [ %a, %loop ]
  %sum = add <32 x i32> %a, %b
  %mixed = shufflevector <32 x i32> %sum, <32 x i32> poison, <32 x i32> <
    i32 31, i32 30, i32 29, i32 28, i32 27, i32 26, i32 25, i32 24,
    i32 23, i32 22, i32 21, i32 20, i32 19, i32 18, i32 17, i32 16,
    i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8,
    i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %next = add i32 %turn, 1
  %again = icmp ult i32 %turn, %id
  br i1 %again, label %loop, label %exit
exit:
  store <32 x i32> %mixed, ptr addrspace(1) %own
  store <32 x i32> %a, ptr addrspace(1) %second
  ret void
}

define amdgpu_kernel void @near(ptr addrspace(1) %memory) "amdgpu-waves-per-eu"="10" {
  call void @shuffle(ptr addrspace(1) %memory)
  ret void
}

define amdgpu_kernel void @far(ptr addrspace(1) %memory) "amdgpu-waves-per-eu"="10" {
  %frame = alloca [1000 x i32], addrspace(5)
  %last = getelementptr i32, ptr addrspace(5) %frame, i32 999
  store volatile i32 5, ptr addrspace(5) %last
  call void @shuffle(ptr addrspace(1) %memory)
  %kept = load volatile i32, ptr addrspace(5) %last
  %tail = getelementptr i32, ptr addrspace(1) %memory, i32 255
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is_last = icmp eq i32 %id, 3
  br i1 %is_last, label %write, label %done
write:
  store i32 %kept, ptr addrspace(1) %tail
  br label %done
done:
  ret void
}

define amdgpu_kernel void @uniform(ptr addrspace(1) %out, ptr addrspace(4) %in, i32 %turns) {
entry:
  %first = load <128 x i32>, ptr addrspace(4) %in
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %values = phi <128 x i32> [ %first, %entry ], [ %doubled, %loop ]
  %doubled = add <128 x i32> %values, %values
  %next = add i32 %turn, 1
  %again = icmp ult i32 %next, %turns
  br i1 %again, label %loop, label %exit
exit:
  store <128 x i32> %doubled, ptr addrspace(1) %out
  ret void
}
