// HIP-style C++ that needs no ROCm headers.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))

// clang looks for this when it meets a kernel.
extern "C" int hipLaunchKernel(...);

template <unsigned Bins> struct Histogram {
  unsigned counts[Bins];

  __device__ void add(unsigned bin, unsigned count) { __atomic_fetch_add(&counts[bin % Bins], count, __ATOMIC_RELAXED); }
};

__device__ static void syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// Counts the last decimal digits of squares, first in LDS and then in the result.
extern "C" __global__ void last_digits(Histogram<10> *result, const unsigned *numbers) {
  __shared__ Histogram<10> own;
  unsigned thread = __builtin_amdgcn_workitem_id_x();
  unsigned number = numbers[__builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() + thread];
  if (thread < 10) own.counts[thread] = 0;
  syncthreads();
  own.add(number * number, 1);
  syncthreads();
  if (thread < 10) result->add(thread, own.counts[thread]);
}
