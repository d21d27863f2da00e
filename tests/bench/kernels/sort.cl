// A bitonic sort of 256 keys in LDS: many small divergent blocks between barriers.
// LAUNCH: --global 256 --local 128 u32[512]:9,4,77,1,30,8,2
#include "builtins.h"

kernel __attribute__((reqd_work_group_size(128, 1, 1))) void sort(global uint *all) {
  local uint keys[256];
  global uint *own = all + get_group_id(0) * 256;
  uint item = get_local_id(0);
  keys[item] = own[item], keys[item + 128] = own[item + 128];
#pragma unroll
  for (uint run = 1; run < 256; run *= 2)
#pragma unroll
    for (uint step = run; step > 0; step /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      uint low = 2 * item - item % step, first = keys[low], second = keys[low + step];
      if ((first > second) == !(item & run)) keys[low] = second, keys[low + step] = first;
    }
  barrier(CLK_LOCAL_MEM_FENCE);
  own[item] = keys[item], own[item + 128] = keys[item + 128];
}
