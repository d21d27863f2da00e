#include "common.h"

// In each of these, the first `count` work-items fill their elements.
// LAUNCH: --global 64 f32[64] i32:63
// FAILS: an uninitialised value is computed with and stored
// FAILS: it comes from offset 252 of LDS
// FAILS: {float value =}
// FAILS: {out[ID] =}
// LAUNCH: --global 64 f32[64] i32:64
// EXPECT: 0=64,63
kernel void stored(global float *out, int count) {
  local float tile[64];
  if (ID < count) tile[ID] = ID;
  BARRIER;
  float value = tile[63 - ID];
  out[ID] = value + 1;
}

// LAUNCH: --global 64 i32[64] i32:63
// FAILS: an uninitialised value decides a branch
// FAILS: {== 42}
// LAUNCH: --global 64 i32[64] i32:64
// EXPECT: 0=1
kernel void branch(global int *out, int count) {
  local int tile[64];
  if (ID < count) tile[ID] = ID;
  BARRIER;
  if (tile[63 - ID] == 42) *out = 1;
}

// LAUNCH: --global 64 i32[64] i32:63
// FAILS: an uninitialised value decides an address
// FAILS: {out[tile}
// LAUNCH: --global 64 i32[64] i32:64
// EXPECT: 0=63,62
kernel void address(global int *out, int count) {
  local int tile[64];
  if (ID < count) tile[ID] = ID;
  BARRIER;
  out[tile[63 - ID] & 63] = ID;
}

// A shift that splits bytes is no copy.
// LAUNCH: --global 64 i32[64] i32:63
// FAILS: an uninitialised value is computed with and stored
kernel void doubled(global int *out, int count) {
  local int tile[64];
  if (ID < count) tile[ID] = ID;
  BARRIER;
  out[ID] = 2 * tile[63 - ID];
}

// LAUNCH: --global 64 i32[4] i32:3
// FAILS: an uninitialised value is computed with and stored
// FAILS: {ADD(}
// LAUNCH: --global 64 i32[4] i32:4
// EXPECT: 0=16,16,16,16
kernel void bins(global int *out, int count) {
  local int bins[4];
  if (ID < count) bins[ID] = 0;
  BARRIER;
  ADD(&bins[ID % 4], 1, RELAXED, WRKGRP);
  BARRIER;
  if (ID < 4) out[ID] = bins[ID];
}

// LAUNCH: --global 64 i32[64] i32:10
// FAILS: of scratch memory, which nothing had written
// FAILS: {out[ID] =}
// LAUNCH: --global 64 i32[64] i32:64
// EXPECT: 0=1,2
kernel void stack(global int *out, int count) {
  int array[300];
  for (int index = 0; index < count; index++) array[index] = index;
  out[ID] = array[ID] + 1;
}

// The unknown elements are added up, but the selection drops the sums.
// LAUNCH: --global 64 f32[64] i32:10
// EXPECT: 0=1,2
kernel void selected(global float *out, int count) {
  local float tile[64];
  if (ID < count) tile[ID] = ID;
  BARRIER;
  float value = tile[ID] + 1;
  OPAQUE;
  out[ID] = ID < count && value > 0 ? value : 0;
}

// A shuffle brings the unknown value of one lane to another.
// LAUNCH: --global 32 i32[32] i32:16 i32:16
// FAILS: an uninitialised value is computed with and stored
// LAUNCH: --global 32 i32[32] i32:16 i32:15
// EXPECT: 0=16,16
kernel void other_lane(global int *out, int count, int lane) {
  local int tile[32];
  if (ID < count) tile[ID] = ID;
  BARRIER;
  out[ID] = __builtin_amdgcn_readlane(tile[ID] + 1, lane);
}

// Only the low byte of each dword is written.
// LAUNCH: --global 64 i32[64] i32:0xff
// EXPECT: 0=1,2
// LAUNCH: --global 64 i32[64] i32:0x1ff
// FAILS: an uninitialised value is computed with and stored
kernel void masked(global int *out, int mask) {
  local int tile[64];
  ((local uchar *)tile)[4 * ID] = ID;
  BARRIER;
  out[ID] = (tile[ID] + 1) & mask;
}

struct padded { uchar tag; int value; short small; };

// LAUNCH: --global 64 u8[768]
// EXPECT: 0=63
kernel void padding(global struct padded *out) {
  local struct padded items[64];
  items[ID].tag = items[ID].value = items[ID].small = ID;
  BARRIER;
  struct padded item = items[63 - ID];
  item.small += 1;
  out[ID] = item;
}

