#include "../opencl/builtins.h"

#define TILE 16

// c = a * b, for square matrices. Each group makes one tile of c, from tiles of a and b that it copies to LDS.
kernel void matmul(global float *c, global const float *a, global const float *b, uint n) {
  local float a_tile[TILE][TILE], b_tile[TILE][TILE];
  uint i = get_local_id(1), j = get_local_id(0);
  uint row = get_group_id(0) * TILE + i, column = get_group_id(1) * TILE + j;
  float sum = 0;
  for (uint start = 0; start < n; start += TILE) {
    a_tile[i][j] = a[row * n + start + j];
    b_tile[i][j] = b[(start + i) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 0; k < TILE; k++)
      sum += a_tile[i][k] * b_tile[k][j];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}
