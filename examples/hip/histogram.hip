// An ordinary HIP program. It counts in which tenth of the range from -1 to 1 the sines of some numbers lie.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <numeric>
#include <vector>

template <int Bins> __global__ void sine_histogram(unsigned *result, const float *angles) {
  __shared__ unsigned counts[Bins];
  if (threadIdx.x < Bins) counts[threadIdx.x] = 0;
  __syncthreads();

  float sine = sinf(angles[blockIdx.x * blockDim.x + threadIdx.x]);
  atomicAdd(&counts[min(int((sine + 1) * Bins / 2), Bins - 1)], 1);
  __syncthreads();

  if (threadIdx.x < Bins) atomicAdd(&result[threadIdx.x], counts[threadIdx.x]);
}

int main() {
  std::vector<float> angles(200);
  std::iota(angles.begin(), angles.end(), 0);

  unsigned *result;
  float *on_device;
  if (hipMallocManaged(&result, 10 * sizeof *result) || hipMalloc(&on_device, angles.size() * sizeof(float))) return 1;
  if (hipMemset(result, 0, 10 * sizeof *result)) return 1;
  if (hipMemcpy(on_device, angles.data(), angles.size() * sizeof(float), hipMemcpyHostToDevice)) return 1;
  sine_histogram<10><<<2, 100>>>(result, on_device);
  if (hipDeviceSynchronize()) return 1;
  for (int bin = 0; bin < 10; bin++) std::printf("%u\n", result[bin]);
}
