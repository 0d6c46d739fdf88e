"""Starting without risk: `gate: observe`, `--no-baseline`, and a last line that is true."""

import os

from tests.support.scratch import entry

LONG = "".join(f"Note {number}.\n" for number in range(900))


def test_under_observe_the_gates_report_and_never_refuse(adopted):
    adopted.append("lint/scarlog.yaml", "gate: observe\n").commit_unchecked()
    adopted.write({"defects/a.yaml": entry(blast_radius="some", where="a.py")})
    said = adopted.append("src/total.py", "X = 1\n").commit("Fix the total").output
    assert "blast-radius" in said and "missing-defect" in said and "gate: observe" in said
    assert "missing-defect" in adopted.scarlog("check", "--base", "HEAD^", "--strict").stdout
    assert "nothing was checked" in adopted.scarlog("check", "--base", "nowhere").stderr
    assert "gate: observe" not in adopted.scarlog("check", code=1).stdout


def test_no_baseline_lists_what_the_baseline_hides(repo):
    repo.write({"CLAUDE.md": "- Never use tabs.\n"}).scarlog("init")
    assert repo.found() == []
    assert repo.found("--no-baseline") == ["rule-form CLAUDE.md:1"]


def test_the_last_line_names_a_baselined_file_that_is_over_its_budget(repo):
    repo.write({"CLAUDE.md": LONG}).scarlog("init")
    said = repo.scarlog("check").stdout
    assert said.startswith("No new findings.") and "over the budget of 200" in said


def test_a_refused_commit_is_not_told_that_all_checks_passed(adopted):
    said = adopted.append("src/total.py", "X = 1\n").commit("Fix the total", code=1).output
    assert "missing-defect" in said and "passed" not in said
    assert adopted.scarlog("check", "--staged").stdout == "All checks passed.\n"


def test_without_a_file_the_message_is_the_one_that_git_is_committing(adopted):
    adopted.append("src/total.py", "X = 1\n").git("add", "-A")
    adopted.write({".git/COMMIT_EDITMSG": "Fix the total\n"})
    assert adopted.found("--commit-msg") == ["missing-defect src/total.py:1"]
    os.utime(adopted / ".git/COMMIT_EDITMSG", (0, 0))
    assert adopted.write({".git/MERGE_MSG": "Merge branch 'topic'\n"}).found("--commit-msg") == []
    assert "nowhere" in adopted.scarlog("check", "--commit-msg", "nowhere", code=2).stderr
