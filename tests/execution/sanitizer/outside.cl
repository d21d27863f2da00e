#include "common.h"

// The last load starts inside the buffer, and runs past it.
// LAUNCH: --global 2 f32[2] f32[7]:1 i32:1
// FAILS: a byte from outside argument 1, of 28 bytes, is computed with and stored
// FAILS: it comes from offset 28
// FAILS: {float4 four =}
// LAUNCH: --global 2 f32[2] f32[7]:1 i32:0
// EXPECT: 0=3,3
kernel void wide(global float *out, global float4 *in, int takes_last) {
  float4 four = in[ID];
  out[ID] = four.x + four.y + four.z + (takes_last ? four.w : 0);
}

// Unlike padding, a byte from outside may not even be copied.
// LAUNCH: --global 2 f32[8] f32[7]:1
// FAILS: a byte from outside argument 1, of 28 bytes, is stored
kernel void copied(global float4 *out, global float4 *in) {
  out[ID] = in[ID];
}

// Whichever variable lies first, one of the two distances leads into the other.
// LAUNCH: --global 64 i32[64] i32:1 i32:0
// FAILS: outside
// FAILS: {out[ID] =}
// LAUNCH: --global 64 i32[64] i32:0 i32:-1
// FAILS: outside
// LAUNCH: --global 64 i32[64] i32:0 i32:0
// EXPECT: 0=0,3
kernel void neighbours(global int *out, int left_distance, int right_distance) {
  local int left[64], right[64];
  left[ID] = ID;
  right[ID] = 2 * ID;
  BARRIER;
  out[ID] = left[(int)ID + left_distance] + right[(int)ID + right_distance];
}

// LAUNCH: --global 64 i32[64] i32:1
// FAILS: a store at offset 256 is outside the LDS variable 'overrun.first', of 256 bytes
// FAILS: {first[ID + distance]}
// LAUNCH: --global 64 i32[64] i32:0
// EXPECT: 0=126,124
kernel void overrun(global int *out, int distance) {
  local int first[64] __attribute__((aligned(64))), second[64];
  first[ID + distance] = ID;
  second[ID] = ID;
  BARRIER;
  out[ID] = first[63 - ID] + second[63 - ID];
}

// One instruction may serve two variables.
// LAUNCH: --global 64 i32[64]
// EXPECT: 0=0,1,4
kernel void either(global int *out) {
  local int odd[64], even[64];
  odd[ID] = ID;
  even[ID] = 2 * ID;
  BARRIER;
  out[ID] = (ID % 2 ? odd : even)[ID];
}

// LAUNCH: --global 64 i32[64] local:256 local:256 i32:1
// FAILS: a byte from outside the LDS of argument 1, of 256 bytes
// FAILS: {out[ID] =}
// LAUNCH: --global 64 i32[64] local:256 local:256 i32:0
// EXPECT: 0=0,2
kernel void arguments(global int *out, local int *first, local int *second, int distance) {
  first[ID] = second[ID] = ID;
  BARRIER;
  out[ID] = first[ID + distance] + second[ID];
}

// Whichever array lies first in the frame, one of the two distances leads into the other.
// LAUNCH: --global 64 i32[64] i32:300 i32:237 i32:0
// FAILS: outside
// FAILS: {out[ID] =}
// LAUNCH: --global 64 i32[64] i32:300 i32:0 i32:237
// FAILS: outside
// FAILS: {out[ID] =}
// LAUNCH: --global 64 i32[64] i32:300 i32:236 i32:236
// EXPECT: 0=708,711
kernel void private_arrays(global int *out, int count, int left_distance, int right_distance) {
  int left[300], right[300];
  for (int index = 0; index < count; index++) left[index] = index, right[index] = 2 * index;
  out[ID] = left[ID + left_distance] + right[ID + right_distance];
}
