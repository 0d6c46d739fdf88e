"""What scarlog would not use is reported, and what is no record is not read as one."""

import json
import os

import pytest

from tests.support.lessons import lesson
from tests.support.scratch import SENTENCE, area, entry


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("rules/backend/money.ymal", area()),
        ("rules/library/backend/money.yaml", area()),
        ("rules/billing.ymal", area()),
        ("rules/billing.YAML", area()),
        ("rules/billing.yaml.txt", area()),
        ("rules/billing", area()),
        ("rules/biling.md", "Prices are cents.\n"),
        ("rules/lessons/events.yam", lesson()),
        ("defects/total.json", json.dumps({"found_by": "a customer"}, indent=2)),
        ("defects/mechanisms/money/float.yaml", "shape: money in a float\n"),
        ("src/total.defect.ymal", entry()),
        ("lint/scarlog.yml", "budget: {lines: 1}\n"),
        ("hooks/policy.ymal", "loop: off\n"),
        (".scarlog/rules/billing.yaml", area()),
        ("api/lint/scarlog.yaml", "version: 1\n"),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_a_file_that_is_not_read_is_named_by_check_and_render(adopted, path, text):
    adopted.write({path: text})
    assert adopted.found() == [f"unused-source {path}:1 W"]
    assert path in adopted.scarlog("render").stderr


def test_other_files_beside_the_records_are_left_in_peace(adopted):
    others = {
        "rules/README.md": "How we write rules.\n",
        "rules/billing.yaml.bak": area(),
        "rules/semgrep/eval.yaml": "rules:\n  - id: eval\n    pattern: eval(...)\n",
        "defects/shots/total.png": b"\x89PNG\0",
        "defects/notes.md": "Found by: nobody\n",
        "lint/baseline.xml": "<issues/>\n",
        "tests/fixtures/shop/lint/scarlog.yaml": "version: 1\n",
    }
    assert adopted.write(others).found() == []


@pytest.mark.parametrize(
    ("path", "text"), [("rules/secrets.yaml", area()), ("defects/secret-leak.yaml", entry())]
)
def test_a_record_that_git_ignores_is_reported_with_a_command_that_works(adopted, path, text):
    adopted.write({".gitignore": "secret*\n", path: text})
    (finding,) = adopted.findings()
    assert (finding["check"], finding["path"]) == ("unused-source", path)
    adopted.run("sh", "-c", finding["help"].split("`")[1])
    adopted.scarlog("render")
    assert adopted.found() == []


def test_no_rule_is_added_to_an_area_that_git_ignores(adopted):
    before = adopted.write({".gitignore": "secret*\n"}).files()
    assert "git ignores rules/secrets.yaml" in adopted.add_rule("secrets", code=2).stderr
    assert adopted.files() == before


def test_an_area_that_is_set_aside_on_purpose_can_be_waived(adopted):
    adopted.write(
        {"rules/retired/billing.yaml": "# scarlog: ignore unused-source: retired in May\n" + area()}
    )
    assert adopted.found() == [] and adopted.scarlog("render").stderr == ""


def test_files_in_a_sub_folder_are_an_error_where_the_root_has_none(repo):
    repo.write(
        {"api/lint/scarlog.yaml": "version: 1\n", "api/defects/bad.yaml": "cause: one field\n"}
    )
    assert repo.found(cwd="api") == ["unused-source api/lint/scarlog.yaml:1"]


@pytest.mark.parametrize(
    ("name", "text", "paths"),
    [
        ("area", "# {{ area.title }}\n", ["src/**"]),
        ("block", "Nothing.\n", None),
        ("rule", "- {{ rule.id }}\n", ["src/**"]),
    ],
)
def test_a_template_that_leaves_rules_out(adopted, name, text, paths):
    template = f"rules/templates/{name}.md.j2"
    adopted.write({"rules/billing.yaml": area(paths=paths), template: text})
    assert "`money-in-cents`" in adopted.scarlog("render").stderr
    assert adopted.found() == [f"unused-source {template}:1 W"]


