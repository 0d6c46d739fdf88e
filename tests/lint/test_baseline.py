"""Old findings pass, new ones fail."""

import pytest

from tests.support.scratch import SENTENCE

OLD = "# Shop\n\n- Never push to main on Fridays.\n- Always run the linter before you commit.\n"


@pytest.fixture
def old(repo):
    return repo.write({"CLAUDE.md": OLD}).adopt()


@pytest.fixture
def oversized(repo):
    return repo.write({"CLAUDE.md": "".join(f"Note {n}.\n" for n in range(250))}).adopt()


def test_moving_a_line_even_to_another_file_changes_nothing(old):
    old.replace(
        "CLAUDE.md", "- Never push to main on Fridays.\n", "Some new prose.\n\nAnd more.\n\n"
    )
    old.write({".claude/rules/git.md": "* **Never** push to main\n  on Fridays\n"})
    assert old.found() == []


def test_two_like_rules_may_change_places(repo):
    one, other = f"- {SENTENCE}\n", "Money is stored in integer cents. Do not use floats.\n"
    repo.write({".claude/rules/a.md": one, ".claude/rules/b.md": other})
    assert "similar-rule .claude/rules/b.md:1 W" in repo.found()
    repo.adopt().write({".claude/rules/a.md": other, ".claude/rules/b.md": one})
    assert repo.found() == []


def test_a_new_formless_rule_fails(old):
    old.replace("CLAUDE.md", "# Shop\n", "# Shop\n- Do not edit the lock file.\n")
    assert old.found() == ["rule-form CLAUDE.md:2"]


def test_a_second_copy_of_an_old_rule_fails_where_it_was_added(old):
    old.write({".claude/rules/a.md": "- Never push to main on Fridays.\n"})
    assert "rule-form .claude/rules/a.md:1" in old.found()


def test_rewording_only_warns_but_a_replacement_fails(old):
    old.replace(
        "CLAUDE.md",
        "Never push to main on Fridays.",
        "Do not push anything to the main branch on a Friday.",
    )
    assert old.found() == ["rule-form CLAUDE.md:3 W"]
    old.replace(
        "CLAUDE.md", "Always run the linter before you commit.", "Always write dates in UTC."
    )
    assert old.found() == ["rule-form CLAUDE.md:3 W", "rule-form CLAUDE.md:4"]


def test_a_rule_that_resembles_one_still_in_place_is_new(old):
    old.replace("CLAUDE.md", "# Shop\n", "# Shop\n- Never push to staging on Fridays.\n")
    assert "rule-form CLAUDE.md:2" in old.found()


def test_a_repair_passes_and_is_pointed_out(old):
    old.replace("CLAUDE.md", "- Never push to main on Fridays.\n", "")
    assert "1 baselined finding is gone" in old.scarlog("check", "--strict").stdout
    old.commit()
    old.scarlog("check", "--update-baseline")
    assert "fridays" not in old.read("lint/baseline.yaml")
    assert "linter" in old.read("lint/baseline.yaml")


def test_a_second_init_does_not_absorb_new_findings(old):
    old.append("CLAUDE.md", "- Do not edit the lock file.\n").scarlog("init")
    old.scarlog("check", code=1)


def test_an_oversized_file_may_change_but_not_grow(oversized):
    assert oversized.replace("CLAUDE.md", "Note 1.\n", "Another note.\n").found() == []
    assert oversized.append("CLAUDE.md", "More.\n").found() == ["budget CLAUDE.md:201"]


def test_an_oversized_file_may_not_grow_back(oversized):
    oversized.replace("CLAUDE.md", "Note 1.\nNote 2.\n", "").commit()
    assert "may not grow" in oversized.append("CLAUDE.md", "More.\n").commit(code=1).output
    oversized.scarlog("check", "--update-baseline")
    assert oversized.found() == []


def test_the_baseline_needs_adoption_and_never_covers_stale_output(repo):
    assert "scarlog init" in repo.scarlog("check", "--update-baseline", code=2).stderr
    repo.adopt().replace("CLAUDE.md", "Defects and rules", "Edited")
    assert "stale-output" in repo.scarlog("check", "--update-baseline", code=1).stdout
