// A matrix product with 64 x 64 tiles in LDS, and 8 x 8 results in each work-item's registers.
// LAUNCH: --global 32,32 --local 8,8 f32[65536] f32[65536]:1,2,-1 f32[65536]:0.5,3,-2,1,7 u32:256
#include "builtins.h"

kernel __attribute__((reqd_work_group_size(8, 8, 1)))
void gemm(global float *c, global const float *a, global const float *b, uint n) {
  local float a_tile[16][64], b_tile[16][64];
  uint x = get_local_id(0), y = get_local_id(1), item = y * 8 + x;
  uint left = get_group_id(0) * 64, top = get_group_id(1) * 64;
  float sums[8][8] = {0};
  for (uint depth = 0; depth < n; depth += 16) {
#pragma unroll
    for (uint k = 0; k < 16; k++) {
      a_tile[k][item] = a[(depth + k) * n + top + item];
      b_tile[k][item] = b[(depth + k) * n + left + item];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint k = 0; k < 16; k++)
#pragma unroll
      for (uint i = 0; i < 64; i++) sums[i / 8][i % 8] += a_tile[k][y * 8 + i / 8] * b_tile[k][x * 8 + i % 8];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#pragma unroll
  for (uint i = 0; i < 64; i++) c[(top + y * 8 + i / 8) * n + left + x * 8 + i % 8] = sums[i / 8][i % 8];
}
