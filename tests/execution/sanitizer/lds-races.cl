#include "common.h"

// The first wave reads what the second has yet to write. That is a race, although the bytes are also uninitialised.
// LAUNCH: --global 128 --local 128 i32[128] i32:0
// FAILS: a race on offset
// FAILS: of the LDS variable 'reverse.tile': no barrier orders
// FAILS: {tile[ID] =}
// FAILS: {out[ID] =}
// LAUNCH: --global 128 --local 128 i32[128] i32:1
// EXPECT: 0=381,378
kernel void reverse(global int *out, int mended) {
  local int tile[128];
  tile[ID] = ID;
  if (mended) BARRIER;
  out[ID] = 3 * tile[127 - ID];
}

// The emulator's schedule runs the writer first, and so gives the right result.
// LAUNCH: --global 128 --local 128 i32[128] i32:7 i32:0
// FAILS: a race
// FAILS: {shared = value}
// FAILS: {out[ID] =}
// LAUNCH: --global 128 --local 128 i32[128] i32:7 i32:1
// EXPECT: 0=7,7
kernel void broadcast(global int *out, int value, int mended) {
  local int shared;
  if (ID == 0) shared = value;
  OPAQUE;
  if (mended) BARRIER;
  out[ID] = shared;
}

// The next tile overwrites one that is still being read, even though with the same zeros.
// LAUNCH: --global 128 --local 128 i32[128] i32[256] i32:2 i32:0
// FAILS: a race
// FAILS: {tile[ID] =}
// FAILS: {sum +=}
// LAUNCH: --global 128 --local 128 i32[128] i32[256]:1 i32:2 i32:1
// EXPECT: 0=2,2
kernel void tiles(global int *out, global int *in, int count, int mended) {
  local int tile[128];
  int sum = 0;
  for (int index = 0; index < count; index++) {
    tile[ID] = in[128 * index + ID];
    BARRIER;
    sum += tile[127 - ID];
    if (mended) BARRIER;
  }
  out[ID] = sum;
}

// Atomics do not race with each other, but they do with the store that clears the bins, and with the load of the sums.
// LAUNCH: --global 128 --local 128 i32[4] i32:2
// FAILS: a race
// FAILS: {bins[ID] = 0}
// FAILS: {ADD(}
// LAUNCH: --global 128 --local 128 i32[4] i32:1
// FAILS: a race
// FAILS: {out[127 - ID]}
// LAUNCH: --global 128 --local 128 i32[4] i32:3
// EXPECT: 0=32,32,32,32
kernel void histogram(global int *out, int barriers) {
  local int bins[4];
  if (ID < 4) bins[ID] = 0;
  if (barriers & 1) BARRIER;
  ADD(&bins[ID % 4], 1, RELAXED, WRKGRP);
  if (barriers & 2) BARRIER;
  if (ID >= 124) out[127 - ID] = bins[127 - ID];
}

// The lanes of one wave run in step.
// LAUNCH: --global 32 --local 32 i32[32]
// EXPECT: 0=31,30
kernel void one_wave(global int *out) {
  local int tile[32];
  tile[ID] = ID;
  OPAQUE;
  out[ID] = tile[31 - ID];
}

// Two waves take turns with the bytes of each dword.
// LAUNCH: --global 128 --local 128 u8[128]
// EXPECT: 0=127,63,126
kernel void neighbouring_bytes(global uchar *out) {
  local uchar bytes[128];
  bytes[ID % 64 * 2 + ID / 64] = ID;
  BARRIER;
  out[ID] = bytes[127 - ID];
}

// Stores of one value agree. Stores of different ones race.
// LAUNCH: --global 128 --local 128 i32[1] i32:0
// EXPECT: 0=1
// LAUNCH: --global 128 --local 128 i32[1] i32:1
// FAILS: a race
// FAILS: {flag = 1 +}
kernel void same_value(global int *out, int step) {
  local int flag;
  flag = 1 + ID / 64 * step;
  BARRIER;
  if (ID == 0) *out = flag;
}

// All waves clear the counter, so one may clear what another has added.
// LAUNCH: --global 128 --local 128 i32[1] i32:0
// FAILS: a race
// FAILS: {count = 0}
// FAILS: {ADD(}
// LAUNCH: --global 128 --local 128 i32[1] i32:1
// EXPECT: 0=1
kernel void all_clear(global int *out, int mended) {
  local int count;
  count = 0;
  if (mended) BARRIER;
  if (ID == 127) ADD(&count, 1, RELAXED, WRKGRP);
  BARRIER;
  if (ID == 0) *out = count;
}

