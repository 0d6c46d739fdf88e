"""Areas in sub-folders of `rules/`."""

import shutil

import pytest

from tests.support.hook_events import Agent
from tests.support.lessons import ids
from tests.support.scratch import SENTENCE, area

MONEY = "rules/backend/money.yaml"
SEMGREP = "rules:\n  - id: no-eval\n    pattern: eval(...)\n    paths: {}\n    message: No eval\n"


def guard(command):
    return area({"id": "no-force", "enforce": [{"command": command}]})


@pytest.mark.parametrize("prefix", ["", ".scarlog/"])
def test_it_is_rendered_and_found_under_a_name_with_its_folder(repo, prefix):
    repo.adopt(*["--nested"] * bool(prefix))
    other = {"id": "show-cents", "never": "hide the pence", "always": "print two decimals"}
    repo.write(
        {
            prefix + MONEY: area(paths=["src/**"]),
            f"{prefix}rules/backend/money.md": "Prices include tax.\n",
            f"{prefix}rules/web/shop/money.yml": area(other, paths=["tests/**"]),
        }
    ).scarlog("render")
    text = repo.read(".claude/rules/backend-money.md")
    assert "# Backend money\n" in text and SENTENCE in text and "Prices include tax." in text
    assert "hide the pence" in repo.read(".claude/rules/web-shop-money.md")
    assert repo.found() == []
    assert "show-cents" in ids(repo, "pence")


def test_an_area_of_prose_alone(adopted):
    files = {"rules/team/style.yaml": "title: Style\n", "rules/team/style.md": "Be brief.\n"}
    adopted.write(files).scarlog("render")
    assert "## Style\n" in adopted.read("CLAUDE.md") and "Be brief." in adopted.read("CLAUDE.md")
    adopted.write({"rules/team/stile.md": "Be kind.\n"})
    assert adopted.found() == ["unused-source rules/team/stile.md:1 W"]


def test_another_tools_yaml_is_passed_over(adopted):
    sigma = "title: Odd logins\nlogsource: {product: linux}\n"
    adopted.write({"rules/semgrep/eval.yaml": SEMGREP, "rules/sigma/a.yml": sigma})
    assert adopted.write({"rules/semgrep/notes.md": "Ours.\n"}).found() == []


def test_one_that_is_broken_ignored_or_too_large_is_reported(adopted):
    adopted.write({MONEY: area() + "  - id: [\n"})
    assert [(one["check"], one["path"]) for one in adopted.findings()] == [("unreadable", MONEY)]
    adopted.write({MONEY: area() + "# padding\n" * 110_000})
    assert f"unused-source {MONEY}:1 W" in adopted.found()
    adopted.write({MONEY: area(), ".gitignore": "backend/\n"})
    assert adopted.found() == [f"unused-source {MONEY}:1 W"]


def test_two_files_that_give_one_name_stop_the_render(adopted):
    other = area({"id": "b", "never": "hide the pence", "always": "print two decimals"})
    adopted.write({MONEY: area(), "rules/Backend-money.yaml": other})
    refusal = adopted.scarlog("render", code=2).stderr
    assert "the area `backend-money` is also in rules/Backend-money.yaml" in refusal


def test_rule_add_creates_it_and_finds_it_by_either_name(adopted):
    adopted.add_rule("backend/money")
    adopted.add_rule("backend-money", id="b", never="hide the pence", always="print two decimals")
    assert [path for path in adopted.files() if "money" in path] == [MONEY]
    assert "hide the pence" in adopted.read(MONEY)


@pytest.mark.parametrize("name", ["lessons/a", "Library/a", "../a", "a//b", "/a", "a/"])
def test_rule_add_refuses_a_folder_that_is_not_for_areas(adopted, name):
    before = adopted.files()
    adopted.add_rule(name, code=2)
    assert adopted.files() == before


def test_import_turns_its_prose_into_its_own_rules(adopted):
    prose = "rules/backend/money.md"
    adopted.write({MONEY: "title: Money\n", prose: f"- {SENTENCE}\n"})
    adopted.scarlog("import", prose)
    assert "store money as a float" in adopted.read(MONEY)
    assert [path for path in adopted.files() if path.endswith("money.yaml")] == [MONEY]


def test_the_hooks_follow_each_change(adopted):
    agent = Agent(adopted)
    (adopted / "rules/ops").mkdir()
    assert not agent.bash("git push --force").denied
    adopted.write({"rules/ops/git/push.yaml": guard("push --force")})
    assert agent.bash("git push --force").denied
    adopted.write({"rules/ops/git/push.yaml": guard("push --mirror")})
    assert not agent.bash("git push --force").denied
    assert agent.bash("git push --mirror").denied
    shutil.rmtree(adopted / "rules/ops")
    assert not agent.bash("git push --mirror").denied


def test_parallel_branches_merge_rule_by_rule(adopted):
    adopted.add_rule("backend/money")
    adopted.commit_unchecked()
    for name, never in (("x-mail", "send mail twice"), ("y-jobs", "drop a queued job")):
        adopted.git("switch", "-qc", name, "main")
        adopted.add_rule("backend/money", id=name, never=never, always=f"log {name}")
        adopted.commit_unchecked()
    adopted.git("merge", "--no-verify", "-m", "Merge", "x-mail")
    adopted.scarlog("render", "--check")
    assert "x-mail" in adopted.read(MONEY) and "y-jobs" in adopted.read(MONEY)
