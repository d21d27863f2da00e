; Each sum wraps in some lane.
; LAUNCH: --global 3 b32[12] i32:1985229343 i32:2147483395
; EXPECT: 0=0x6ca8633c,0xbd5238d0,0xac5fa1b2,0xb17e4b2f,0xdeb77ccd,0x617cbe9,0x1e5370cd,0x5c94f185,0x408ef29a,0xb70938e1,0x12e9947,0x6f58223c

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %s, i32 %t) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id
  %spread = mul i32 %id, -1640531535
  %x = xor i32 %spread, %s
  %z = lshr i32 %x, 1

  %v = xor i32 %x, 5
  %inner = add i32 %v, %s
  %uniform = add i32 %inner, %t

  %by_s = mul i32 %x, %s
  %plus = add i32 %by_s, %z
  %by_t = mul i32 %x, %t
  %minus = sub i32 %z, %by_t

  %limit = add i32 %z, 1073741824
  %test = icmp ult i32 %x, %limit
  %carry = zext i1 %test to i32
  %raised = add i32 %x, %carry
  %carried = add i32 %raised, %z

  %r0 = insertelement <4 x i32> poison, i32 %uniform, i32 0
  %r1 = insertelement <4 x i32> %r0, i32 %plus, i32 1
  %r2 = insertelement <4 x i32> %r1, i32 %minus, i32 2
  %r3 = insertelement <4 x i32> %r2, i32 %carried, i32 3
  store <4 x i32> %r3, ptr addrspace(1) %own, align 4
  ret void
}
