"""Time `scarlog check` as a whole process, beside `python -c pass` and two other linters of instruction files.

    python -m bench.check_speed [--times 1 10 100] [--runs 9] [--peers FOLDER]

Run it with the Python that has scarlog installed. Runs are interleaved, medians are compared, and every command gets
a scratch home. With SCARLOG_DATA set, the public repositories are timed too. It exits 1 if a target is missed.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.fixtures import scale
from tests.support.corpus import corpus_names, rebuild
from tests.support.scratch import OUTER_ENVIRONMENT, SCRIPTS, Scratch

TARGETS = {1: (12, 40), 10: (40, 200)}  # warm and cold, as multiples of `python -c pass`
SLOW_RUNS = 3  # for commands that take seconds
# A child's peak starts at its parent's size, so a small process stands in between.
PEAK = "import os, sys; print(os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)[2].ru_maxrss)"


def seconds_of(command, root):
    start = time.perf_counter()
    done = subprocess.run(command, cwd=root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    assert done.returncode in (0, 1), command
    return time.perf_counter() - start


def mebibytes_of(command, root):
    done = subprocess.run(
        [sys.executable, "-ISc", PEAK, *command], cwd=root, capture_output=True, check=True
    )
    return int(done.stdout.split()[-1]) / 1024


def measure(repo, runs, peers):
    """Median seconds and peak MiB of each way of checking."""
    entry = min(repo.root.glob("defects/*.yaml"), default=None)

    def edit(stage=False):
        if entry:
            entry.write_text(f"{entry.read_text()}# edited\n")
            if stage:
                repo.git("add", entry)

    ways = {
        "python": ([sys.executable, "-c", "pass"], None),
        "cold": (
            ["scarlog", "check"],
            lambda: shutil.rmtree(repo / ".git/scarlog/cache", ignore_errors=True),
        ),
        "warm": (["scarlog", "check"], None),
        "one entry changed": (["scarlog", "check"], edit),
        "staged": (["scarlog", "check", "--staged"], lambda: edit(stage=True)),
        **{name: ([path], None) for name, path in peers.items()},
    }
    samples = {name: [] for name in ways}
    for number in range(runs):
        for name, (command, prepare) in ways.items():
            if number < SLOW_RUNS or samples[name][0] < 3:
                if prepare:
                    prepare()
                samples[name] += [
                    seconds_of(command, repo.root) for _ in range(5 if name == "python" else 1)
                ]
    results = {}
    for name, (command, prepare) in ways.items():
        if prepare:
            prepare()
        results[name] = statistics.median(samples[name]), mebibytes_of(command, repo.root)
    return results


def show(title, results):
    base = results["python"][0]
    print(title)
    for name, (seconds, memory) in results.items():
        print(
            f"  {name:<18}{seconds * 1000:>9,.0f} ms{seconds / base:>9.1f}x{memory:>7.0f} MiB",
            flush=True,
        )


def clear_environment(home):
    Path(home, ".gitconfig").write_text(
        "[user]\nname = Dev\nemail = dev@example.com\n[gc]\nauto = 0\n"
    )
    os.environ.clear()
    os.environ.update(HOME=home, PATH=os.pathsep.join([str(SCRIPTS), os.defpath]), LANG="C.UTF-8")


def main(options, home):
    peers = (
        {name: options.peers.resolve() / name for name in ("agnix", "whyrule")}
        if options.peers
        else {}
    )
    met = True
    for times in options.times:
        repo = Scratch(scale(home / f"scale{times}", times))
        repo.scarlog("init")
        repo.commit("Adopt scarlog", "--no-verify")
        time.sleep(1.1)  # git reads again each file that is as young as its index
        repo.git("status")
        results = measure(
            repo,
            options.runs,
            {n: path for n, path in peers.items() if times <= 10 or n == "agnix"},
        )
        show(f"{546 * times:,} defects, {500 * times:,} rules, {2000 * times:,} files", results)
        warm = max(results[name][0] for name in ("warm", "one entry changed", "staged"))
        limits = [limit * results["python"][0] for limit in TARGETS.get(times, (float("inf"),) * 2)]
        met &= warm <= limits[0] and results["cold"][0] <= limits[1]
    if "SCARLOG_DATA" in OUTER_ENVIRONMENT:
        each = [measure(rebuild(name, home / name), SLOW_RUNS, peers) for name in corpus_names()]
        names = [name for name in each[0] if name not in ("one entry changed", "staged")]
        medians = {
            name: tuple(statistics.median(one[name][n] for one in each) for n in (0, 1))
            for name in names
        }
        show(f"the median of {len(each)} public repositories", medians)
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--times", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--peers", type=Path, help="the folder that holds agnix and whyrule")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        clear_environment(folder)
        sys.exit(not main(arguments, Path(folder)))
