"""Age a log: write entries for 20 real fixes, and replay the next 500 commits with `check --fix`.

    python -m bench.ageing REPOSITORY [--commits N] [--fixes N] [--every N]

The fixes are the latest that add a named test, and lines of their own to a source file. Of the
stretches of the first-parent history with enough of them before it, it takes the one with the most
renames.

The result is judged without scarlog. A fix's code still exists where `git grep` finds lines that it
wrote, and its test exists where `git grep` finds the test's name.

The scratch repository borrows REPOSITORY's objects, and not its hooks or git settings. None of the
files that are checked out is run.
"""

import json
import re
import subprocess
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML

from bench.gate import git, git_line
from bench.timing import argument_parser, scratch_home

_SOURCE = r"\.(?:py|[jt]sx?|go|rs)$"
_TEST_FILE = r"(?i)(?:^|/)(?:tests?|__tests__)/|[._](?:test|spec)\.|(?:^|/)test_"
_TEST_NAME = (
    r"^\+\s*(?:(?:async )?def (test\w+)|func (Test\w+)|fn (test\w+)"
    r"""|(?:it|test)\(['"]([^'"\\`$]{12,})['"],)"""
)
_NOT_CODE = r"#|//|/?\*|import |from |use |\"\"\""
_SHORTEST_LINE = 25
_STEP = 100  # commits between two starts that are tried
_MOST_TRIED = 600  # commits before a start


class Fix(NamedTuple):
    commit: str
    file: str
    line: int
    lines: list[str]  # that it wrote, and that no other file has
    test_file: str
    test: str


def busiest_starts(root, history, length):
    """Positions in the history, first those after which most source files are renamed."""
    options = ("--first-parent", "-m", "-M", "--diff-filter=R", "--name-only", "--format=%x00%H")
    renames = Counter()
    log = subprocess.run(["git", "log", *options, history[-1]], cwd=root, capture_output=True)
    for record in log.stdout.decode(errors="replace").split("\0")[1:]:
        commit, *paths = record.split()
        renames[commit] = sum(1 for path in paths if re.search(_SOURCE, path))
    counts = [renames[commit] for commit in history]
    last = len(history) - length - 1
    starts = range(last, 0, -_STEP)
    return sorted(starts, key=lambda start: -sum(counts[start + 1 : start + 1 + length]))


def fixes_before(root, start, most):
    options = ("--min-parents=1", "--no-merges", "-i", "--grep=fix", f"-{_MOST_TRIED}")
    found = (
        as_fix(root, commit, start)
        for commit in git_line(root, "rev-list", *options, start).split()
    )
    return list(islice(filter(None, found), most))


def files_with(root, commit, text, *options):
    command = ["git", "grep", "-l", "-z", "-I", "-F", *options, "-e", text, commit, "--"]
    found = subprocess.run(command, cwd=root, capture_output=True).stdout.decode(errors="replace")
    paths = [row.partition(":")[2] for row in found.split("\0")[:-1]]
    return [path for path in paths if re.search(_SOURCE, path)]


def added_lines(root, commit, path):
    """By their numbers."""
    added = {}
    number = 0
    for line in git_line(root, "diff", "-U0", f"{commit}^", commit, "--", path).split("\n"):
        if header := re.match(r"@@ \S+ \+(\d+)", line):
            number = int(header[1])
        elif line.startswith("+") and not line.startswith("+++"):
            added[number] = line[1:].strip()
            number += 1
    return added


def as_fix(root, commit, start):
    """None unless its code and its test are still in their files at the start."""
    if not re.search(r"(?i)\bfix", git_line(root, "log", "-1", "--format=%s", commit)):
        return None
    paths = git_line(root, "diff", "--name-only", "--no-renames", f"{commit}^", commit).split("\n")
    paths = [path for path in paths if re.search(_SOURCE, path)]
    tests = [path for path in paths if re.search(_TEST_FILE, path)]
    sources = [path for path in paths if path not in tests]
    if not tests or not 1 <= len(sources) <= 3:
        return None
    test_diff = git_line(root, "diff", "-U0", f"{commit}^", commit, "--", tests[0])
    test = re.search(_TEST_NAME, test_diff, re.MULTILINE)
    if not test or files_with(root, start, test[test.lastindex], "-w") != tests[:1]:
        return None
    own = {}
    for number, line in list(added_lines(root, commit, sources[0]).items())[:40]:
        is_code = len(line) >= _SHORTEST_LINE and not re.match(_NOT_CODE, line)
        if is_code and len(own) < 8 and files_with(root, start, line) == sources[:1]:
            own[number] = line
    if not own:
        return None
    return Fix(commit, sources[0], min(own), list(own.values()), tests[0], test[test.lastindex])


def entry_path(root, fix):
    return root / f".scarlog/defects/fix-{fix.commit[:8]}.yaml"


