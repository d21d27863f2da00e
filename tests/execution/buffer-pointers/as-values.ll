; A pointer goes through a call, memory, an array on the stack, a vector, an integer and a mask, and moves on by an
; element at each step. Its low dword is its offset.
; LAUNCH: --check --global 2 i32[4] i32[16]:100.. i32[16]
; EXPECT: 0=105,20,106,24

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %spare) {
  %array = alloca [2 x ptr addrspace(7)], addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %start = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %in, i16 0, i64 64, i32 u0x30027000)
  %own = getelementptr i32, ptr addrspace(7) %start, i32 %id
  %returned = call ptr addrspace(7) @step(ptr addrspace(7) %own)

  %slot = getelementptr ptr addrspace(7), ptr addrspace(1) %spare, i32 %id
  store volatile ptr addrspace(7) %returned, ptr addrspace(1) %slot
  %loaded = load volatile ptr addrspace(7), ptr addrspace(1) %slot
  store ptr addrspace(7) null, ptr addrspace(1) %slot

  %second = getelementptr [2 x ptr addrspace(7)], ptr addrspace(5) %array, i32 0, i32 1
  store ptr addrspace(7) null, ptr addrspace(5) %array
  store ptr addrspace(7) null, ptr addrspace(5) %second
  %element = getelementptr [2 x ptr addrspace(7)], ptr addrspace(5) %array, i32 0, i32 %id
  %stepped = getelementptr i32, ptr addrspace(7) %loaded, i32 1
  store ptr addrspace(7) %stepped, ptr addrspace(5) %element
  %first.held = load ptr addrspace(7), ptr addrspace(5) %array
  %second.held = load ptr addrspace(7), ptr addrspace(5) %second
  %is.null = icmp eq ptr addrspace(7) %first.held, null
  %held = select i1 %is.null, ptr addrspace(7) %second.held, ptr addrspace(7) %first.held

  %both = getelementptr i32, ptr addrspace(7) %held, <2 x i32> <i32 -1, i32 1>
  %lane = call ptr addrspace(7) @second(<2 x ptr addrspace(7)> %both)

  %bits = ptrtoint ptr addrspace(7) %lane to i160
  %more = add i160 %bits, 11
  %cast = inttoptr i160 %more to ptr addrspace(7)
  %masked = call ptr addrspace(7) @llvm.ptrmask(ptr addrspace(7) %cast, i32 -4)

  %value = load i32, ptr addrspace(7) %masked
  %offset = ptrtoint ptr addrspace(7) %masked to i32
  %value.at = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %value, ptr addrspace(1) %value.at
  %offset.at = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %offset, ptr addrspace(1) %offset.at
  ret void
}

define internal ptr addrspace(7) @step(ptr addrspace(7) %pointer) noinline {
  %next = getelementptr i32, ptr addrspace(7) %pointer, i32 1
  ret ptr addrspace(7) %next
}

define internal ptr addrspace(7) @second(<2 x ptr addrspace(7)> %pointers) noinline {
  %lane = extractelement <2 x ptr addrspace(7)> %pointers, i32 1
  ret ptr addrspace(7) %lane
}
