"""The usual script: three-pile amalgamation Nim (threshold 2) by memoised mex.

Usage: memo.py MAX
"""

import sys
from functools import cache

sys.setrecursionlimit(100000)


@cache
def g(p: tuple[int, ...]) -> int:
    s = set()
    for i in range(3):
        a, b, c = p[i], p[i - 1], p[i - 2]
        for x in range(a):
            s.add(g(tuple(sorted((x, b, c)))))
        if b >= 2 and c >= 2:
            s.add(g(tuple(sorted((a, b + c, 0)))))
    m = 0
    while m in s:
        m += 1
    return m


n = int(sys.argv[1])
v = [g((a, b, c)) for c in range(n + 1) for b in range(c + 1) for a in range(b + 1)]
print(f"n={n} positions={len(v)} sum={sum(v)} max={max(v)} zeros={v.count(0)}")
