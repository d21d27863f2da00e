#include "builtins.h"

// Transposes a square matrix through tiles in LDS, so that both the reads and the writes are contiguous.
kernel void transpose(global float *out, global const float *in, uint size) {
  local float tile[8][8 + 1];
  uint x = get_local_id(0), y = get_local_id(1);
  uint left = get_group_id(0) * 8, top = get_group_id(1) * 8;
  tile[y][x] = in[(top + y) * size + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(left + y) * size + top + x] = tile[x][y];
}
