; Tokens, and the operand bundles that use them, change nothing.
; LAUNCH: --check --global 2 i32[]:5,6 i32[2]
; EXPECT: 1=5,5

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %first.out) convergent {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at

  %entry.token = call token @llvm.experimental.convergence.entry()
  %anchor = call token @llvm.experimental.convergence.anchor()
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %x) ["convergencectrl"(token %anchor)]

  %first.at = getelementptr i32, ptr addrspace(1) %first.out, i32 %id
  store i32 %first, ptr addrspace(1) %first.at
  ret void
}
