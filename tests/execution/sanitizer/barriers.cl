#include "common.h"

// The waves beyond `count` return early.
// LAUNCH: --global 128 --local 128 i32[128] i32:64
// FAILS: waves reach a barrier
// FAILS: has gone past it, or has ended before it
// FAILS: {BARRIER}
// LAUNCH: --global 128 --local 128 i32[128] i32:100
// EXPECT: 0=0,1
// LAUNCH: --global 128 --local 128 i32[128]:7 i32:0
// EXPECT: 0=7,7
kernel void early_return(global int *out, int count) {
  if (ID >= count) return;
  BARRIER;
  out[ID] = ID;
}

// LAUNCH: --global 128 --local 128 i32[128] i32:64
// FAILS: waits at another barrier
// FAILS: {BARRIER; // Then}
// FAILS: {BARRIER; // Else}
// LAUNCH: --global 128 --local 128 i32[128] i32:128
// EXPECT: 0=1,1
kernel void two_ways(global int *out, int count) {
  if (ID < count) {
    BARRIER; // Then
    out[ID] = 1;
  } else {
    out[0] = 2;
    BARRIER; // Else
  }
}

// LAUNCH: --global 128 --local 128 i32[128] i32:1
// FAILS: waves reach a barrier
// FAILS: {BARRIER}
// LAUNCH: --global 128 --local 128 i32[128] i32:0
// EXPECT: 0=2,2
kernel void trips(global int *out, int extra) {
  for (int trip = 0; trip < 2 + ID / 64 * extra; trip++) {
    out[ID] += 1;
    BARRIER;
  }
}

static __attribute__((noinline)) void meet(void) { BARRIER; }

// One instruction, but two barriers.
// LAUNCH: --global 128 --local 128 i32[128] i32:64
// FAILS: comes to it by another call
// FAILS: {meet(); // Then}
// FAILS: {meet(); // Else}
// LAUNCH: --global 128 --local 128 i32[128] i32:128
// EXPECT: 0=1,1
kernel void two_calls(global int *out, int count) {
  if (ID < count) {
    meet(); // Then
    out[ID] = 1;
  } else {
    out[0] = 2;
    meet(); // Else
  }
}

static __attribute__((noinline)) int triple(int value) { return 3 * value; }

// A call that has returned does not count.
// LAUNCH: --global 128 --local 128 i32[128]
// EXPECT: 0=0,3
kernel void earlier_call(global int *out) {
  if (ID < 64) out[ID] = triple(ID);
  meet();
}
