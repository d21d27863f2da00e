// A 5 x 5 binomial blur of RGBA bytes: narrow loads, clamps and 16-bit vectors.
// LAUNCH: --global 32,32 --local 16,4 u8[4096] u8[4096]:0.. i32:32 i32:32
#include "builtins.h"

static int inside(int at, int size) { return at < 0 ? 0 : at >= size ? size - 1 : at; }

kernel void blur(global uchar4 *out, global const uchar4 *in, int width, int height) {
  const ushort weights[5] = {1, 4, 6, 4, 1};
  int x = get_global_id(0), y = get_global_id(1);
  ushort4 sum = 128;
#pragma unroll
  for (int i = 0; i < 25; i++) {
    uchar4 pixel = in[inside(y + i / 5 - 2, height) * width + inside(x + i % 5 - 2, width)];
    sum += __builtin_convertvector(pixel, ushort4) * (ushort)(weights[i / 5] * weights[i % 5]);
  }
  out[y * width + x] = __builtin_convertvector(sum >> (ushort)8, uchar4);
}
