; The last load overwrites the address of the first, six instructions before it, so under xnack gcnc parts them.
;
; The object beside this file does not. `llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj` wrote it.
;
; CPUS: gfx900
; LAUNCH: i32[1]:7
; EXPECT: 0=14
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %sum = call i32 asm sideeffect "
    v_mov_b32 v10, 0
    v_mov_b32 v11, 0
    global_load_dword v12, v10, $1
    global_load_dword v13, v11, $1
    global_load_dword v14, v11, $1
    global_load_dword v15, v11, $1
    global_load_dword v16, v11, $1
    global_load_dword v17, v11, $1
    global_load_dword v10, v11, $1
    s_waitcnt vmcnt(0)
    v_add_u32 $0, v10, v12", "=v,s,~{v[10:17]}"(ptr addrspace(1) %data)
  store i32 %sum, ptr addrspace(1) %data
  ret void
}
