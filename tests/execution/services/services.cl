// The runtime's services, called as ROCm's device libraries call them, but by one work-item at a time.
#include "../sanitizer/common.h"

#define HIDDEN(type, offset) (*(global type *constant *)((constant char *)__builtin_amdgcn_implicitarg_ptr() + offset))

struct header { ulong next, lanes; uint service, control; };
struct hostcalls { global struct header *headers; global ulong *payloads; ulong doorbell, free, ready, mask; };

static ulong hostcall(uint service, ulong first, ulong second, ulong third) {
  global struct hostcalls *buffer = HIDDEN(struct hostcalls, 80);
  ulong packet = LOAD(&buffer->free, __ATOMIC_ACQUIRE, SYSTEM);
  global struct header *header = &buffer->headers[packet & buffer->mask];
  global ulong *words = &buffer->payloads[512 * (packet & buffer->mask)];
  *header = (struct header){0, 1, service, 1};
  words[0] = first, words[1] = second, words[2] = third;
  STORE(&buffer->ready, packet, __ATOMIC_RELEASE, SYSTEM);
  __builtin_amdgcn_s_sendmsg(1, 0);
  while (LOAD(&header->control, __ATOMIC_ACQUIRE, SYSTEM) & 1) __builtin_amdgcn_s_sleep(1);
  return words[0];
}

// Prints "n=%d!" and a newline, in two calls.
static ulong print(ulong stream, int number) {
  ulong descriptor = hostcall(2, 1 | 1 << 5, stream, 0);
  return hostcall(2, descriptor & ~0xe0 | 2 | 2 << 5, 0x0a2164253d6e, number);
}

// LAUNCH: --global 2 --local 1 i32[2]
// EXPECT: 0=5,6
// PRINTS: n=9!
// PRINTS: n=10!
kernel void hip_printf(global int *lengths) {
  lengths[GROUP] = print(0, 9 + GROUP);
}

// LAUNCH: i32:0
// FAILS: n=7!
// FAILS: the kernel trapped
// FAILS: {__builtin_trap}
kernel void hip_assert(int holds) {
  if (holds) return;
  print(1, 7);
  __builtin_trap();
}

// LAUNCH: i32[2] i32:0 i32:1
// EXPECT: 0=5,0
// LAUNCH: i32[2] i32:1024 i32:1
// FAILS: is outside a block of the heap, of 4096 bytes
// LAUNCH: i32[2] i32:0 i32:2
// FAILS: which is free already
kernel void heap(global int *out, int index, int frees) {
  volatile global int *block = (volatile global int *)hostcall(3, 0, 4096, 0);
  block[index] = 5;
  out[0] = block[index];
  out[1] = (ulong)block % (2 << 20) + HIDDEN(int, 96)[100];
  while (frees--) hostcall(3, (ulong)block, 0, 0);
}

// The library's barrier has its only fence before its atomics.
// LAUNCH: --cooperative --global 192 i32[3] i32[3]
// EXPECT: 0=2,1,0
// LAUNCH: --global 192 i32[3] i32[3]
// FAILS: the launch must be cooperative
kernel void grid_sync(global int *out, global int *data) {
  global int *info = HIDDEN(int, 88);
  if (ID == 63) data[GROUP] = GROUP;
  FENCE(__ATOMIC_SEQ_CST);
  __builtin_amdgcn_s_barrier();
  if (ID == 0) {
    int groups = info[10];
    ADD(&info[8], 1, RELAXED, DEVICE);
    while (LOAD(&info[8], RELAXED, DEVICE) < groups) __builtin_amdgcn_s_sleep(1);
  }
  __builtin_amdgcn_s_barrier();
  if (ID == 63) out[GROUP] = data[2 - GROUP];
}

// LAUNCH: --global 2 f32:2.5
// PRINTS: 0: a:b  2.50 2.5,1.0,2.0,3.0 -1,0 10000000000 100%
// PRINTS: 1: a:b  2.50 2.5,1.0,2.0,3.0 -1,1 10000000000 100%
kernel void opencl_printf(float x) {
  printf("%d: %s %5.2f %.1v4hlf %v2hhd %lx 100%%\n", ID, "a:b", x, (float4)(x, 1, 2, 3), (char2)(-1, ID), 1l << 40);
}
