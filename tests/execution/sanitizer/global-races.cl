#include "common.h"

// LAUNCH: --global 128 --local 64 i32[1] i32:0
// FAILS: a race on offset 0 of argument 0: nothing orders these accesses of two groups
// FAILS: {*total +=}
// LAUNCH: --global 128 --local 64 i32[1] i32:1
// EXPECT: 0=2
kernel void count(global int *total, int mended) {
  if (ID != 0) return;
  if (mended) ADD(total, 1, RELAXED, DEVICE);
  else *total += 1;
}

// A barrier does not reach other groups.
// LAUNCH: --global 128 --local 64 i32[128] i32[128] i32:127
// FAILS: a race
// FAILS: {data[id] =}
// FAILS: {out[id] =}
// LAUNCH: --global 128 --local 64 i32[128] i32[128] i32:63
// EXPECT: 0=63,62
kernel void exchange(global int *out, global int *data, int flipped) {
  int id = 64 * GROUP + ID;
  data[id] = id;
  BARRIER;
  out[id] = data[id ^ flipped];
}

// The first group reads what the second overwrites, before anything has written to that buffer.
// LAUNCH: --global 128 --local 64 i32[128] i32[128]:5 i32:64
// FAILS: a race on offset 256 of argument 1
// FAILS: {out[id] =}
// FAILS: {data[id] =}
// LAUNCH: --global 128 --local 64 i32[128] i32[128]:5 i32:1
// EXPECT: 0=5,5
kernel void overwritten(global int *out, global int *data, int flipped) {
  int id = 64 * GROUP + ID;
  out[id] = data[id ^ flipped];
  BARRIER;
  if (GROUP == 1) data[id] = 0;
}

// Each group passes a sum on to the next. The flag alone does not make the sum visible.
// LAUNCH: --global 192 --local 64 i32[3] i32[3] i32:0
// FAILS: atomics order these two accesses, but with no release before them or no acquire after them
// FAILS: {sum += sums}
// FAILS: {sums[GROUP] =}
// LAUNCH: --global 192 --local 64 i32[3] i32[3] i32:1
// FAILS: a race
// LAUNCH: --global 192 --local 64 i32[3] i32[3] i32:2
// FAILS: a race
// LAUNCH: --global 192 --local 64 i32[3] i32[3] i32:3
// EXPECT: 0=1,2,3
kernel void look_back(global int *sums, global int *flags, int fences) {
  if (ID != 0) return;
  int sum = 1;
  if (GROUP > 0) {
    while (!LOAD(&flags[GROUP - 1], RELAXED, DEVICE)) {}
    if (fences & 1) FENCE(__ATOMIC_ACQUIRE);
    sum += sums[GROUP - 1];
  }
  sums[GROUP] = sum;
  if (fences & 2) FENCE(__ATOMIC_RELEASE);
  STORE(&flags[GROUP], 1, RELAXED, DEVICE);
}

// The group that takes the last ticket adds up the results of all, and resets the counter.
// LAUNCH: --global 2560 --local 128 i32[1] i32[20] i32[1] i32:0
// FAILS: a race
// FAILS: {parts[GROUP] =}
// LAUNCH: --global 2560 --local 128 i32[1] i32[20] i32[1] i32:1
// EXPECT: 0=190
kernel void last_group(global int *out, global int *parts, global int *counter, int mended) {
  local bool is_last;
  if (ID == 0) {
    parts[GROUP] = GROUP;
    if (mended) FENCE(__ATOMIC_SEQ_CST);
    is_last = ADD(counter, 1, RELAXED, DEVICE) == 19;
  }
  BARRIER;
  if (is_last && ID >= 108) ADD(out, parts[127 - ID], RELAXED, DEVICE);
  if (is_last && ID == 0) *counter = 0;
}

// LAUNCH: --global 512 --local 128 i32[1] i32[1]
// EXPECT: 0=8
kernel void lock(global int *total, global int *lock) {
  if (ID % 64 != 0) return;
  for (int free = 0; !__scoped_atomic_compare_exchange_n(lock, &free, 1, false, __ATOMIC_ACQUIRE, RELAXED, __MEMORY_SCOPE_DEVICE);) free = 0;
  *total += 1;
  STORE(lock, 0, __ATOMIC_RELEASE, DEVICE);
}

// The first load is plain, and only a guess.
// LAUNCH: --global 256 --local 128 i32[1]:1
// EXPECT: 0=81
kernel void multiply(global int *product) {
  if (ID % 64 != 0) return;
  int old = *product;
  while (!__scoped_atomic_compare_exchange_n(product, &old, 3 * old, false, RELAXED, RELAXED, __MEMORY_SCOPE_DEVICE)) {}
}

__attribute__((noinline)) int swap_if(global int *place, int old, int new) {
  __scoped_atomic_compare_exchange_n(place, &old, new, false, RELAXED, RELAXED, __MEMORY_SCOPE_DEVICE);
  return old;
}

// Unoptimised code calls its compare-and-swap. A plain store still races with the guess.
// LAUNCH: --global 256 --local 128 i32[1]:1 i32:0
// FAILS: a race
// FAILS: {*product = 1}
// LAUNCH: --global 256 --local 128 i32[1]:1 i32:1
// EXPECT: 0=81
kernel void multiply_by_call(global int *product, int mended) {
  if (ID == 65 && !mended) *product = 1;
  if (ID % 64 != 0) return;
  int old = *product, guess;
  do old = swap_if(product, guess = old, 3 * old);
  while (old != guess);
}

