; The lanes test -2 to 2. No value is below a negative bound and in range.
; LAUNCH: --global 5 i32[10] i32:2
; EXPECT: 0=0,1,0,1,1,0,1,0,0,1
; LAUNCH: --global 5 i32[10] i32:0
; EXPECT: 0=0,1,0,1,0,1,0,1,0,1
; LAUNCH: --global 5 i32[10] i32:-1
; EXPECT: 0=0,1,0,1,0,1,0,1,0,1
; LAUNCH: --global 5 i32[10] i32:-2147483648
; EXPECT: 0=0,1,0,1,0,1,0,1,0,1

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id
  %x = add i32 %id, -2
  %not_negative = icmp sgt i32 %x, -1
  %below = icmp slt i32 %x, %n
  %is_inside = and i1 %not_negative, %below
  %inside = zext i1 %is_inside to i32
  %negative = icmp slt i32 %x, 0
  %beyond = icmp sge i32 %x, %n
  %is_outside = or i1 %beyond, %negative
  %outside = zext i1 %is_outside to i32
  %r0 = insertelement <2 x i32> poison, i32 %inside, i32 0
  %r1 = insertelement <2 x i32> %r0, i32 %outside, i32 1
  store <2 x i32> %r1, ptr addrspace(1) %own, align 4
  ret void
}
