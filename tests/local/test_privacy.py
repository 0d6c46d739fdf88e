"""What is one person's stays theirs: local state, prompts and personal instruction files."""

import json
import os
from datetime import UTC, datetime

import pytest

from tests.support.lessons import Worker
from tests.support.scratch import SENTENCE

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
NOTES = "A private note. " * 200
PERSONAL = f"""\
# Mine

## src

My sandbox for `src/total.py` is mine.
{NOTES}

## Money
- {SENTENCE}
"""


def open_to_others(repo):
    state = repo / ".git/scarlog"
    return [path for path in (state, *state.rglob("*")) if path.stat().st_mode & 0o077]


@posix
def test_local_state_is_readable_by_its_owner_alone(adopted):
    adopted.write({".claude/settings.local.json": '{"env": {"STAGE": "mine"}}'})
    adopted.scarlog("hooks", "install", "--local")
    Worker(adopted).fixes("KeyError: the order has no customer field")
    for command in (["check"], ["search", "order"], ["usage"], ["render"]):
        adopted.scarlog(*command)
    assert (adopted / ".git/scarlog/state.db").exists() and open_to_others(adopted) == []


@posix
def test_state_that_version_1_left_open_is_closed(adopted):
    adopted.run("chmod", "-R", "go+rX", ".git/scarlog")
    adopted.scarlog("check")
    assert open_to_others(adopted) == []


@pytest.mark.parametrize("flags", [["--usage"], ["--since=30d"], ["--prompts"]])
def test_report_quotes_prompts_only_when_asked_for_just_that(adopted, tmp_path, flags):
    common = {"cwd": str(adopted.root), "timestamp": datetime.now(UTC).isoformat()}
    reply = {
        "id": "m1",
        "model": "main",
        "content": [],
        "usage": {"input_tokens": 5, "output_tokens": 5},
    }
    records = [
        {
            "type": "user",
            "uuid": "u0",
            "message": {"role": "user", "content": "Draft the merger memo"},
        },
        {"type": "assistant", "uuid": "u1", "message": reply},
        {
            "type": "user",
            "uuid": "u2",
            "message": {"role": "user", "content": "No, the other merger memo"},
        },
    ]
    adopted.write(
        {"../claude/projects/p/a.jsonl": "".join(json.dumps(common | r) + "\n" for r in records)}
    )
    page = adopted.scarlog(
        "report", "--out=-", *flags, env={"CLAUDE_CONFIG_DIR": str(tmp_path / "claude")}
    ).stdout
    assert ("merger memo" in page) == (flags == ["--prompts"])


@pytest.mark.parametrize(
    "files",
    [{"CLAUDE.local.md": PERSONAL}, {"CLAUDE.local.md": "@mine.md\n", "mine.md": PERSONAL}],
    ids=["personal", "imported by it"],
)
def test_personal_text_moves_into_no_file_of_the_team(adopted, files):
    before = adopted.write(files).files()
    adopted.scarlog("split", "--apply")
    assert "is personal" in adopted.scarlog("split", [*files][-1], "--apply", code=2).stderr
    adopted.scarlog("import", ".")
    assert adopted.files() == before
