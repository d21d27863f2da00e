; Euclid's algorithm: a loop that each lane leaves in its own time, round a division that the hardware lacks.
;
; LAUNCH: --global 4 u32[]:48,17,1071,4294967295 u32[]:36,5,462,65535
; EXPECT: 0=12,1,21,65535

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @gcd(ptr addrspace(1) %a, ptr addrspace(1) %b) {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %item
  %b.at = getelementptr i32, ptr addrspace(1) %b, i32 %item
  %a.value = load i32, ptr addrspace(1) %a.at
  %b.value = load i32, ptr addrspace(1) %b.at
  br label %test

test:
  %larger = phi i32 [ %a.value, %entry ], [ %smaller, %step ]
  %smaller = phi i32 [ %b.value, %entry ], [ %remainder, %step ]
  %found = icmp eq i32 %smaller, 0
  br i1 %found, label %done, label %step

step:
  %remainder = urem i32 %larger, %smaller
  br label %test

done:
  store i32 %larger, ptr addrspace(1) %a.at
  ret void
}
