; A launch may replace a global's value. The pointer to it is relocated when the code object is loaded.
; LAUNCH: i32[1]
; EXPECT: 0=20
; LAUNCH: --set table=i32:7,8 i32[1]
; EXPECT: 0=8
; LAUNCH: --set table=i32:7,8,9 i32[1]
; FAILS: the global 'table' holds 8 bytes, not 12

@table = addrspace(1) externally_initialized global [2 x i32] [i32 10, i32 20]
@pointer = addrspace(1) externally_initialized global ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i32 1)

define amdgpu_kernel void @read(ptr addrspace(1) %out) {
  %address = load ptr addrspace(1), ptr addrspace(1) @pointer
  %value = load i32, ptr addrspace(1) %address
  store i32 %value, ptr addrspace(1) %out
  ret void
}