// So many bytes in a row are no padding, although they are only copied.
// LAUNCH: --global 64 i32[64] i32:48
// FAILS: an uninitialised value is stored
// FAILS: {out[ID] =}
// LAUNCH: --global 64 i32[64] i32:64
// EXPECT: 0=63,62
kernel void copied(global int *out, int count) {
  local int tile[64];
  if (ID < count) tile[ID] = ID;
  BARRIER;
  out[ID] = tile[63 - ID];
}

// The lanes copy structures dword by dword, so some get nothing but padding.
// LAUNCH: --global 64 i32[64]
// EXPECT: 0=0
kernel void padding_by_dwords(global int *out) {
  local struct { int tag; long value; } items[16];
  if (ID < 16) items[ID].tag = items[ID].value = ID;
  BARRIER;
  out[ID] = ((local int *)items)[ID];
}

// These are the masks of two bit-fields, with padding above them. A field that is left out is no padding.
// LAUNCH: --global 64 i32[64] i32:0
// FAILS: an uninitialised value is computed with and stored
// FAILS: {out[ID] =}
// LAUNCH: --global 64 i32[64] i32:1
// EXPECT: 0=1
kernel void bit_fields(global int *out, int mended) {
  local uint words[64];
  words[ID] = words[ID] & ~0x3f8 | ID << 3;
  BARRIER;
  if (mended) words[ID] = words[ID] & ~7 | mended;
  BARRIER;
  out[ID] = words[63 - ID];
  OPAQUE;
  out[ID] &= 7;
}

// LAUNCH: --global 64 i32:63
// FAILS: an uninitialised value is printed
// FAILS: {printf(}
// LAUNCH: --global 64 i32:64
// PRINTS: 63
kernel void printed(int count) {
  local int tile[64];
  if (ID < count) tile[ID] = ID;
  BARRIER;
  if (ID == 0) printf("%d\n", tile[63 - ID]);
}

// The fourth element of each vector is padding. That of a single one is not.
// LAUNCH: --global 64 i16[256] i32:0
// EXPECT: 0=126,126,126
// LAUNCH: --global 64 i16[256] i32:63
// FAILS: an uninitialised value is computed with and stored
// FAILS: {out[ID] =}
kernel void three_elements(global short4 *out, int fourths) {
  local short4 vectors[64];
  local short *elements = (local short *)&vectors[ID];
  elements[0] = elements[1] = elements[2] = ID;
  if (ID < fourths) elements[3] = ID;
  BARRIER;
  out[ID] = vectors[63 - ID] + (short)63;
}

// LAUNCH: --global 64 u8[256] i32:0
// FAILS: an uninitialised value is computed with and stored
// FAILS: {out[ID] =}
// LAUNCH: --global 64 u8[256] i32:1
// EXPECT: 0=63,63,2
kernel void three_bytes(global uchar3 *out, int mended) {
  local uchar3 pixels[64];
  local uchar *channels = (local uchar *)&pixels[ID];
  channels[0] = channels[1] = ID;
  if (mended) channels[2] = 1;
  BARRIER;
  out[ID] = pixels[63 - ID] + pixels[ID];
}

// Counting in a bit-field does not depend on the unwritten one below it.
// LAUNCH: --global 64 i32[64] i32:0
// FAILS: an uninitialised value is computed with and stored
// FAILS: {out[ID] =}
// LAUNCH: --global 64 i32[64] i32:1
// EXPECT: 0=1,2
kernel void counted_field(global int *out, int mended) {
  local uint words[64];
  if (mended) words[ID] = words[ID] & ~0x3f8 | ID << 3;
  BARRIER;
  words[63 - ID] = words[63 - ID] & ~0x3f8 | words[63 - ID] + 8 & 0x3f8;
  BARRIER;
  out[ID] = words[ID] >> 3 & 0x7f;
}

// One half of a register is computed with and then dropped. The other still holds mere padding.
// LAUNCH: --global 64 i32[64] i32:0xffff
// EXPECT: 0=7
// LAUNCH: --global 64 i32[64] i32:-1
// FAILS: an uninitialised value is computed with and stored
// FAILS: {out[ID] =}
kernel void other_half(global int *out, uint mask) {
  local ushort halves[128];
  ((local uchar *)&halves[ID])[0] = 7;
  BARRIER;
  uint both = halves[ID] | halves[64 + ID] * 3 << 16;
  __asm__ volatile("" : "+v"(both));
  out[ID] = both & mask;
  OPAQUE;
  out[ID] &= 0xff;
}
