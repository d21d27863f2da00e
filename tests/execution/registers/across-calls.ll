; Each level of a divergent recursion keeps a vector and a uniform value across its call, in registers that the next
; level must save.
;
; LAUNCH: --global 4 --check i32[4] i32:10
; EXPECT: 0=1,13,50,162

define i32 @level(i32 %n, i32 inreg %base) noinline {
entry:
  %is_leaf = icmp eq i32 %n, 0
  br i1 %is_leaf, label %done, label %deeper
deeper:
  %less = sub i32 %n, 1
  %inner = call i32 @level(i32 %less, i32 inreg %base)
  %weight = add i32 %n, 1
  %scaled = mul i32 %inner, 3
  %mixed = add i32 %scaled, %base
  %both = add i32 %mixed, %weight
  %sum = sub i32 %both, 2
  br label %done
done:
  %result = phi i32 [ 1, %entry ], [ %sum, %deeper ]
  ret i32 %result
}

define amdgpu_kernel void @recurse(ptr addrspace(1) %out, i32 %base) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %result = call i32 @level(i32 %id, i32 inreg %base)
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %own
  ret void
}
