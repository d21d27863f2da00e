; Each result is the wrapped value, and then whether it overflowed.
; LAUNCH: --check --global 5 i32[]:5,2147483647,-1,-2147483648,65536 i32[]:7,1,1,1,32768 i32[10] i32[10] i32[10] i32[10] i32[10] i32[10]
; EXPECT: 2=12,0,-2147483648,1,0,0,-2147483647,0,98304,0
; EXPECT: 3=12,0,-2147483648,0,0,1,-2147483647,0,98304,0
; EXPECT: 4=-2,0,2147483646,0,-2,0,2147483647,1,32768,0
; EXPECT: 5=-2,1,2147483646,0,-2,0,2147483647,0,32768,0
; EXPECT: 6=35,0,2147483647,0,-1,0,-2147483648,0,-2147483648,1
; EXPECT: 7=35,0,2147483647,0,-1,0,-2147483648,0,-2147483648,0

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %sadd.out,
    ptr addrspace(1) %uadd.out,
    ptr addrspace(1) %ssub.out,
    ptr addrspace(1) %usub.out,
    ptr addrspace(1) %smul.out,
    ptr addrspace(1) %umul.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %y.in, i32 %id
  %y = load i32, ptr addrspace(1) %y.at

  %sadd.pair = call {i32, i1} @llvm.sadd.with.overflow(i32 %x, i32 %y)
  %sadd.value = extractvalue {i32, i1} %sadd.pair, 0
  %sadd.bit = extractvalue {i32, i1} %sadd.pair, 1
  %sadd.flag = zext i1 %sadd.bit to i32
  %sadd.first = insertelement <2 x i32> poison, i32 %sadd.value, i32 0
  %sadd = insertelement <2 x i32> %sadd.first, i32 %sadd.flag, i32 1
  %sadd.at = getelementptr <2 x i32>, ptr addrspace(1) %sadd.out, i32 %id
  store <2 x i32> %sadd, ptr addrspace(1) %sadd.at

  %uadd.pair = call {i32, i1} @llvm.uadd.with.overflow(i32 %x, i32 %y)
  %uadd.value = extractvalue {i32, i1} %uadd.pair, 0
  %uadd.bit = extractvalue {i32, i1} %uadd.pair, 1
  %uadd.flag = zext i1 %uadd.bit to i32
  %uadd.first = insertelement <2 x i32> poison, i32 %uadd.value, i32 0
  %uadd = insertelement <2 x i32> %uadd.first, i32 %uadd.flag, i32 1
  %uadd.at = getelementptr <2 x i32>, ptr addrspace(1) %uadd.out, i32 %id
  store <2 x i32> %uadd, ptr addrspace(1) %uadd.at

  %ssub.pair = call {i32, i1} @llvm.ssub.with.overflow(i32 %x, i32 %y)
  %ssub.value = extractvalue {i32, i1} %ssub.pair, 0
  %ssub.bit = extractvalue {i32, i1} %ssub.pair, 1
  %ssub.flag = zext i1 %ssub.bit to i32
  %ssub.first = insertelement <2 x i32> poison, i32 %ssub.value, i32 0
  %ssub = insertelement <2 x i32> %ssub.first, i32 %ssub.flag, i32 1
  %ssub.at = getelementptr <2 x i32>, ptr addrspace(1) %ssub.out, i32 %id
  store <2 x i32> %ssub, ptr addrspace(1) %ssub.at

  %usub.pair = call {i32, i1} @llvm.usub.with.overflow(i32 %x, i32 %y)
  %usub.value = extractvalue {i32, i1} %usub.pair, 0
  %usub.bit = extractvalue {i32, i1} %usub.pair, 1
  %usub.flag = zext i1 %usub.bit to i32
  %usub.first = insertelement <2 x i32> poison, i32 %usub.value, i32 0
  %usub = insertelement <2 x i32> %usub.first, i32 %usub.flag, i32 1
  %usub.at = getelementptr <2 x i32>, ptr addrspace(1) %usub.out, i32 %id
  store <2 x i32> %usub, ptr addrspace(1) %usub.at

  %smul.pair = call {i32, i1} @llvm.smul.with.overflow(i32 %x, i32 %y)
  %smul.value = extractvalue {i32, i1} %smul.pair, 0
  %smul.bit = extractvalue {i32, i1} %smul.pair, 1
  %smul.flag = zext i1 %smul.bit to i32
  %smul.first = insertelement <2 x i32> poison, i32 %smul.value, i32 0
  %smul = insertelement <2 x i32> %smul.first, i32 %smul.flag, i32 1
  %smul.at = getelementptr <2 x i32>, ptr addrspace(1) %smul.out, i32 %id
  store <2 x i32> %smul, ptr addrspace(1) %smul.at

  %umul.pair = call {i32, i1} @llvm.umul.with.overflow(i32 %x, i32 %y)
  %umul.value = extractvalue {i32, i1} %umul.pair, 0
  %umul.bit = extractvalue {i32, i1} %umul.pair, 1
  %umul.flag = zext i1 %umul.bit to i32
  %umul.first = insertelement <2 x i32> poison, i32 %umul.value, i32 0
  %umul = insertelement <2 x i32> %umul.first, i32 %umul.flag, i32 1
  %umul.at = getelementptr <2 x i32>, ptr addrspace(1) %umul.out, i32 %id
  store <2 x i32> %umul, ptr addrspace(1) %umul.at
  ret void
}
