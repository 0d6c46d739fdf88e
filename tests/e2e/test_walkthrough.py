"""The walk-through's commands work, and print what the page shows."""

import re
import shutil

import pytest

from tests.support.scratch import ROOT, Scratch

BLOCK = re.compile(r"(?s)```(sh|console)\n(.*?)```")
COMMAND = re.compile(r"(?m)^\$ ((?:.*\\\n)*.*)\n")
ENTRY_ID = re.compile(r"\d{4}-\d\d-\d\d-([a-z-]+)-[a-z0-9]{4}\b")


def steps(page):
    """Each script with the output that is shown for it. An `sh` block shows none."""
    for language, text in BLOCK.findall(page):
        if language == "sh":
            yield text, ""
        else:
            _, *parts = COMMAND.split(text)
            yield from zip(parts[::2], parts[1::2], strict=True)


def is_shown_as(output, shown):
    """`...` stands for any lines on a line of its own, and else for a part of one line."""
    pattern = ""
    for line in ENTRY_ID.sub(r"\1", shown).splitlines():
        if line.strip() == "...":
            pattern += r"(?:.*\n)*"
        else:
            pattern += ".*".join(map(re.escape, line.split("..."))) + r"\n"
    return re.fullmatch(pattern, ENTRY_ID.sub(r"\1", output)) is not None


def test_only_what_is_marked_may_be_left_out():
    assert is_shown_as("one\ntwo\nthree 3\n", "one\n...\nthree ...\n")
    assert not is_shown_as("one\ntwo\nthree\n", "one\nthree\n")
    assert not is_shown_as("one\n", "")


@pytest.mark.skipif(not shutil.which("perl"), reason="the page edits a file with perl")
def test_the_walkthrough(tmp_path):
    folder = Scratch(tmp_path)
    for script, shown in steps((ROOT / "docs/walkthrough.md").read_text()):
        is_refused = shown.startswith("error")
        done = folder.run("sh", "-ec", f"exec 2>&1\n{script}", code=int(is_refused))
        assert is_shown_as(done.stdout, shown), f"{script}\n{done.stdout}"
    subjects = folder.git("log", "--format=%s", "main..").stdout.splitlines()
    assert subjects == ["Add a rule for money", "Fix prices that lose a cent"]
