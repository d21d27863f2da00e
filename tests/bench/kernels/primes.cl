// The Miller-Rabin test: nested divergent loops with early exits, round 64-bit remainders.
// LAUNCH: --global 128 u32[128]:1000001..
#include "builtins.h"

static uint times(uint a, uint b, uint modulus) { return (ulong)a * b % modulus; }

static bool is_witness(uint base, uint n) {
  uint twos = __builtin_ctz(n - 1), x = 1;
  for (uint exponent = (n - 1) >> twos; exponent; exponent /= 2, base = times(base, base, n))
    if (exponent & 1) x = times(x, base, n);
  if (x == 1) return false;
  for (; twos; twos--, x = times(x, x, n))
    if (x == n - 1) return false;
  return true;
}

kernel void primes(global uint *numbers) {
  uint n = numbers[get_global_id(0)];
  numbers[get_global_id(0)] = n % 2 && !is_witness(2, n) && !is_witness(7, n) && !is_witness(61, n);
}
