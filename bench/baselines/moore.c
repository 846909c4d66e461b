/* The plain way: Moore's Nim on four piles, up to two at once, one mex over all options per position.
   As in the rule file, every ordered pair of piles is tried. Every arrangement of a position is
   stored, so that the inner loop reads memory in order.
   Build with cc -O3 -march=native. `moore MAX` prints counts and the sum of values. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#define G(a, b, c, d) g[(((a) * N + (b)) * N + (c)) * N + (d)]
int main(int argc, char **argv) {
  if (argc != 2) return 2;
  size_t N = atoi(argv[1]) + 1, p[4];
  uint16_t *g = calloc(N * N * N * N, sizeof *g);
  uint32_t *seen = calloc(65536, sizeof *seen), stamp = 0;
  uint64_t positions = 0, sum = 0, zeros = 0;
  /* piles i and j move; piles k and l stay */
  struct { int i, j, k, l; } pairs[12];
  for (int i = 0, n = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) {
      if (i == j) continue;
      int k = 0;
      while (k == i || k == j) k++;
      pairs[n].i = i, pairs[n].j = j, pairs[n].k = k, pairs[n++].l = 6 - i - j - k;
    }
  for (p[3] = 0; p[3] < N; p[3]++)
    for (p[2] = 0; p[2] <= p[3]; p[2]++)
      for (p[1] = 0; p[1] <= p[2]; p[1]++)
        for (p[0] = 0; p[0] <= p[1]; p[0]++) {
          stamp++;
          for (int n = 0; n < 12; n++) {
            size_t a = p[pairs[n].i], b = p[pairs[n].j], c = p[pairs[n].k], d = p[pairs[n].l];
            for (size_t u = 0; u < a; u++)
              for (size_t v = 0; v <= b; v++) seen[G(d, c, u, v)] = stamp;
          }
          uint16_t m = 0;
          while (seen[m] == stamp) m++;
          for (int n = 0; n < 12; n++) {
            size_t a = p[pairs[n].i], b = p[pairs[n].j], c = p[pairs[n].k], d = p[pairs[n].l];
            G(c, d, a, b) = G(d, c, a, b) = m;
          }
          positions++, sum += m, zeros += !m;
        }
  printf("positions=%" PRIu64 " sum=%" PRIu64 " zeros=%" PRIu64 "\n", positions, sum, zeros);
}
