"""`scarlog import` on bug logs as people keep them."""

import json

import pytest

LABELS = """\
### 2026-03-02 - Totals a cent out
- **Issue**: the total was a cent out
- **Root Cause**: each line was rounded
- **Solution**: round the sum alone
- **Prevention**: compare with the ledger
"""
HEADINGS = """\
## Totals a cent out (2026-03-02)

### Problem
the total was a cent out

### Root cause

each line
was rounded

### Fix
round the sum alone

### Prevention
compare with the ledger
"""
PARAGRAPHS = """\
## 2026-03-02: Totals a cent out

**Symptom:**
the total was a cent out

**Cause:**

each line was rounded

**Resolution:** round the sum alone

**Prevention:** compare with the ledger
"""
TABLE = """\
| Date | Bug | Root cause | Fix | Prevention |
|---|---|---|---|---|
| 2026-03-02 | the total was a cent out | each line was rounded | round the sum alone | \
compare with the ledger |
"""


def imported(repo, text):
    repo.write({"docs/bugs.md": f"# Bugs\n\n{text}"})
    return json.loads(repo.scarlog("import", "docs/bugs.md", "--format", "json").stdout)


@pytest.mark.parametrize("log", [LABELS, HEADINGS, PARAGRAPHS, TABLE])
def test_a_symptom_a_cause_and_a_fix_become_a_lesson(adopted, log):
    result = imported(adopted, log)
    (path,) = result["imported"]
    lesson = adopted.read(path)
    assert path.startswith("rules/lessons/2026-03-02-")
    assert "trigger: the total was a cent out\n" in lesson
    assert "root_cause: each line was rounded\n" in lesson
    assert "fix: round the sum alone\n" in lesson
    assert "compare with the ledger" in lesson
    assert "`found_by`, `where`, `mechanism`, `blast_radius` and `pinned_by`" in result["notes"][0]
    assert result["left"] == [] and adopted.found() == []
    assert imported(adopted, log)["imported"] == []


def test_before_init_it_says_which_fields_are_missing(repo):
    (left,) = imported(repo, LABELS)["left"]
    assert "`found_by`, `where`, `mechanism`, `blast_radius` and `pinned_by`" in left["reason"]


def test_all_seven_fields_under_other_labels_make_an_entry(adopted):
    more = "- Files: `src/total.py`\n- Reported by: a customer\n- Impact: 17 invoices\n"
    more += "- Mechanism: rounded twice\n- Test: `tests/test_total.py`\n- Fix: use cents\n"
    (path,) = imported(adopted, LABELS + more)["imported"]
    entry = adopted.read(path)
    assert path.startswith("defects/") and "fix: use cents\n" in entry
    for text in ("the total was a cent out", "round the sum alone", "compare with the ledger"):
        assert text in entry


def test_what_is_no_bug_is_listed(adopted):
    log = f"Keep it short.\n\n{LABELS}\n### Open\n- **Issue**: slow\n\n### Links\nThe wiki.\n"
    assert [item["text"] for item in imported(adopted, log)["left"]] == ["Bugs", "Links", "Open"]


def test_troubleshooting_does_not_make_an_instruction_file_a_log(adopted):
    bullet = "- Never print, always log, because output is parsed.\n\n"
    adopted.write({"src/CLAUDE.md": bullet + LABELS}).scarlog("import", "src/CLAUDE.md")
    assert adopted.read("src/CLAUDE.md") == "\n" + LABELS
