; Under xnack, a scalar load that is aligned below its size must not overwrite its base.
;
; The object beside this file does overwrite it. gcnc's first release (commit 39784e1) wrote it for gfx900.
;
; LAUNCH: i32[2] i32[8]:0.. i32:1
; EXPECT: 0=1,2
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(4) %in, i32 %index) {
  %at = getelementptr i32, ptr addrspace(4) %in, i32 %index
  %values = load <2 x i32>, ptr addrspace(4) %at, align 4
  store <2 x i32> %values, ptr addrspace(1) %out
  ret void
}
