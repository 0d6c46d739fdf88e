"""`scarlog split`."""

import json
from collections import Counter

import pytest

from tests.support.corpus import corpus_names, rebuild

BILLING = "### Totals\n\n- Never round early in `src/billing/total.py`.\n\n"
BILLING += "```py\n# not a heading\n```\n\n`src/billing/pdf.py` draws.\n\n"
TEXT = f"""\
# Shop

## Commands

Run `src/billing/total.py` and `src/billing/pdf.py`.

## Architecture

{BILLING}### Principles

Keep it simple.

## Frontend

Use hooks in `frontend/a.ts`.

## Imports (`src/billing/`)

@docs/more.md

## Gotchas

- The VPN drops at noon.
- `src/billing/` is slow.
- Staging is shared.
"""
FILES = {
    "CLAUDE.md": TEXT,
    "src/billing/total.py": "",
    "src/billing/pdf.py": "",
    "frontend/a.ts": "",
    "docs/more.md": "More.\n",
}


def split(repo, *args):
    return json.loads(repo.scarlog("split", "--format", "json", *args).stdout)


def lost_lines(repo, before):
    after = Counter(
        line
        for name, data in repo.files().items()
        if name.endswith((".md", ".mdc"))
        and isinstance(data, bytes)
        and not name.startswith(".claude/rules")
        for line in data.decode().splitlines()
    )
    return Counter(line for line in before.splitlines() if line.strip()) - after


def test_it_proposes_only_sections_with_evidence_and_writes_nothing(repo):
    before = repo.write(FILES).files()
    plan = split(repo)
    assert [(row["heading"], row["area"], row["paths"]) for row in plan["sections"]] == [
        ("Architecture > Totals", "billing", ["src/billing/**"]),
        ("Frontend", "frontend", ["frontend/**/*"]),
    ]
    assert repo.files() == before


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_apply_moves_word_for_word_and_saves_what_it_promised(repo, newline):
    repo.write({**FILES, "CLAUDE.md": TEXT.replace("\n", newline)}).adopt()
    promised = split(repo)["launch_bytes_after"]
    assert split(repo, "--apply")["launch_bytes_after"] == promised
    assert f"## Architecture\n\n{BILLING.rstrip()}\n" in repo.read(".claude/rules/billing.md")
    assert "round early" not in repo.read("CLAUDE.md")
    assert f"Keep it simple.{newline}" in repo.read("CLAUDE.md")
    assert lost_lines(repo, TEXT) == {}
    assert repo.found() == []
    before = repo.files()
    assert "Nothing to move" in repo.scarlog("split", "--apply").stdout
    assert repo.files() == before


def test_a_second_run_finishes_one_that_stopped_before_the_cut(repo):
    repo.write(FILES).scarlog("split", "--apply")
    finished = repo.files()
    repo.write({"CLAUDE.md": TEXT}).scarlog("split", "--apply")
    assert repo.files() == finished


def test_the_plan_can_be_edited(repo):
    repo.write(FILES).scarlog("split", "--plan", "plan.yaml")
    repo.replace("plan.yaml", "[frontend/**/*]", "[]").replace(
        "plan.yaml", "Principles\n    paths: []", "Principles\n    paths: [tests/**]"
    )
    repo.scarlog("split", "--plan", "plan.yaml", "--apply")
    assert "Use hooks" in repo.read("CLAUDE.md")
    assert "Keep it simple." in repo.read(".claude/rules/principles.md")
    assert "moved already" in repo.scarlog("split", "--plan", "plan.yaml", "--apply", code=2).stderr


@pytest.mark.parametrize(
    "rows",
    [
        "{heading: Gone, paths: src}",
        "{heading: Frontend, paths: src, area: ../x}",
        "{heading: Frontend, path: a}",
        "{heading: Frontend, paths: ./src/**}",
        "{heading: Architecture, paths: src}, {heading: Architecture > Totals, paths: tests}",
        "{heading: 'Imports (`src/billing/`)', paths: src}",
    ],
)
def test_a_bad_plan_changes_nothing(repo, rows):
    before = repo.write({**FILES, "plan.yaml": f"sections: [{rows}]\n"}).files()
    assert "plan.yaml:1" in repo.scarlog("split", "--plan", "plan.yaml", "--apply", code=2).stderr
    assert repo.files() == before


def test_a_bare_bullet_never_moves_without_its_heading(repo):
    repo.write(
        {
            **FILES,
            "CLAUDE.md": "## In `frontend/`\n\n### Avoid\n\n- Inline styles\n\n"
            "## Never do these\n\n- Edit `frontend/`\n",
        }
    )
    repo.scarlog("split", "--apply")
    assert repo.read("rules/frontend.md") == "## In `frontend/`\n\n### Avoid\n\n- Inline styles\n"
    assert "## Never do these\n\n- Edit `frontend/`\n" in repo.read("CLAUDE.md")


def test_a_hand_written_rule_file_keeps_its_name(repo):
    repo.write({**FILES, ".claude/rules/frontend.md": "Ours.\n"}).scarlog("split", "--apply")
    assert repo.read(".claude/rules/frontend.md") == "Ours.\n"
    assert "Use hooks" in repo.read(".claude/rules/frontend-2.md")


def test_no_claude_md_is_no_error(empty):
    assert "Nothing to move" in empty.scarlog("split", "--apply").stdout


@pytest.mark.parametrize("name", corpus_names())
def test_no_real_repository_loses_a_line(name, tmp_path):
    repo = rebuild(name, tmp_path / "repo")
    texts = [repo.read(path) for path in ("CLAUDE.md", "AGENTS.md") if (repo / path).exists()]
    repo.scarlog("init")
    result = split(repo, "--apply")
    assert result["launch_bytes_after"] <= result["launch_bytes_before"]
    assert all(lost_lines(repo, text) == {} for text in texts)
    repo.scarlog("check")


OTHER = "## Thing\n\nSee `src/{0}/a.py` and `src/{0}/` now.\n"


def test_an_area_with_the_same_paths_is_used_whatever_its_name(adopted):
    area = "paths: [src/other/**]\nrules: []\n"
    adopted.write({"src/other/a.py": "", "rules/api.v2.yaml": area}).scarlog("render")
    adopted.append("CLAUDE.md", "\n" + OTHER.format("other"))
    assert [row["area"] for row in split(adopted, "--apply")["sections"]] == ["api.v2"]
    assert "See `src/other/a.py`" in adopted.read(".claude/rules/api.v2.md")


@pytest.mark.parametrize("folder", ["other", "headings"])
def test_cited_paths_do_not_move_an_unrelated_subsection(repo, folder):
    text = f"{OTHER.format(folder)}\n### Money\n\nUse cents.\n"
    repo.write({f"src/{folder}/a.py": "", "CLAUDE.md": text}).scarlog("split", "--apply")
    assert repo.read("CLAUDE.md").startswith("## Thing\n\n### Money\n\nUse cents.\n")