// The order passes along a chain of atomics, whether or not they return a value.
// LAUNCH: --global 256 --local 64 i32[5] i32[1] i32:0
// FAILS: a race
// FAILS: {parts[GROUP] =}
// LAUNCH: --global 256 --local 64 i32[5] i32[1] i32:1
// EXPECT: 0=1,2,3,4,10
kernel void relay(global int *parts, global int *count, int mended) {
  if (ID != 0) return;
  if (GROUP == 1 && !mended) ADD(count, 1, __ATOMIC_RELEASE, DEVICE);
  parts[GROUP] = GROUP + 1;
  if (GROUP == 1) {
    if (mended) ADD(count, 1, __ATOMIC_RELEASE, DEVICE);
  } else if (ADD(count, 1, __ATOMIC_ACQ_REL, DEVICE) == 3) {
    parts[4] = parts[0] + parts[1] + parts[2] + parts[3];
  }
}

// A barrier for the grid, in which the first group waits for the last.
// LAUNCH: --cooperative --global 384 --local 128 i32[384] i32[384] i32[1] i32:0
// FAILS: a race
// LAUNCH: --cooperative --global 384 --local 128 i32[384] i32[384] i32[1] i32:3
// EXPECT: 0=383,382
kernel void grid_barrier(global int *out, global int *data, global int *arrived, int groups) {
  int id = 128 * GROUP + ID;
  data[id] = id;
  BARRIER;
  if (ID == 0 && groups) {
    ADD(arrived, 1, __ATOMIC_RELEASE, DEVICE);
    while (LOAD(arrived, __ATOMIC_ACQUIRE, DEVICE) < groups) __builtin_amdgcn_s_sleep(1);
  }
  BARRIER;
  out[id] = data[383 - id];
}

// Two groups agree on the value, but the third reads it with no store of its own.
// LAUNCH: --global 192 --local 64 i32[192] i32[1] i32:2
// FAILS: a race
// FAILS: {*found = 1}
// FAILS: {out[64}
// LAUNCH: --global 192 --local 64 i32[192] i32[1] i32:3
// EXPECT: 0=1,1
kernel void all_find(global int *out, global int *found, int finders) {
  if (GROUP < finders && ID == 0) *found = 1;
  BARRIER;
  out[64 * GROUP + ID] = *found;
}

// A loop makes `volatile` no more atomic.
// LAUNCH: --global 128 --local 64 i32[2] i32:3 i32:0
// FAILS: a race
// FAILS: {totals[}
// LAUNCH: --global 128 --local 64 i32[2] i32:3 i32:1
// EXPECT: 0=3,3
kernel void volatile_sum(volatile global int *totals, int count, int stride) {
  if (ID != 0) return;
  for (int trip = 0; trip < count; trip++)
    totals[GROUP * stride] += 1;
}

// But it may wait for a flag, also in a loop that does more.
// LAUNCH: --global 192 --local 64 i32[3] i32[3] i32[1]
// EXPECT: 0=1,2,3
kernel void volatile_flag(global int *sums, volatile global int *flags, global int *polls) {
  if (ID != 0) return;
  int sum = 1;
  if (GROUP > 0) {
    while (!flags[GROUP - 1]) ADD(polls, 1, RELAXED, DEVICE);
    FENCE(__ATOMIC_SEQ_CST);
    sum += sums[GROUP - 1];
  }
  sums[GROUP] = sum;
  FENCE(__ATOMIC_SEQ_CST);
  flags[GROUP] = 1;
}

// LAUNCH: --global 128 --local 64 i32[2] i32:0
// FAILS: these atomics of two groups need agent scope
// FAILS: {ADD(}
// LAUNCH: --global 128 --local 64 i32[2] i32:1
// EXPECT: 0=64,64
kernel void group_scope(global int *totals, int stride) {
  ADD(&totals[GROUP * stride], 1, RELAXED, WRKGRP);
}

// A barrier releases only to its own group.
// LAUNCH: --global 256 --local 128 i32[128] i32[256] i32[1]
// FAILS: with no release before them
// FAILS: {parts[128 * GROUP}
// FAILS: {out[ID] =}
kernel void barrier_alone(global int *out, global int *parts, global int *counter) {
  local bool is_last;
  parts[128 * GROUP + ID] = ID;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (ID == 0) is_last = ADD(counter, 1, RELAXED, DEVICE) == 1;
  BARRIER;
  if (!is_last) return;
  FENCE(__ATOMIC_SEQ_CST);
  out[ID] = parts[ID] + parts[128 + ID];
}

// One wave's release covers what the barrier has shown it.
// LAUNCH: --global 256 --local 128 i32[128] i32[256] i32[1]
// EXPECT: 0=0,2
kernel void barrier_and_fence(global int *out, global int *parts, global int *counter) {
  local bool is_last;
  parts[128 * GROUP + ID] = ID;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (ID == 0) {
    FENCE(__ATOMIC_RELEASE);
    is_last = ADD(counter, 1, RELAXED, DEVICE) == 1;
  }
  BARRIER;
  if (!is_last) return;
  FENCE(__ATOMIC_SEQ_CST);
  out[ID] = parts[ID] + parts[128 + ID];
}

// Nothing but atomics has touched the bins when the load comes.
// LAUNCH: --global 128 --local 64 i32[4] i32[1] i32:3
// FAILS: a race on offset 12 of argument 0
// FAILS: {ADD(}
// FAILS: {*out =}
// LAUNCH: --global 128 --local 64 i32[5] i32[1] i32:4
// EXPECT: 0=32,32,32,32,0
kernel void early_total(global int *bins, global int *out, int bin) {
  ADD(&bins[ID % 4], 1, RELAXED, DEVICE);
  if (GROUP == 1 && ID == 0) *out = bins[bin];
}
