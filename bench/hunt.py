"""Time `scarlog hunt` at two sizes, with a pattern for each mechanism.

    python -m bench.hunt [--runs 3]

It exits 1 if ten times the size takes more than ten times as long.
"""

import re
import sys
from statistics import median

from bench.fixtures import scale, write
from bench.timing import argument_parser, scratch_home, timed

# By the number of the mechanism. The first matches each file of one area, and the second nothing.
HUNTS = {
    "scoped": lambda number: f"{{regex: 'return 1', paths: ['src/area{number // 4}/**']}}",
    "unscoped": lambda number: f"'legacy_{number}\\('",
}


def seconds_of_each(root, runs):
    entries = "".join(path.read_text() for path in root.glob("defects/*.yaml"))
    names = sorted(set(re.findall(r'(?m)^mechanism: "(.*)"', entries)))
    seconds = {}
    for kind, hunt_of in HUNTS.items():
        for number, name in enumerate(names):
            write(root, {f"defects/mechanisms/{name}.yaml": f"hunt: {hunt_of(number)}\n"})
        samples = [timed(["scarlog", "hunt"], root, codes=(0, 1))[0] for _ in range(runs + 1)]
        seconds[kind] = median(samples[1:])  # the first run fills the cache
    return seconds


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    with scratch_home() as home:
        small = seconds_of_each(scale(home / "small", 1), runs)
        large = seconds_of_each(scale(home / "large", 10), runs)
    for kind in HUNTS:
        growth = large[kind] / small[kind]
        print(f"{kind:<10}{small[kind]:>6.2f} s{large[kind]:>8.2f} s{growth:>7.1f}x")
    return all(large[kind] <= 10 * small[kind] for kind in HUNTS)


if __name__ == "__main__":
    sys.exit(not main())
