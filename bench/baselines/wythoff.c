/* Wythoff's game on piles x <= y, with a bitset of the values seen on each line. It is not timed:
   it only vouches for the answer. `wythoff MAX` prints counts and the sum of values. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  if (argc != 2) return 2;
  size_t N = atoi(argv[1]) + 1, W = 3 * N / 64 + 1; /* fewer than 3N options */
  uint64_t *lines = calloc(N * W, 8), *diagonals = calloc(N * W, 8);
  uint64_t positions = 0, sum = 0, zeros = 0;
  for (size_t y = 0; y < N; y++)
    for (size_t x = 0; x <= y; x++) {
      uint64_t *p = lines + x * W, *q = lines + y * W, *r = diagonals + (y - x) * W;
      size_t w = 0;
      while (!~(p[w] | q[w] | r[w])) w++;
      int bit = __builtin_ctzll(~(p[w] | q[w] | r[w]));
      p[w] |= 1ULL << bit, q[w] |= 1ULL << bit, r[w] |= 1ULL << bit;
      size_t m = 64 * w + bit;
      positions++, sum += m, zeros += !m;
    }
  printf("positions=%" PRIu64 " sum=%" PRIu64 " zeros=%" PRIu64 "\n", positions, sum, zeros);
}