def write_entry(root, fix):
    fields = {
        "found_by": "the history",
        "where": f"{fix.file}:{fix.line}",
        "mechanism": f"shape-{fix.commit[:8]}",
        "blast_radius": "unmeasured: it is an old fix",
        "cause": f"see {fix.commit}",
        "fix": f"see {fix.commit}",
        "pinned_by": f"{fix.test_file}::{fix.test}",
        "fixed_in": fix.commit,
    }
    entry_path(root, fix).parent.mkdir(parents=True, exist_ok=True)
    entry_path(root, fix).write_text("".join(f"{k}: {json.dumps(v)}\n" for k, v in fields.items()))


def check_out(root, commit, missing):
    """Stage the commit's files beside the log. A partial clone's missing ones are left out."""
    git(root, "rm", "-rq", "--cached", "--ignore-unmatch", ".scarlog")
    rows = git(root, "ls-tree", "-rz", commit).split(b"\0")[:-1]
    kept = [row for row in rows if row.split(maxsplit=3)[2] not in missing]
    if len(kept) < len(rows):
        (root / ".git/index").rename(root / ".git/index.kept")
        git(root, "update-index", "-z", "--index-info", stdin=b"\0".join([*kept, b""]))
        commit = git_line(root, "write-tree")
        (root / ".git/index.kept").rename(root / ".git/index")
    git(root, "read-tree", "--reset", "-u", commit)


def commit_log(root):
    git(root, "add", "-f", ".scarlog")
    commit = git_line(root, "commit-tree", "-p", "HEAD", "-m", "Next", git_line(root, "write-tree"))
    git(root, "update-ref", "HEAD", commit)


def replay(root, stretch, every):
    objects = git(root, "rev-list", "--objects", "--missing=print", stretch[-1], "--")
    missing = {line[1:] for line in objects.splitlines() if line.startswith(b"?")}
    git(root, "update-ref", "HEAD", stretch[0])
    git(root, "read-tree", "--empty")
    for count, commit in enumerate(stretch):
        check_out(root, commit, missing)
        if count and (count % every == 0 or commit == stretch[-1]):
            done = subprocess.run(["scarlog", "check", "--fix"], cwd=root, capture_output=True)
            assert done.returncode in (0, 1) and b"Traceback" not in done.stderr, done.stderr
        commit_log(root)


def judge(root, fix, counts):
    """Count one entry, and print it unless it was right without any repair."""
    entry = YAML(typ="base").load(entry_path(root, fix))
    file = entry["where"].partition(":")[0]
    test_file, _, test = entry["pinned_by"].partition("::")
    homes = Counter(path for line in fix.lines for path in files_with(root, "HEAD", line))
    test_homes = files_with(root, "HEAD", fix.test, "-w")
    has_test = test_file in files_with(root, "HEAD", re.split("::| > ", test)[-1], "-w")
    is_wrong = (root / file).exists() and bool(homes) and file not in homes
    is_wrong = is_wrong or (test_file != fix.test_file and not has_test)
    verdict = "gone"
    if homes and test_homes:
        verdict = "lead" if file in homes and has_test else "lost"
        counts["exist"] += 1
        counts["lead unrepaired"] += fix.file in homes and fix.test_file in test_homes
    counts[verdict] += 1
    counts["wrong"] += is_wrong
    if is_wrong or verdict == "lost" or (file, test_file, test) != (fix.file, *fix[-2:]):
        print(f"{verdict}{', WRONG' * is_wrong}: {fix.commit[:8]}")
        print(f"  {fix.file} -> {file}; its lines are in {dict(homes)}")
        print(f"  {fix.test_file}::{fix.test} -> {entry['pinned_by']}; it is in {test_homes}")


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("repository", type=lambda text: Path(text).resolve())
    parser.add_argument("--commits", type=int, default=500)
    parser.add_argument("--fixes", type=int, default=20)
    parser.add_argument("--every", type=int, default=1, help="commits between two `check --fix`")
    args = parser.parse_args()
    with scratch_home() as home:
        root = home / "repository"
        git(home, "init", "-q", "-b", "main", root.name)
        objects = git_line(
            args.repository, "rev-parse", "--path-format=absolute", "--git-path", "objects"
        )
        (root / ".git/objects/info/alternates").write_text(f"{objects}\n")
        history = git_line(
            args.repository, "rev-list", "--first-parent", "--reverse", "HEAD"
        ).split()
        for start in busiest_starts(root, history, args.commits):
            fixes = fixes_before(root, history[start], args.fixes)
            if len(fixes) == args.fixes:
                break
        else:
            raise SystemExit(f"no stretch has {args.fixes} fixes with a named test before it")
        for fix in fixes:
            write_entry(root, fix)
        (root / ".scarlog/lint").mkdir(parents=True)
        (root / ".scarlog/lint/scarlog.yaml").write_text(
            "version: 1\nchecks: {stale-output: off}\n"
        )
        stretch = history[start : start + args.commits + 1]
        replay(root, stretch, args.every)
        counts = Counter()
        for fix in fixes:
            judge(root, fix, counts)
    print(f"{len(fixes)} fixes, {len(stretch) - 1} commits from {stretch[0][:8]}: {dict(counts)}")


if __name__ == "__main__":
    main()
