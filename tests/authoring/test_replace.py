"""`rule add --replace`, and the evidence for converting a hand-written rule."""

import json

import pytest

BULLET = "- Never store money as a float.\n"


def test_the_rule_takes_the_place_and_the_scope_of_the_bullet(adopted):
    adopted.write({"src/CLAUDE.md": f"- Be brief.\n{BULLET}- Be kind.\n"})
    adopted.commit_unchecked("Stop the drift")
    refusal = adopted.add_rule("money", "--paths=src/**", code=1).stderr
    assert "add `--replace src/CLAUDE.md:2`" in refusal
    adopted.add_rule("money", "--replace", "src/CLAUDE.md:2", case=None)
    assert adopted.read("src/CLAUDE.md") == "- Be brief.\n- Be kind.\n"
    area = " ".join(adopted.read("rules/money.yaml").split())
    assert "src/**" in area and "Never store money as a float." in area and "Stop the drift" in area
    assert adopted.found() == []


def test_it_keeps_the_rule_for_the_readers_of_agents_md(repo):
    repo.write({"AGENTS.md": f"# Shop\n\n{BULLET}"}).adopt()
    repo.add_rule("money", "--replace", "AGENTS.md:3")
    assert repo.read("AGENTS.md").count("Never store money") == 1 and repo.found() == []


def test_another_home_still_refuses_it_and_nothing_is_cut(adopted):
    before = adopted.write({"src/CLAUDE.md": f"{BULLET}- Be brief.\n{BULLET}"}).files()
    assert (
        "src/CLAUDE.md:3" in adopted.add_rule("money", "--replace=src/CLAUDE.md:1", code=1).stderr
    )
    assert adopted.files() == before


@pytest.mark.parametrize(
    ("text", "place", "said"),
    [
        (f"{BULLET}  - except in reports\n", "src/CLAUDE.md:1", "depends on it"),
        (f"{BULLET[:-1]} <!-- ask first -->\n", "src/CLAUDE.md:1", "comment"),
        (f"<a-tag if='you bill'>\n\n{BULLET}\n</a-tag>\n", "src/CLAUDE.md:3", "only if you bill"),
        (f"# Money\n\n{BULLET}", "src/CLAUDE.md:1", "no hand-written list item"),
        (BULLET, "src/CLAUDE.md:9", "no hand-written list item"),
        (BULLET, "CLAUDE.md:10", "no hand-written list item"),
        (BULLET, "src/total.py:1", "not a hand-written instruction file"),
        (BULLET, "src/CLAUDE.md", "not a file and a line"),
    ],
)
def test_what_cannot_be_replaced_is_left(adopted, text, place, said):
    before = adopted.write({"src/CLAUDE.md": text}).files()
    assert said in adopted.add_rule("money", "--replace", place, code=2).stderr
    assert adopted.files() == before


def test_the_scope_does_not_change_unasked(adopted):
    adopted.add_rule("tests", "--paths=tests/**", never="sleep", always="poll", because="it flakes")
    adopted.write({"src/CLAUDE.md": BULLET})
    assert "applies to src" in adopted.add_rule("tests", "--replace=src/CLAUDE.md:1", code=2).stderr


def test_the_origin_is_the_commit_that_first_wrote_the_line(repo):
    repo.write({"CLAUDE.md": BULLET}).commit("Forbid floats\n\nNovember was a cent out.")
    repo.write({"CLAUDE.md": "", "src/CLAUDE.md": f"# Money\n\n*{BULLET[1:]}- New.\n"})
    repo.git("commit", "-qm", "Empty it", "CLAUDE.md")
    assert "a cent out" in repo.scarlog("rule", "origin", "src/CLAUDE.md:3").stdout
    assert "No commit" in repo.scarlog("rule", "origin", "src/CLAUDE.md:4").stdout


def test_candidates_hold_what_check_is_not_sure_of(adopted):
    others = "".join(f"- The {word} is slow.\n" for word in ("VPN", "linter", "mirror"))
    text = f"- Keep amounts of money in whole cents.\n{others}- Money goes in cents, please.\n"
    adopted.write({"src/CLAUDE.md": text})
    (rule,) = json.loads(adopted.scarlog("rule", "similar", "--format", "json").stdout)["rules"]
    assert (rule["line"], [one["line"] for one in rule["candidates"]]) == (1, [5])
    assert "compare it with src/CLAUDE.md:" in adopted.add_rule().stderr
