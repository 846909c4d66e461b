/* The plain way: Kayles, one mex over all options per heap. As in the rule file, a split is tried
   both ways round. Build with cc -O3 -march=native. `kayles MAX` prints counts and the sum of values. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  if (argc != 2) return 2;
  size_t N = atoi(argv[1]) + 1;
  uint16_t *g = calloc(N, sizeof *g);
  uint32_t *seen = calloc(65536, sizeof *seen), stamp = 0;
  uint64_t positions = 0, sum = 0, zeros = 0;
  for (size_t n = 0; n < N; n++) {
    stamp++;
    for (size_t k = 1; k <= 2 && k <= n; k++)
      for (size_t a = 0; a <= n - k; a++) seen[g[a] ^ g[n - k - a]] = stamp;
    uint16_t m = 0;
    while (seen[m] == stamp) m++;
    g[n] = m;
    positions++, sum += m, zeros += !m;
  }
  printf("positions=%" PRIu64 " sum=%" PRIu64 " zeros=%" PRIu64 "\n", positions, sum, zeros);
}