def test_a_template_may_restyle_a_rule(adopted):
    template = "* **NEVER** {{ rule.never | upper }}\n"
    adopted.write({"rules/billing.yaml": area(), "rules/templates/rule.md.j2": template}).scarlog(
        "render"
    )
    assert adopted.found() == []


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ({"edit": "./src/total.py"}, ["dead-glob rules/billing.yaml:7"]),
        ({"edit": "scr/total.py"}, ["dead-glob rules/billing.yaml:7 W"]),
        ({"edit": "yarn.lock", "blocks": ["yarn.lock"]}, []),
        ({"edit": "src/total.py"}, []),
    ],
)
def test_an_edit_glob_that_matches_nothing(adopted, item, expected):
    adopted.write({"rules/billing.yaml": area({"enforce": [item]})}).scarlog("render")
    assert adopted.found() == expected


def test_lock_files_and_resource_forks_are_not_records(adopted):
    fork = b"\0\x05\x16\x07Mac OS X\xff"
    names = [
        "rules/._billing.yaml",
        "defects/._a.yaml",
        "src/._a.defect.yaml",
        ".claude/rules/._notes.md",
    ]
    names += [
        "rules/lessons/._a.yaml",
        "rules/templates/.DS_Store",
        "rules/templates/.rule.md.j2.swp",
    ]
    adopted.write({"rules/billing.yaml": area(), **dict.fromkeys(names, fork)})
    os.symlink("dev@box.4242:1700000000", adopted / "rules/.#billing.yaml")
    adopted.scarlog("render")
    assert SENTENCE in adopted.read("CLAUDE.md") and adopted.found() == []
    assert json.loads(adopted.scarlog("search", "Mac", "--format=json").stdout)["hits"] == []


def test_context_counts_what_git_ignores_and_the_budget_does_not(repo):
    files = {
        "CLAUDE.local.md": "@mine/notes.md\n",
        "mine/notes.md": "a note\n" * 9000,
        "src/CLAUDE.md": "Cents.\n",
    }
    repo.write({".gitignore": "CLAUDE*.md\nmine/\n", **files})
    data = json.loads(repo.scarlog("context", "src/total.py", "--format=json").stdout)
    sources = [
        (s["path"], s["ignored"]) for s in data["launch"]["sources"] + data["on_demand"]["sources"]
    ]
    assert sources == [("mine/notes.md", True), ("CLAUDE.local.md", True), ("src/CLAUDE.md", True)]
    assert data["launch"]["bytes"] > 60_000 and repo.found() == []


def test_an_ignored_link_to_agents_md_blocks_no_commit(repo):
    repo.write({".gitignore": "CLAUDE.md\n", "AGENTS.md": "# Shop\n"}).commit()
    os.symlink("AGENTS.md", repo / "CLAUDE.md")
    repo.adopt().add_rule()
    repo.commit("Add a rule")
    assert SENTENCE in repo.read("AGENTS.md") and repo.found() == repo.found("--staged") == []


def test_a_content_rule_holds_for_scripts_beside_instructions(adopted):
    adopted.write({"rules/billing.yaml": area({"enforce": [{"content": r"float\("}]})}).scarlog(
        "render"
    )
    names = [
        ".claude/skills/pay/SKILL.md",
        ".claude/skills/pay/run.py",
        "api/.claude/rules/a.md",
        "rules/tool.py",
    ]
    adopted.write(dict.fromkeys(names, "float(price)\n"))
    assert adopted.found() == [
        "rule-broken .claude/skills/pay/run.py:1",
        "rule-broken rules/tool.py:1",
    ]


def test_a_malformed_lesson_has_a_check_of_its_own(adopted):
    adopted.write(
        {
            "lint/scarlog.yaml": "checks: {defect-fields: off}\n",
            "rules/lessons/a.yaml": lesson(approach=None),
        }
    )
    assert adopted.found() == ["lesson-fields rules/lessons/a.yaml:1"]


def test_a_version_1_baseline_or_waiver_still_covers_a_lesson(adopted):
    adopted.write({"rules/lessons/a.yaml": lesson(approach=None)}).scarlog(
        "check", "--update-baseline"
    )
    adopted.replace("lint/baseline.yaml", "lesson-fields", "defect-fields")
    adopted.write(
        {
            "rules/lessons/b.yaml": "# scarlog: ignore defect-fields: a draft\n"
            + lesson(approach=None)
        }
    )
    assert adopted.found() == []
