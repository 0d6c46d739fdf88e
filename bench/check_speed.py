"""Time `scarlog check` as a whole process, beside `python -c pass` and two other linters.

    python -m bench.check_speed [--times 1 10 100] [--runs 9] [--peers FOLDER]

Run it with the Python that has scarlog installed. Runs are interleaved, and medians are compared.
With SCARLOG_DATA set, the public repositories are timed too. It exits 1 if a target is missed.
"""

import shutil
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench.fixtures import scale
from bench.timing import EMPTY_PYTHON, argument_parser, peak_memory, scratch_home, timed
from tests.support.corpus import corpus_names, rebuild
from tests.support.scratch import OUTER_ENVIRONMENT, Scratch

TARGETS = {1: (10, 30), 10: (22, 100)}  # warm and cold, as multiples of `python -c pass`
SLOW_SECONDS = 3
SLOW_RUNS = 3  # for a command that takes longer than that
AFTER_AN_EDIT = ("one entry changed", "staged")


class Result(NamedTuple):
    seconds: float
    mebibytes: float


def ways_to_check(repo, peers):
    """By name, a command and what to do before each run of it."""
    entry = min(repo.root.glob("defects/*.yaml"), default=None)

    def nothing():
        pass

    def delete_cache():
        shutil.rmtree(repo / ".git/scarlog/cache", ignore_errors=True)

    def edit():
        entry.write_text(f"{entry.read_text()}# edited\n")

    def edit_and_stage():
        edit()
        repo.git("add", entry)

    ways = {
        "python": (EMPTY_PYTHON, nothing),
        "cold": (["scarlog", "check"], delete_cache),
        "warm": (["scarlog", "check"], nothing),
    }
    if entry:
        ways["one entry changed"] = (["scarlog", "check"], edit)
        ways["staged"] = (["scarlog", "check", "--staged"], edit_and_stage)
    for name, path in peers.items():
        ways[name] = ([path], nothing)
    return ways


def measure(repo, runs, peers):
    ways = ways_to_check(repo, peers)
    samples = {name: [] for name in ways}
    for number in range(runs):
        for name, (command, prepare) in ways.items():
            if number >= SLOW_RUNS and samples[name][0] >= SLOW_SECONDS:
                continue
            prepare()
            repeats = 5 if name == "python" else 1
            for _ in range(repeats):
                seconds, _ = timed(command, repo.root, codes=(0, 1))
                samples[name].append(seconds)
    results = {}
    for name, (command, prepare) in ways.items():
        prepare()
        mebibytes, _ = peak_memory(command, repo.root)
        results[name] = Result(median(samples[name]), mebibytes)
    return results


def show(title, results):
    print(title)
    for name, (seconds, mebibytes) in results.items():
        multiple = seconds / results["python"].seconds
        figures = f"{seconds * 1000:>9,.0f} ms{multiple:>9.1f}x{mebibytes:>7.0f} MiB"
        print(f"  {name:<18}{figures}", flush=True)


def meets_targets(times, results):
    if times not in TARGETS:
        return True
    warm_limit, cold_limit = TARGETS[times]
    base = results["python"].seconds
    warm = max(results[name].seconds for name in ("warm", *AFTER_AN_EDIT))
    return warm / base <= warm_limit and results["cold"].seconds / base <= cold_limit


def measure_generated(home, times, runs, peers):
    repo = Scratch(scale(home / f"scale{times}", times))
    repo.scarlog("init")
    repo.commit("Adopt scarlog", "--no-verify")
    time.sleep(1.1)  # git reads again each file that is as young as its index
    repo.git("status")
    if times > 10:  # whyrule would take many minutes
        peers = {name: path for name, path in peers.items() if name != "whyrule"}
    results = measure(repo, runs, peers)
    show(f"{546 * times:,} defects, {500 * times:,} rules, {2000 * times:,} files", results)
    return meets_targets(times, results)


def measure_public(home, peers):
    each = [measure(rebuild(name, home / name), SLOW_RUNS, peers) for name in corpus_names()]
    medians = {}
    for name in ("python", "cold", "warm", *peers):
        seconds = median(results[name].seconds for results in each)
        mebibytes = median(results[name].mebibytes for results in each)
        medians[name] = Result(seconds, mebibytes)
    show(f"the median of {len(each)} public repositories", medians)


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("--times", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--peers", type=Path, help="the folder that holds agnix and whyrule")
    options = parser.parse_args()
    peers = {}
    if options.peers:
        peers = {name: options.peers.resolve() / name for name in ("agnix", "whyrule")}
    with scratch_home() as home:
        met = [measure_generated(home, times, options.runs, peers) for times in options.times]
        if "SCARLOG_DATA" in OUTER_ENVIRONMENT:
            measure_public(home, peers)
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
