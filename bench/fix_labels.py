"""Score which commits `scarlog history` takes for fixes.

    python -m bench.fix_labels --labels bench/gate_labels.json REPOSITORY...
    python -m bench.fix_labels --messages stas_labeling2.csv

The second takes Levin and Yehudai's labelled messages, from evidencebp/commit-classification. Each
becomes a commit that changes one line of code. The rules were tuned on the half `even`.
"""

import csv
import json
import re
import zlib
from pathlib import Path

from bench.gate import git
from bench.timing import argument_parser, scratch_home, timed


def fixes_in(root):
    timed(["scarlog", "history"], root)  # its progress would spoil the JSON
    _, output = timed(["scarlog", "history", "--format=json"], root)
    data, _ = json.JSONDecoder().raw_decode(output.decode())
    return {fix["commit"] for fix in data["fixes"]}


def say_score(name, labels, found):
    fixes = {commit for commit, is_fix in labels.items() if is_fix}
    taken = found & labels.keys()
    right = len(taken & fixes)
    print(
        f"{name}: {len(labels)} commits, {len(fixes)} fixes, {len(taken)} taken, "
        f"precision {right / max(len(taken), 1):.2f}, recall {right / max(len(fixes), 1):.2f}"
    )


def score_repositories(home, repositories, labels_file):
    labels = {row["commit"]: row["fix"] for row in json.loads(labels_file.read_text())["labels"]}
    found = set()
    present = set()
    for number, source in enumerate(repositories):
        git(home, "clone", "-q", "--shared", "--no-checkout", source, str(number))
        found |= fixes_in(home / str(number))
        present.update(git(home / str(number), "rev-list", "HEAD").decode().split())
    say_score("all", {commit: labels[commit] for commit in labels.keys() & present}, found)


def score_messages(home, messages_file):
    with messages_file.open(errors="replace", encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    stream = b""
    for number, row in enumerate([{"message": "Start"}, *rows]):
        # The file has a dash for each line break, and `git format-patch` has numbered some.
        message = re.sub(r"^\[PATCH[^\]]*\] ", "", row["message"]).replace("--", "\n\n").encode()
        code = b"class A { int a = %d; }\n" % number
        stream += b"commit refs/heads/main\ncommitter Dev <dev@example.com> %d +0000\n" % 10**9
        stream += b"data %d\n%b\nM 100644 inline A.java\n" % (len(message), message)
        stream += b"data %d\n%b\n" % (len(code), code)
    git(home, "init", "-q", "-b", "main", "messages")
    git(home / "messages", "fast-import", "--quiet", stdin=stream)
    commits = git(home / "messages", "rev-list", "--reverse", "HEAD").decode().split()[1:]
    halves = {"even": {}, "odd": {}}
    for commit, row in zip(commits, rows, strict=True):
        half = "odd" if zlib.crc32(row["commit"].encode()) % 2 else "even"
        halves[half][commit] = row["original_label"] == "c"
    found = fixes_in(home / "messages")
    for name, labels in {**halves, "all": halves["even"] | halves["odd"]}.items():
        say_score(name, labels, found)


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("repositories", nargs="*", type=lambda text: Path(text).resolve())
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--labels", type=Path)
    source.add_argument("--messages", type=Path)
    args = parser.parse_args()
    with scratch_home() as home:
        if args.messages:
            score_messages(home, args.messages)
        else:
            score_repositories(home, args.repositories, args.labels)


if __name__ == "__main__":
    main()
