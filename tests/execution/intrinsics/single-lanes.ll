; These read or write the value of one lane. The swizzle 0x801b reverses each four lanes, and 0x101f swaps them with the
; next four.
; LAUNCH: --check --global 8 i32[]:10,-11,12,13,-14,15,16,17 i32[8] i32[8] i32[8] i32[8] i32[8]
; EXPECT: 1=10,10,10,10,10,10,10,10
; EXPECT: 2=-14,-14,-14,-14,-14,-14,-14,-14
; EXPECT: 3=10,-11,99,13,-14,15,16,17
; EXPECT: 4=13,12,-11,10,17,16,15,-14
; EXPECT: 5=-14,15,16,17,10,-11,12,13

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %readfirstlane.out,
    ptr addrspace(1) %readlane.out,
    ptr addrspace(1) %writelane.out,
    ptr addrspace(1) %reversed.out,
    ptr addrspace(1) %swapped.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at

  %readfirstlane = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  %readfirstlane.at = getelementptr i32, ptr addrspace(1) %readfirstlane.out, i32 %id
  store i32 %readfirstlane, ptr addrspace(1) %readfirstlane.at

  %readlane = call i32 @llvm.amdgcn.readlane(i32 %x, i32 4)
  %readlane.at = getelementptr i32, ptr addrspace(1) %readlane.out, i32 %id
  store i32 %readlane, ptr addrspace(1) %readlane.at

  %writelane = call i32 @llvm.amdgcn.writelane(i32 99, i32 2, i32 %x)
  %writelane.at = getelementptr i32, ptr addrspace(1) %writelane.out, i32 %id
  store i32 %writelane, ptr addrspace(1) %writelane.at

  %reversed = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 32795)
  %reversed.at = getelementptr i32, ptr addrspace(1) %reversed.out, i32 %id
  store i32 %reversed, ptr addrspace(1) %reversed.at

  %swapped = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 4127)
  %swapped.at = getelementptr i32, ptr addrspace(1) %swapped.out, i32 %id
  store i32 %swapped, ptr addrspace(1) %swapped.at
  ret void
}
