/* The plain way: Chomp on three rows a >= b >= c, one mex over all options per position.
   Build with cc -O3 -march=native. `chomp MAX` prints counts and the sum of values. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define G(a, b, c) g[((a) * N + (b)) * N + (c)]
int main(int argc, char **argv) {
  if (argc != 2) return 2;
  size_t N = atoi(argv[1]) + 1;
  uint16_t *g = calloc(N * N * N, sizeof *g);
  uint32_t *seen = calloc(65536, sizeof *seen), stamp = 0;
  uint64_t positions = 0, sum = 0, zeros = 0;
  for (size_t a = 1; a < N; a++)
    for (size_t b = 0; b <= a; b++)
      for (size_t c = 0; c <= b; c++) {
        stamp++;
        for (size_t i = 1; i < a; i++) seen[G(i, MIN(b, i), MIN(c, i))] = stamp;
        for (size_t i = 0; i < b; i++) seen[G(a, i, MIN(c, i))] = stamp;
        for (size_t i = 0; i < c; i++) seen[G(a, b, i)] = stamp;
        uint16_t m = 0;
        while (seen[m] == stamp) m++;
        G(a, b, c) = m;
        positions++, sum += m, zeros += !m;
      }
  printf("positions=%" PRIu64 " sum=%" PRIu64 " zeros=%" PRIu64 "\n", positions, sum, zeros);
}
