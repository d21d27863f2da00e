; The spellings of LLVM's main branch: a triple that names the processor, floats, and byte types.
; CPUS: gfx906
; LAUNCH: --check b32[6] b32:0x12345678
; EXPECT: 0=0xff800000,0x3fb8aa3b,0x7fc00000,0x3dcccccd,0x41400000,0x12ff5678

target triple = "amdgpu9.06-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, b32 %bytes) denormal_fpenv(float: preservesign) {
  store <5 x float> <float -inf, float f0x3FB8AA3B, float +qnan, float 0.1, float 0x1.8p3>, ptr addrspace(1) %out, align 4
  %patched = bitinsert b32 %bytes, i8 -1, i32 16
  %last = getelementptr i32, ptr addrspace(1) %out, i32 5
  store b32 %patched, ptr addrspace(1) %last
  ret void
}
