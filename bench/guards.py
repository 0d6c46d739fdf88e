"""Ask `rule enforce` for a guard for real fixes, and replay the commits that came after each.

    python -m bench.guards REPOSITORY ... [--fixes N] [--later N]

The fixes are spread evenly over those that `history` finds, that change one or two source files,
and that have enough later commits. Each gets an entry, and a rule whose words give no hint. The
rule applies to every file with the same ending, tests too. The first proposal is taken unread.

A later commit that the guard blocks is a true block only if a still later fix takes the blocked
line out again. That fix counts as prevented. Every other block counts as false.

The scratch repository borrows REPOSITORY's objects, and not its hooks or git settings. None of the
files that are checked out is run.
"""

import json
import posixpath
import re
import subprocess
import time
from collections import Counter
from pathlib import Path

from bench.fixtures import write, yaml_fields
from bench.gate import git, git_line
from bench.timing import argument_parser, scratch_home
from scarlog.enforcing.replay import replay
from scarlog.store.project import working_project
from scarlog.vcs.repo import open_repo

_SOURCE = r"\.(?:py|[jt]sx?|go|rs|java)$"
_FEWEST_LATER = 200  # commits


def scarlog(root, *arguments):
    done = subprocess.run(
        ["scarlog", *arguments, "--format", "json"], cwd=root, capture_output=True
    )
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def borrow(home, repository):
    root = home / "repository"
    git(home, "init", "-q", "-b", "main", root.name)
    objects = git_line(repository, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    (root / ".git/objects/info/alternates").write_text(f"{objects}\n")
    head = git_line(repository, "rev-parse", "HEAD")
    git(root, "reset", "-q", "--hard", head)
    return root, head


def later_commits(root, commit, head):
    """The oldest first."""
    options = ("--no-merges", "--reverse", "--topo-order", "--ancestry-path")
    return git_line(root, "rev-list", *options, f"{commit}..{head}").split()


def chosen(root, fixes, count):
    too_recent = set(git_line(root, "rev-list", "--no-merges", f"-{_FEWEST_LATER}", "HEAD").split())
    fitting = []
    for fix in fixes:
        changed = git_line(root, "diff", "--name-only", f"{fix['commit']}^", fix["commit"])
        files = [path for path in fix["files"] if path in changed.split("\n")]
        is_source = all(re.search(_SOURCE, path) for path in files)
        if fix["commit"] not in too_recent and is_source and 1 <= len(files) <= 2:
            fitting.append({**fix, "files": files})
    step = max(len(fitting) // count, 1)
    return fitting[::step][:count]


def write_records(root, fix):
    ending = posixpath.splitext(fix["files"][0])[1]
    entry = {
        "found_by": "the history",
        "where": ", ".join(fix["files"]),
        "mechanism": "some-shape",
        "blast_radius": "unmeasured: it is an old fix",
        "cause": "see the commit",
        "fix": "see the commit",
        "pinned_by": "none: it is an old fix",
        "fixed_in": fix["commit"],
    }
    rule = "{id: one, never: repeat it, always: follow the fix, because: it broke, defects: [bug]}"
    files = {
        ".scarlog/lint/scarlog.yaml": "version: 1\ntargets: []\n",
        ".scarlog/defects/bug.yaml": yaml_fields(entry),
        ".scarlog/rules/code.yaml": f'paths: ["**/*{ending}"]\nrules:\n  - {rule}\n',
    }
    write(root, files)


def removers(root, fixes, later, path, text):
    """The later fixes that take the line out, and do not put it back elsewhere."""
    options = ("--format=%H", "--no-merges", f"-S{text.strip()}", f"{later[0]}..{later[1]}")
    found = set()
    for commit in fixes.intersection(git_line(root, "log", *options, "--", path).split()):
        if text.strip() in git(root, "show", f"{commit}^:{path}").decode(errors="replace"):
            diff = git(root, "show", "-U0", commit).decode(errors="replace").split("\n")
            signs = Counter(line[0] for line in diff if line[1:].strip() == text.strip())
            if signs["-"] > signs["+"]:
                found.add(commit)
    return found


def measure(root, head, fix, fix_ids, most_later, counts):
    git(root, "reset", "-q", "--hard", fix["commit"])
    write_records(root, fix)
    started = time.perf_counter()
    proposals = scarlog(root, "rule", "enforce", "one")["proposals"]
    counts["seconds"] += time.perf_counter() - started
    counts["fixes"] += 1
    print(f"{fix['commit'][:8]} {fix['subject'][:90]}")
    if not proposals:
        return
    [(kind, pattern)] = proposals[0].items()
    result = scarlog(root, "rule", "enforce", "one", f"--{kind}={pattern}")
    assert result["accepted"], result
    repo = open_repo(str(root))
    later = later_commits(root, fix["commit"], head)[:most_later]
    [past] = replay(repo, [working_project(repo).enforced[0].guard], later)
    prevented = set()
    false = 0
    for block in past.blocked:
        found = set()
        for path, text in block.lines:
            found |= removers(root, fix_ids, (block.commit, head), path, text)
        prevented |= found
        false += not found
    counts.update(accepted=1, commits=past.commits, false=false, prevented=len(prevented))
    counts["guards with a false block"] += bool(false)
    counts["guards at or over 1 in 100"] += bool(false) and false * 100 >= past.commits
    print(f"    {kind}: {pattern}    <- {result['blocks'][:1]}")
    print(f"    {len(result['matches'])} siblings, {false} false in {past.commits} commits")
    for commit in prevented:
        print(f"    prevented: {git_line(root, 'log', '-1', '--format=%h %s', commit)}")


def summary(name, counts):
    rate = 100 * counts["false"] / max(counts["commits"], 1)
    seconds = counts.pop("seconds", 0) / max(counts["fixes"], 1)
    return f"{name}: {dict(counts)}; {rate:.2f} false in 100 commits; {seconds:.1f} s to propose"


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("repositories", nargs="*", type=lambda text: Path(text).resolve())
    parser.add_argument("--fixes", type=int, default=20, help="of each repository")
    parser.add_argument("--later", type=int, default=1000, help="commits to replay after each")
    args = parser.parse_args()
    if not args.repositories:
        print('The guards were not measured: name some clones, as in HISTORIES="../a ../b".')
        return
    total = Counter()
    for repository in args.repositories:
        counts = Counter()
        with scratch_home() as home:
            root, head = borrow(home, repository)
            fixes = scarlog(root, "history")["fixes"]
            fix_ids = {fix["commit"] for fix in fixes}
            for fix in chosen(root, fixes, args.fixes):
                measure(root, head, fix, fix_ids, args.later, counts)
        total.update(counts)
        print(summary(f"{repository.name} at {head[:8]}", counts))
    print(summary("all", total))


if __name__ == "__main__":
    main()
