; RUN: opt -S -passes=simplify %s | FileCheck %s

declare i32 @reads(ptr addrspace(1)) memory(argmem: read)
declare i32 @unknown(ptr addrspace(1))

; CHECK-LABEL: @merged(
; CHECK: load i32
; CHECK-NOT: load i32
; CHECK: ret i32
define i32 @merged(ptr addrspace(1) %p) {
  %a = load i32, ptr addrspace(1) %p
  %x = call i32 asm "v_not_b32 $0, $1", "=v,v"(i32 %a) #0
  %y = call i32 @reads(ptr addrspace(1) %p)
  %z = call i32 @unknown(ptr addrspace(1) %p) #0
  %b = load i32, ptr addrspace(1) %p
  %sum = add i32 %x, %b
  ret i32 %sum
}

; CHECK-LABEL: @kept(
; CHECK-COUNT-4: load i32
define i32 @kept(ptr addrspace(1) %p) {
  %a = load i32, ptr addrspace(1) %p
  %x = call i32 asm sideeffect "v_not_b32 $0, $1", "=v,v"(i32 %a) #0
  %b = load i32, ptr addrspace(1) %p
  %y = call i32 asm "v_not_b32 $0, $1", "=v,v,~{memory}"(i32 %b) #0
  %c = load i32, ptr addrspace(1) %p
  %z = call i32 asm "v_not_b32 $0, $1", "=v,v"(i32 %c)
  %d = load i32, ptr addrspace(1) %p
  ret i32 %d
}

; A call that only reads still sees the store before it.
; CHECK-LABEL: @read_store(
; CHECK: store i32 1
; CHECK: store i32 2
define i32 @read_store(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  %x = call i32 @reads(ptr addrspace(1) %p)
  store i32 2, ptr addrspace(1) %p
  ret i32 %x
}

attributes #0 = { memory(none) }
