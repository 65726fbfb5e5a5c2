"""What a small solve costs from Python, beyond the time that the library reports for that call."""

from statistics import median
from time import perf_counter

import bezzel

REPEATS = 300
MODELS = [("rooks", 8), ("bishops", 8), ("queens", 8), ("kings", 8), ("knights", 8), ("mixed", 4)]

print("| model | Rust, ms | Python, ms | more, ms | ratio |\n|---|--:|--:|--:|--:|")
for name, size in MODELS:
    model = bezzel.load(name, n=size)
    times = []
    for _ in range(REPEATS):
        start = perf_counter()
        found = model.solve()
        times.append((1000 * found.seconds, 1000 * (perf_counter() - start)))
    rust, python = map(median, zip(*times, strict=True))
    more = median(whole - inner for inner, whole in times)
    print(f"| {name}, n = {size} | {rust:.2f} | {python:.2f} | {more:.2f} | {python / rust:.2f} |")
