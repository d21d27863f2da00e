; Lane 2 is not active, and takes no part.
; LAUNCH: --check --global 5 i32[]:9,-4,77,6,-30 i32[9] f32[4] i64[1]
; EXPECT: 1=-19,19,0,-1,17,-30,9,6,-4
; EXPECT: 2=-19,19,-30,9
; EXPECT: 3=8589934573

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %integers.out,
    ptr addrspace(1) %floats.out,
    ptr addrspace(1) %wide.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at

  %is.active = icmp ne i32 %id, 2
  br i1 %is.active, label %reduce, label %done

reduce:
  %add = call i32 @llvm.amdgcn.wave.reduce.add(i32 %x, i32 0)
  %add.at = getelementptr i32, ptr addrspace(1) %integers.out, i32 0
  store i32 %add, ptr addrspace(1) %add.at
  %sub = call i32 @llvm.amdgcn.wave.reduce.sub(i32 %x, i32 0)
  %sub.at = getelementptr i32, ptr addrspace(1) %integers.out, i32 1
  store i32 %sub, ptr addrspace(1) %sub.at
  %and = call i32 @llvm.amdgcn.wave.reduce.and(i32 %x, i32 0)
  %and.at = getelementptr i32, ptr addrspace(1) %integers.out, i32 2
  store i32 %and, ptr addrspace(1) %and.at
  %or = call i32 @llvm.amdgcn.wave.reduce.or(i32 %x, i32 0)
  %or.at = getelementptr i32, ptr addrspace(1) %integers.out, i32 3
  store i32 %or, ptr addrspace(1) %or.at
  %xor = call i32 @llvm.amdgcn.wave.reduce.xor(i32 %x, i32 0)
  %xor.at = getelementptr i32, ptr addrspace(1) %integers.out, i32 4
  store i32 %xor, ptr addrspace(1) %xor.at
  %min = call i32 @llvm.amdgcn.wave.reduce.min(i32 %x, i32 0)
  %min.at = getelementptr i32, ptr addrspace(1) %integers.out, i32 5
  store i32 %min, ptr addrspace(1) %min.at
  %max = call i32 @llvm.amdgcn.wave.reduce.max(i32 %x, i32 0)
  %max.at = getelementptr i32, ptr addrspace(1) %integers.out, i32 6
  store i32 %max, ptr addrspace(1) %max.at
  %umin = call i32 @llvm.amdgcn.wave.reduce.umin(i32 %x, i32 0)
  %umin.at = getelementptr i32, ptr addrspace(1) %integers.out, i32 7
  store i32 %umin, ptr addrspace(1) %umin.at
  %umax = call i32 @llvm.amdgcn.wave.reduce.umax(i32 %x, i32 0)
  %umax.at = getelementptr i32, ptr addrspace(1) %integers.out, i32 8
  store i32 %umax, ptr addrspace(1) %umax.at

  %float = sitofp i32 %x to float
  %fadd = call float @llvm.amdgcn.wave.reduce.fadd(float %float, i32 1)
  %fadd.at = getelementptr float, ptr addrspace(1) %floats.out, i32 0
  store float %fadd, ptr addrspace(1) %fadd.at
  %fsub = call float @llvm.amdgcn.wave.reduce.fsub(float %float, i32 1)
  %fsub.at = getelementptr float, ptr addrspace(1) %floats.out, i32 1
  store float %fsub, ptr addrspace(1) %fsub.at
  %fmin = call float @llvm.amdgcn.wave.reduce.fmin(float %float, i32 1)
  %fmin.at = getelementptr float, ptr addrspace(1) %floats.out, i32 2
  store float %fmin, ptr addrspace(1) %fmin.at
  %fmax = call float @llvm.amdgcn.wave.reduce.fmax(float %float, i32 1)
  %fmax.at = getelementptr float, ptr addrspace(1) %floats.out, i32 3
  store float %fmax, ptr addrspace(1) %fmax.at

  %long = zext i32 %x to i64
  %wide = call i64 @llvm.amdgcn.wave.reduce.add(i64 %long, i32 2)
  store i64 %wide, ptr addrspace(1) %wide.out
  br label %done

done:

  ret void
}
