; Typed pointers, as LLVM 14 writes them.
source_filename = "llvm-14.ll"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-n32:64-S32-A5"
target triple = "amdgcn-amd-amdhsa"

%pair = type { i32, float }

@numbers = addrspace(4) constant [4 x i32] [i32 3, i32 1, i32 4, i32 1]
@third = addrspace(1) global i8 addrspace(4)* bitcast (i32 addrspace(4)* getelementptr inbounds ([4 x i32], [4 x i32] addrspace(4)* @numbers, i32 0, i32 2) to i8 addrspace(4)*)
@callee = addrspace(1) global i32 (%pair addrspace(5)*)* @first

define i32 @first(%pair addrspace(5)* byval(%pair) %in) noinline {
  %at = getelementptr inbounds %pair, %pair addrspace(5)* %in, i32 0, i32 0
  %first = load i32, i32 addrspace(5)* %at, align 4
  ret i32 %first
}

define amdgpu_kernel void @steps(i32 addrspace(1)* %out, i32 %start) {
  %slot = alloca %pair, align 4, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr [4 x i32], [4 x i32] addrspace(4)* @numbers, i32 0, i32 %id
  %factor = load i32, i32 addrspace(4)* %at, align 4
  %field = bitcast %pair addrspace(5)* %slot to i32 addrspace(5)*
  store i32 %start, i32 addrspace(5)* %field, align 4
  %back = call i32 @first(%pair addrspace(5)* byval(%pair) %slot)
  %product = mul nsw i32 %back, %factor
  %moved = call i32 asm "v_mov_b32 $0, $1", "=v,v"(i32 %product)
  %old = atomicrmw add i32 addrspace(1)* %out, i32 %moved syncscope("agent") monotonic
  %swapped = cmpxchg i32 addrspace(1)* %out, i32 81, i32 111 seq_cst monotonic
  ret void
}

define float @reciprocal(float %x) readnone {
  %negated = fsub float -0.0, %x
  %reciprocal = fdiv fast float 1.0, %negated
  ret float %reciprocal
}

declare i32 @llvm.amdgcn.workitem.id.x()
