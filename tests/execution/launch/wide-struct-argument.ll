; The data layout aligns an i128 to 8 bytes, so the structure takes 24. The code and the metadata must agree on that.
; LAUNCH: i64[4] i64:1,2,3 i32:4
; EXPECT: 0=2,3,1,4

define amdgpu_kernel void @unpack(ptr addrspace(1) %out, { i64, i128 } %pair, i32 %after) {
  %wide = extractvalue { i64, i128 } %pair, 1
  store i128 %wide, ptr addrspace(1) %out
  %narrow = extractvalue { i64, i128 } %pair, 0
  %third = getelementptr i64, ptr addrspace(1) %out, i32 2
  store i64 %narrow, ptr addrspace(1) %third
  %fourth = getelementptr i64, ptr addrspace(1) %out, i32 3
  store i32 %after, ptr addrspace(1) %fourth
  ret void
}
