; Narrow stores merge only while nothing reads them or writes over them.
;
; LAUNCH: --global 1 --check i32[3] i32:0 i32:0x11223344
; EXPECT: 0=0x22332244,0x2244,0x33442233

define amdgpu_kernel void @bytes(ptr addrspace(1) %out, i32 %zero, i32 %word) {
  %b0 = trunc i32 %word to i8
  %down8 = lshr i32 %word, 8
  %b1 = trunc i32 %down8 to i8
  %down16 = lshr i32 %word, 16
  %b2 = trunc i32 %down16 to i8
  %p1 = getelementptr i8, ptr addrspace(1) %out, i32 1
  %p2 = getelementptr i8, ptr addrspace(1) %out, i32 2
  %p3 = getelementptr i8, ptr addrspace(1) %out, i32 3
  %same = getelementptr i8, ptr addrspace(1) %out, i32 %zero
  store i8 %b0, ptr addrspace(1) %out, align 4
  store i8 %b2, ptr addrspace(1) %p1
  %seen = load i32, ptr addrspace(1) %same
  store i8 %b1, ptr addrspace(1) %p2, align 2
  store i8 %b2, ptr addrspace(1) %p3
  %p4 = getelementptr i8, ptr addrspace(1) %out, i32 4
  store i32 %seen, ptr addrspace(1) %p4
  %p8 = getelementptr i8, ptr addrspace(1) %out, i32 8
  %p10 = getelementptr i8, ptr addrspace(1) %out, i32 10
  %h0 = trunc i32 %word to i16
  %h1 = trunc i32 %down8 to i16
  store i16 %h1, ptr addrspace(1) %p8, align 4
  store i16 %h0, ptr addrspace(1) %p10
  ret void
}