// A wave may rely on a value that it has stored itself, but not on one that only others have.
// LAUNCH: --global 192 --local 192 i32[192] i32:128
// FAILS: a race
// FAILS: {found = 1}
// FAILS: {out[ID] =}
// LAUNCH: --global 192 --local 192 i32[192] i32:192
// EXPECT: 0=1,1
kernel void all_find(global int *out, int finders) {
  local int found;
  if (ID == 0) found = 0;
  BARRIER;
  if (ID < finders) found = 1;
  OPAQUE;
  out[ID] = found;
}

// An atomic on a half takes the whole dword, whose other half is unwritten at first, and is then another wave's.
// LAUNCH: --global 128 --local 128 i32[1] i32:1
// EXPECT: 0=32
// LAUNCH: --global 128 --local 128 i32[1] i32:0
// FAILS: a race
// FAILS: {halves[other] =}
kernel void narrow_atomic(global int *out, int other) {
  local short halves[2] __attribute__((aligned(4)));
  if (ID == 0) halves[0] = 0;
  BARRIER;
  if (ID < 32) ADD(&halves[0], 1, RELAXED, WRKGRP);
  if (ID == 127) halves[other] = 7;
  BARRIER;
  if (ID == 0) *out = halves[0];
}

// A flag in LDS hands data over with no barrier.
// LAUNCH: --global 128 --local 128 i32[1] i32:0
// EXPECT: 0=5
// LAUNCH: --global 128 --local 128 i32[1] i32:127
// EXPECT: 0=5
kernel void flag(global int *out, int producer) {
  local int data, ready;
  if (ID == 0) ready = 0;
  BARRIER;
  if (ID == producer) {
    data = *out + 5;
    STORE(&ready, 1, __ATOMIC_RELEASE, WRKGRP);
  }
  if (ID == 127 - producer) {
    while (!LOAD(&ready, __ATOMIC_ACQUIRE, WRKGRP)) {}
    *out = data;
  }
}

// The flag covers only what was written before it.
// LAUNCH: --global 128 --local 128 i32[1]
// FAILS: a race
// FAILS: {data = *out + 5}
kernel void early_flag(global int *out) {
  local int data, ready;
  if (ID == 0) ready = 0;
  BARRIER;
  if (ID == 0) {
    STORE(&ready, 1, __ATOMIC_RELEASE, WRKGRP);
    OPAQUE;
    data = *out + 5;
  }
  if (ID == 127) {
    while (!LOAD(&ready, __ATOMIC_ACQUIRE, WRKGRP)) {}
    *out = data;
  }
}

// Only the compiler's notes tell these from plain loads and stores.
// LAUNCH: --global 128 --local 128 i32[128]
// EXPECT: 0=0
kernel void relaxed(global int *out) {
  local int latest;
  STORE(&latest, ID / 64, RELAXED, WRKGRP);
  OPAQUE;
  out[ID] = LOAD(&latest, RELAXED, WRKGRP);
}

// The compiler loads all four dwords, and all four bytes. The one that another wave writes goes unused.
// LAUNCH: --global 128 --local 128 i32[128]
// EXPECT: 0=6
kernel void widened(global int *out) {
  local int dwords[4] __attribute__((aligned(16)));
  local uchar bytes[4] __attribute__((aligned(4)));
  if (ID < 4) dwords[ID] = bytes[ID] = 1;
  BARRIER;
  out[ID] = dwords[0] + dwords[1] + dwords[3] + bytes[0] + bytes[1] + bytes[3];
  OPAQUE;
  if (ID == 127) dwords[2] = bytes[2] = 9;
}

// clang turns the branch into a load by all waves and a selection. Only a wave that picks the value races.
// LAUNCH: --global 128 --local 128 i32[128] i32:5 i32:127
// EXPECT: 0=0,1
// LAUNCH: --global 128 --local 128 i32[128] i32:5 i32:0
// FAILS: a race
kernel void speculated(global int *out, int value, int reader) {
  local int shared;
  if (ID == 0) shared = 0;
  BARRIER;
  int result = ID;
  if (ID == 127) shared = value;
  OPAQUE;
  if (ID == reader) result = shared;
  out[ID] = result;
}

// `volatile` is no barrier. The last steps of this sum count on 64 lanes in step, which a wave of 32 does not have.
// CPUS: gfx1100
// LAUNCH: --global 64 i32[1]
// FAILS: a race
// CPUS: gfx900
// LAUNCH: --global 64 i32[1]
// EXPECT: 0=2016
kernel void in_step(global int *out) {
  volatile local int sums[64];
  sums[ID] = ID;
  for (int distance = 32; distance > 0; distance /= 2)
    if (ID < distance) sums[ID] += sums[ID + distance];
  if (ID == 0) *out = sums[0];
}
