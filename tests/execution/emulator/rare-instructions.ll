; Instructions that only inline assembly gives are assembled, waited for and run.
;
; CPUS: gfx900 gfx906
; LAUNCH: --kernel swap i32[2] i32:3 i32:4
; EXPECT: 0=4,3
; LAUNCH: --kernel scalar_atomic i32[2]:10,0
; EXPECT: 0=15,10
; LAUNCH: --kernel typed_load b32[2]:0xff00ff00,0
; EXPECT: 0=0,0x3f800000
; LAUNCH: --kernel no_debugger i32[1]
; EXPECT: 0=2
define amdgpu_kernel void @swap(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %swapped = call { i32, i32 } asm "v_swap_b32 $0, $1", "=v,=v,0,1"(i32 %a, i32 %b)
  store { i32, i32 } %swapped, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @scalar_atomic(ptr addrspace(1) %data) {
  %old = call i32 asm sideeffect "s_atomic_add $0, $1, 0 glc", "=&s,s,0,~{memory}"(ptr addrspace(1) %data, i32 5)
  %second = getelementptr i32, ptr addrspace(1) %data, i32 1
  store i32 %old, ptr addrspace(1) %second
  ret void
}

; The format 10 is four normalised bytes.
define amdgpu_kernel void @typed_load(ptr addrspace(1) %data) {
  %address = ptrtoint ptr addrspace(1) %data to i64
  %descriptor = insertelement <2 x i64> <i64 poison, i64 8>, i64 %address, i32 0
  %loaded = call <2 x float> asm sideeffect "tbuffer_load_format_xy $0, off, $1, 0 format:10", "=v,s"(<2 x i64> %descriptor)
  store <2 x float> %loaded, ptr addrspace(1) %data
  ret void
}

define amdgpu_kernel void @no_debugger(ptr addrspace(1) %out) {
  %value = call i32 asm sideeffect "
    s_mov_b32 $0, 1
    s_cbranch_cdbgsys 1f
    s_mov_b32 $0, 2
    1:", "=s"()
  store i32 %value, ptr addrspace(1) %out
  ret void
}
