"""Time `scarlog history` beside `git log --no-merges --numstat`.

    python -m bench.history [REPOSITORY...] [--commits N]

Without a repository it makes up a history of N commits, in which every fifth is a fix. A repository
is cloned without its hooks or settings, and none of its files is checked out.
"""

import random
import shutil
import statistics
from itertools import accumulate
from pathlib import Path

from bench.gate import git
from bench.timing import argument_parser, peak_memory, scratch_home, timed

_GIT_LOG = ["git", "log", "--no-merges", "--numstat"]
_HISTORY = ["scarlog", "history"]
_LINES_IN_A_FILE = 120
_COMMITS_FOR_EACH_FILE = 50


def made_up_history(count):
    """As input for `git fast-import`."""
    draw = random.Random(count)
    words = ["".join(draw.choices("bcdfghklmnprstvz", k=3)) + "ora" for _ in range(3000)]
    weights = list(accumulate(1 / rank for rank in range(10, len(words) + 10)))

    def phrase(length, joiner):
        return joiner.join(draw.choices(words, cum_weights=weights, k=length))

    def line(number):
        if number % 10 == 0:
            return f"def {phrase(2, '_')}(order):\n"
        return f"    {phrase(1, '')} = {phrase(2, '_')}(order, {draw.randrange(999)})\n"

    files = {}
    for number in range(count):
        index = int(count / _COMMITS_FOR_EACH_FILE * draw.random() ** 2)  # some files are hot
        path = f"src/part{index % 40}/module{index}.py"
        if path not in files:
            files[path] = list(map(line, range(_LINES_IN_A_FILE)))
        for position in draw.sample(range(_LINES_IN_A_FILE), 3):
            files[path][position] = line(position)
        verb = "Fix" if number % 5 == 0 else "Add"
        message = f"{verb} {phrase(4, ' ')}\n\n{phrase(20, ' ')}\n"
        text = "".join(files[path])
        time = 10**9 + number * 3000
        yield (
            f"commit refs/heads/main\ncommitter Dev <dev@example.com> {time} +0000\n"
            f"data {len(message)}\n{message}M 100644 inline {path}\ndata {len(text)}\n{text}\n"
        ).encode()


def measure(name, root):
    def cold():
        shutil.rmtree(root / ".git/scarlog", ignore_errors=True)
        return timed(_HISTORY, root)[0]

    def after_new_commits():
        git(root, "update-ref", "HEAD", "HEAD~20")
        shutil.rmtree(root / ".git/scarlog")
        peak, _ = peak_memory(_HISTORY, root)
        git(root, "update-ref", "HEAD", head)
        return peak, timed(_HISTORY, root)[0]

    head = git(root, "rev-parse", "HEAD").decode().strip()
    count = int(git(root, "rev-list", "--count", "HEAD"))
    runs = range(3 if count < 20_000 else 1)
    log, first = map(
        statistics.median, zip(*[(timed(_GIT_LOG, root)[0], cold()) for _ in runs], strict=True)
    )
    memory, later = after_new_commits()
    same = statistics.median(timed(_HISTORY, root)[0] for _ in range(3))
    cells = (
        f"{count:,}",
        f"{log:.1f} s",
        f"{first:.1f} s, {first / log:.1f}×",
        f"{memory:.0f} MiB",
    )
    print(f"| {name} | {' | '.join(cells)} | {later:.2f} s | {same:.2f} s |", flush=True)


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("repositories", nargs="*", type=lambda text: Path(text).resolve())
    parser.add_argument("--commits", type=int, default=10_000)
    args = parser.parse_args()
    print("| Repository | Commits | `git log` | Cold | Peak memory | 20 new commits | None |")
    with scratch_home() as home:
        for number, source in enumerate(args.repositories):
            git(home, "clone", "-q", "--shared", "--no-checkout", source, str(number))
            measure(source.name, home / str(number))
        if not args.repositories:
            git(home, "init", "-q", "-b", "main", "made-up")
            root = home / "made-up"
            git(root, "fast-import", "--quiet", stdin=b"".join(made_up_history(args.commits)))
            git(root, "repack", "-qadf")
            git(root, "reset", "-q", "--hard")
            measure("made up", root)


if __name__ == "__main__":
    main()
