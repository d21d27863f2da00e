; A stand-in for ROCm's library of this name, in its style.
source_filename = "rocm/ocml.ll"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-n32:64-S32-A5"
target triple = "amdgcn-amd-amdhsa"

@__oclc_ISA_version = external addrspace(4) constant i32
@__oclc_ABI_version = external addrspace(4) constant i32
@__oclc_wavefrontsize64 = external addrspace(4) constant i8
@__oclc_unsafe_math_opt = external addrspace(4) constant i8
@__oclc_finite_only_opt = external addrspace(4) constant i8
@__oclc_daz_opt = external addrspace(4) constant i8
@__oclc_correctly_rounded_sqrt32 = external addrspace(4) constant i8

; Stores each control, in the order above.
define linkonce_odr protected void @__ocml_controls(ptr addrspace(1) %out) #0 {
  %word0 = load i32, ptr addrspace(4) @__oclc_ISA_version
  %at0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %word0, ptr addrspace(1) %at0
  %word1 = load i32, ptr addrspace(4) @__oclc_ABI_version
  %at1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %word1, ptr addrspace(1) %at1
  %byte2 = load i8, ptr addrspace(4) @__oclc_wavefrontsize64
  %word2 = zext i8 %byte2 to i32
  %at2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %word2, ptr addrspace(1) %at2
  %byte3 = load i8, ptr addrspace(4) @__oclc_unsafe_math_opt
  %word3 = zext i8 %byte3 to i32
  %at3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %word3, ptr addrspace(1) %at3
  %byte4 = load i8, ptr addrspace(4) @__oclc_finite_only_opt
  %word4 = zext i8 %byte4 to i32
  %at4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %word4, ptr addrspace(1) %at4
  %byte5 = load i8, ptr addrspace(4) @__oclc_daz_opt
  %word5 = zext i8 %byte5 to i32
  %at5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %word5, ptr addrspace(1) %at5
  %byte6 = load i8, ptr addrspace(4) @__oclc_correctly_rounded_sqrt32
  %word6 = zext i8 %byte6 to i32
  %at6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %word6, ptr addrspace(1) %at6
  ret void
}

; Its result shows whether it runs with denormals.
define linkonce_odr protected float @__ocml_halve_f32(float %x) noinline #0 {
  %half = fmul float %x, 0.5
  ret float %half
}

define linkonce_odr protected i32 @__ocml_answer() noinline #0 {
  %version = load i32, ptr addrspace(4) @__oclc_ISA_version
  %is_later = icmp sge i32 %version, 10000
  br i1 %is_later, label %later, label %earlier
later:
  %first = call i32 @llvm.amdgcn.s.get.waveid.in.workgroup()
  %second = call i32 @on_later_processors()
  %sum = add i32 %first, %second
  ret i32 %sum
earlier:
  %answer = call i32 @__ockl_answer()
  ret i32 %answer
}

define internal i32 @on_later_processors() noinline "target-features"="+gfx10-insts" {
  %id = call i32 @llvm.amdgcn.s.get.waveid.in.workgroup()
  ret i32 %id
}

declare i32 @__ockl_answer()

attributes #0 = { "denormal-fp-math"="dynamic,dynamic" }
