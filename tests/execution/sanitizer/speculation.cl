// clang takes each load of `shared` out of its branch, so that all waves run it before the last one stores. Only a wave
// that uses the value races with that store.
#include "common.h"

// LAUNCH: --global 128 --local 128 i32[128] i32:127
// EXPECT: 0=2,2
// LAUNCH: --global 128 --local 128 i32[128] i32:0
// FAILS: a race on offset 0 of the LDS variable 'compared.shared'
// FAILS: {shared > 3}
// FAILS: {shared = 2}
kernel void compared(global int *out, int reader) {
  local int shared;
  if (ID == 0) shared = 5;
  BARRIER;
  if (ID == reader && shared > 3) out[ID] = 1;
  OPAQUE;
  if (ID == 127) shared = 2;
  BARRIER;
  out[ID] += shared;
}

// The value is still in a register when the store comes, and is picked only after the barrier. Of the waves that have
// loaded it, the first is the one that uses it.
// LAUNCH: --global 256 --local 256 i32[256]:1 i32:255
// EXPECT: 0=7,7
// LAUNCH: --global 256 --local 256 i32[256]:1 i32:3
// FAILS: a race on offset 0 of the LDS variable 'used_later.shared'
// FAILS: a load by wave 0
// FAILS: {sum += shared}
// FAILS: {shared = 6}
// FAILS: the value that was loaded is in use
kernel void used_later(global int *out, int reader) {
  local int shared;
  if (ID == 0) shared = 5;
  BARRIER;
  int sum = out[ID];
  if (ID == reader) sum += shared;
  OPAQUE;
  if (ID == 255) shared = 6;
  BARRIER;
  out[ID] = sum + shared;
}

// The sum goes to a selection, and to a store that only the last lane runs.
// LAUNCH: --global 128 --local 128 i64[128]:1
// EXPECT: 0=7,7
kernel void masked_store(global long *out) {
  local long shared;
  if (ID == 0) shared = 5;
  BARRIER;
  long sum = out[ID];
  if (ID >= 96) sum += shared;
  if (ID == 127) shared = sum;
  BARRIER;
  out[ID] = sum + shared;
}

// One instruction loads both fields, and all waves use the first.
// LAUNCH: --global 128 --local 128 i32[128] i32:1
// EXPECT: 0=5,5
// LAUNCH: --global 128 --local 128 i32[128] i32:0
// FAILS: a race on offset 0
// FAILS: {shared[field] =}
kernel void one_field(global int *out, int field) {
  local int shared[2] __attribute__((aligned(8)));
  if (ID < 2) shared[ID] = 5;
  BARRIER;
  out[ID] = shared[0] + (ID == 127 ? shared[1] : 0);
  OPAQUE;
  if (ID == 127) shared[field] = 9;
}

// A sum holds more loads than are followed at once.
// LAUNCH: --global 128 --local 128 i32[128] i32:2 i32:0
// FAILS: a race
// FAILS: {tile[ID] =}
// FAILS: {sum +=}
// LAUNCH: --global 128 --local 128 i32[128] i32:2 i32:1
// EXPECT: 0=128,128
kernel void long_sum(global int *out, int count, int mended) {
  local int tile[128];
  int sum = 0;
  for (int trip = 0; trip < count; trip++) {
    tile[ID] = trip;
    BARRIER;
#pragma unroll 4
    for (int index = 0; index < 128; index++) sum += tile[index];
    if (mended) BARRIER;
  }
  out[ID] = sum;
}
