"""Replay a repository's last commits through the commit-msg hook, and list those that it refuses.

    python -m bench.gate REPOSITORY [--last N] [--rev REV] [--labels FILE]

FILE is JSON whose `labels` each have a `commit` and `fix`, as in bench/gate_labels.json.

The scratch repository borrows REPOSITORY's objects and nothing else: not its hooks, not its git
settings. No file is checked out, so none of its code can run.
"""

import json
import subprocess
from pathlib import Path

from bench.timing import argument_parser, scratch_home

_SETTINGS = ".scarlog/lint/scarlog.yaml"


def git(root, *args, stdin=b""):
    done = subprocess.run(["git", *args], cwd=root, input=stdin, capture_output=True)
    if done.returncode:
        raise SystemExit(f"`git {args[0]}` failed in {root}: {done.stderr.decode().strip()}")
    return done.stdout


def git_line(root, *args):
    return git(root, *args).decode(errors="replace").strip()


def adopt(root, source):
    (root / _SETTINGS).parent.mkdir(parents=True)
    (root / _SETTINGS).write_text("version: 1\n")
    git(root, "init", "-q", "-b", "main")
    subprocess.run(["scarlog", "init"], cwd=root, capture_output=True, check=True)
    (root / ".git/hooks/pre-commit").unlink()
    objects = git_line(source, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    (root / ".git/objects/info/alternates").write_text(f"{objects}\n")


def changed_files(root, commit):
    """The files before and after the commit, each as input for `git update-index`.

    A file whose content the clone lacks, as a partial clone may, is left out.
    """
    options = ("-r", "-z", "--root", "--no-commit-id", "--no-renames")
    rows = git(root, "diff-tree", *options, commit).split(b"\0")[:-1]
    objects = git(root, "rev-list", "--objects", "--missing=print", "--max-count=2", commit)
    missing = {line[1:] for line in objects.splitlines() if line.startswith(b"?")}
    before = after = b""
    for header, path in zip(rows[::2], rows[1::2], strict=True):
        old_mode, new_mode, old_id, new_id, _ = header.removeprefix(b":").split()
        if missing & {old_id, new_id}:
            continue
        before += b"%s %s\t%s\0" % (old_mode, old_id, path)
        after += b"%s %s\t%s\0" % (new_mode, new_id, path)
    return before, after


def is_refused(root, commit):
    """Make the commit again, with its own message, on top of the files that it changes."""
    before, after = changed_files(root, commit)
    git(root, "read-tree", "--empty")
    git(root, "add", _SETTINGS)
    git(root, "update-index", "-z", "--index-info", stdin=before)
    parent = git_line(root, "commit-tree", "-m", "Before", git_line(root, "write-tree"))
    git(root, "update-ref", "HEAD", parent)
    git(root, "update-index", "-z", "--index-info", stdin=after)
    message = git(root, "log", "-1", "--format=%B", commit)
    command = ["git", "commit", "-q", "--allow-empty", "--allow-empty-message", "-F", "-"]
    done = subprocess.run(command, cwd=root, input=message, capture_output=True)
    output = (done.stdout + done.stderr).decode(errors="replace")
    if done.returncode and "missing-defect" not in output:
        print(f"failed for another reason: {commit}\n{output}")
    return done.returncode != 0 and "missing-defect" in output


def score(refused, labels):
    fixes = {commit for commit, is_fix in labels.items() if is_fix}
    judged = refused & labels.keys()
    right = len(judged & fixes)
    return {
        "labelled": len(labels),
        "fixes": len(fixes),
        "refused_fixes": right,
        "refused_others": len(judged) - right,
        "precision": round(right / len(judged), 2) if judged else None,
        "recall": round(right / len(fixes), 2) if fixes else None,
    }


def replay(root, commits, labels):
    refused = set()
    for commit in commits:
        summary = git_line(root, "log", "-1", "--format=%h %s", commit)
        if is_refused(root, commit):
            refused.add(commit)
            verdict = "false alarm" if labels.get(commit) is False else "refused"
            print(f"{verdict:12}{summary}", flush=True)
        elif labels.get(commit):
            print(f"{'missed':12}{summary}", flush=True)
    return refused


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--last", type=int, default=100, help="commits, merges apart")
    parser.add_argument("--rev", default="HEAD", help="the newest commit")
    parser.add_argument("--labels", type=Path)
    args = parser.parse_args()
    if not args.repository.is_dir():
        parser.error(f"{args.repository} is not a folder; clone the repository first")
    rows = json.loads(args.labels.read_text())["labels"] if args.labels else []
    with scratch_home() as home:
        selection = ("--no-merges", f"--max-count={args.last}", args.rev, "--")
        commits = git_line(args.repository, "rev-list", *selection).split()
        labels = {row["commit"]: row["fix"] for row in rows if row["commit"] in commits}
        adopt(home / "replay", args.repository)
        refused = replay(home / "replay", commits, labels)
    result = {"commits": len(commits), "refused": len(refused)}
    if args.labels:
        result |= score(refused, labels)
    print(json.dumps(result))


if __name__ == "__main__":
    main()
