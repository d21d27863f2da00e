; LAUNCH: --global 1 i32[1] i32:0
; EXPECT: 0=7
; In the old numbering an alloca is never `null`, so a kernel's first one cannot have the address 0.
target datalayout = "e-p:32:32-p1:64:64-p2:64:64-p3:32:32-p4:64:64-p5:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64"
define internal void @set(i32* %p) noinline {
  %none = icmp eq i32* %p, null
  br i1 %none, label %done, label %write
write:
  store i32 7, i32* %p
  br label %done
done:
  ret void
}
define amdgpu_kernel void @k(i32 addrspace(1)* %out, i32 %n) {
  %a = alloca i32
  store i32 1, i32* %a
  call void @set(i32* %a)
  %v = load i32, i32* %a
  store i32 %v, i32 addrspace(1)* %out
  ret void
}
