; An inner loop keeps elements of an indexed array in registers. Lanes leave it on different trips and by two exits, one
; of which leaves the outer loop too. A byte that is written only in some lanes overlaps an element.
; LAUNCH: --global 4 i32[4]
; EXPECT: 0=20,4,270,4

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %array = alloca [64 x i32], addrspace(5)
  call void @llvm.memset.p5.i32(ptr addrspace(5) %array, i8 0, i32 256, i1 false)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %parity = and i32 %id, 1
  %chosen = getelementptr i32, ptr addrspace(5) %array, i32 %parity
  %second = getelementptr i32, ptr addrspace(5) %array, i32 1
  %byte = getelementptr i8, ptr addrspace(5) %array, i32 1
  br label %outer

outer:
  %before = load i32, ptr addrspace(5) %chosen
  %raised = add i32 %before, 3
  store i32 %raised, ptr addrspace(5) %chosen
  br label %inner

inner:
  %trip = phi i32 [0, %outer], [%next, %latch]
  %a = load i32, ptr addrspace(5) %array
  %a2 = add i32 %a, 2
  store i32 %a2, ptr addrspace(5) %array
  %b = load i32, ptr addrspace(5) %second
  %b1 = add i32 %b, 1
  store i32 %b1, ptr addrspace(5) %second
  %is_done = icmp ugt i32 %b1, 3
  br i1 %is_done, label %exit, label %test

test:
  %is_second = icmp eq i32 %trip, 1
  br i1 %is_second, label %mark, label %latch

mark:
  store i8 1, ptr addrspace(5) %byte
  br label %latch

latch:
  %next = add i32 %trip, 1
  %again = icmp ult i32 %trip, %id
  br i1 %again, label %inner, label %outer

exit:
  %result = load i32, ptr addrspace(5) %chosen
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %to
  ret void
}
