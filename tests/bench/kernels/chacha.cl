// One block of the ChaCha20 stream for each work-item: a long straight run of integer operations.
// LAUNCH: --global 256 u32[4096] u32[16]:1..
#include "builtins.h"

#define MIX(a, b, d, n) s[a] += s[b], s[d] = __builtin_rotateleft32(s[d] ^ s[a], n)
#define QUARTER(a, b, c, d) MIX(a, b, d, 16), MIX(c, d, b, 12), MIX(a, b, d, 8), MIX(c, d, b, 7)

kernel void chacha(global uint16 *out, global const uint16 *key) {
  uint16 start = *key;
  start.sc += get_global_id(0);
  uint s[16];
#pragma unroll
  for (uint i = 0; i < 16; i++) s[i] = start[i];
#pragma unroll
  for (uint round = 0; round < 10; round++) {
    QUARTER(0, 4, 8, 12), QUARTER(1, 5, 9, 13), QUARTER(2, 6, 10, 14), QUARTER(3, 7, 11, 15);
    QUARTER(0, 5, 10, 15), QUARTER(1, 6, 11, 12), QUARTER(2, 7, 8, 13), QUARTER(3, 4, 9, 14);
  }
#pragma unroll
  for (uint i = 0; i < 16; i++) start[i] += s[i];
  out[get_global_id(0)] = start;
}
