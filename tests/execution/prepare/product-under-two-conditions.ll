; The lanes take neither side, the first, the second, and both.
; LAUNCH: --global 4 b32[4] i32:1000003
; EXPECT: 0=0x0,0x98969e,0xa7d8e1,0x16e3648

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %stride) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %row = add i32 %id, 9
  %odd = trunc i32 %id to i1
  br i1 %odd, label %one, label %between
one:
  %first = mul i32 %row, %stride
  store i32 %first, ptr addrspace(1) %own
  br label %between
between:
  %high = icmp ugt i32 %id, 1
  br i1 %high, label %two, label %done
two:
  %second = mul i32 %row, %stride
  %old = atomicrmw add ptr addrspace(1) %own, i32 %second monotonic
  br label %done
done:
  ret void
}
