; A trap fires only if a lane reaches it.
; LAUNCH: --global 4 i32[1] i32:9
; EXPECT: 0=1
; LAUNCH: --global 4 i32[1] i32:2
; FAILS: the kernel trapped

define amdgpu_kernel void @check(ptr addrspace(1) %out, i32 %culprit) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %guilty = icmp eq i32 %id, %culprit
  br i1 %guilty, label %trap, label %done

trap:
  call void @llvm.trap()
  unreachable

done:
  store i32 1, ptr addrspace(1) %out
  ret void
}
