; A prefix sum passes through the lanes that are not active, and those keep their own values.
; CPUS: fiji gfx900
; LAUNCH: --check --global 20 i32[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20 i32[20] i32[1]
; EXPECT: 1=1,-2,4,8,-5,14,21,-8,30,40,-11,52,65,-14,80,96,-17,114,133,-20
; EXPECT: 2=133

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %result.out,
    ptr addrspace(1) %total.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at

  %rest = urem i32 %id, 3
  %is.active = icmp ne i32 %rest, 1
  %negated = sub i32 0, %x
  br i1 %is.active, label %scan, label %done

scan:
  %s0 = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 0)
  %t0 = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %s0, i32 273, i32 15, i32 15, i1 false)
  %s1 = add i32 %s0, %t0
  %t1 = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %s1, i32 274, i32 15, i32 15, i1 false)
  %s2 = add i32 %s1, %t1
  %t2 = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %s2, i32 276, i32 15, i32 15, i1 false)
  %s3 = add i32 %s2, %t2
  %t3 = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %s3, i32 280, i32 15, i32 15, i1 false)
  %s4 = add i32 %s3, %t3
  %t4 = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %s4, i32 322, i32 10, i32 15, i1 false)
  %s5 = add i32 %s4, %t4
  %t5 = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %s5, i32 323, i32 12, i32 15, i1 false)
  %s6 = add i32 %s5, %t5
  %own = call i32 @llvm.amdgcn.strict.wwm(i32 %s6)
  %top = call i32 @llvm.amdgcn.readlane(i32 %s6, i32 63)
  %total = call i32 @llvm.amdgcn.wwm(i32 %top)
  store i32 %total, ptr addrspace(1) %total.out
  br label %done

done:
  %result = phi i32 [%own, %scan], [%negated, %0]

  %result.at = getelementptr i32, ptr addrspace(1) %result.out, i32 %id
  store i32 %result, ptr addrspace(1) %result.at
  ret void
}
