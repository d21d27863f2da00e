// The pull of all bodies on each: uniform loads, roots and divisions.
// LAUNCH: --global 128 f32[512] f32[512]:0.. u32:128
#include "builtins.h"

kernel void nbody(global float4 *restrict pull, global const float4 *restrict bodies, uint count) {
  float3 own = bodies[get_global_id(0)].xyz, sum = 0;
#pragma unroll 4
  for (uint i = 0; i < count; i++) {
    float3 to = bodies[i].xyz - own;
    float square = to.x * to.x + to.y * to.y + to.z * to.z + 0.01f;
    sum += to * (bodies[i].w / (square * __builtin_sqrtf(square)));
  }
  pull[get_global_id(0)] = (float4)(sum, 0);
}
