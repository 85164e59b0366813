// The random numbers of the baselines in C.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static uint64_t s0 = 0x9E3779B97F4A7C15u, s1 = 0xBF58476D1CE4E5B9u, s2 = 0x94D049BB133111EBu, s3 = 12345;

static inline uint64_t rotl(uint64_t x, int k) { return (x << k) | (x >> (64 - k)); }

// xoshiro256++, upper half.
static inline uint32_t next(void) {
  uint64_t result = rotl(s0 + s3, 23) + s0, t = s1 << 17;
  s2 ^= s0, s3 ^= s1, s1 ^= s2, s0 ^= s3, s2 ^= t, s3 = rotl(s3, 45);
  return result >> 32;
}

// Unbiased 0..n-1 by multiplying and rejecting.
static inline int below(uint32_t n) {
  uint64_t m = (uint64_t)next() * n;
  if ((uint32_t)m < n)
    while ((uint32_t)m < -n % n) m = (uint64_t)next() * n;
  return m >> 32;
}
