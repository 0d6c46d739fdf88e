"""`render`, `report`, `init` and `uninstall` lose no one's text, and switch nothing off."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.support.scratch import SENTENCE, Scratch, area

needs_make = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
NOTE = "- Leave the levy tables alone."


def with_rules(repo):
    other = area({"id": "logs", "never": "swallow errors", "always": "log them"}, paths=["src/**"])
    repo.write(
        {"rules/billing.yaml": area(), "rules/code.yaml": other, "rules/code.md": "Moved text.\n"}
    )
    repo.scarlog("render")
    repo.commit_unchecked("Add rules")
    return repo


def refuses_a_bare_fix(repo):
    done = repo.append("src/total.py", "X = 1\n").commit("Fix the total", code=None)
    return "missing-defect" in done.output


def test_a_committed_hand_edit_is_kept_and_shown(adopted):
    with_rules(adopted).append(".claude/rules/code.md", f"{NOTE}\n").commit("A note", "--no-verify")
    edited = adopted.read(".claude/rules/code.md")
    (lost,) = json.loads(adopted.scarlog("render", "--format=json").stdout)["lost"]
    assert (lost["path"], lost["lines"]) == (".claude/rules/code.md", [NOTE])
    assert Path(lost["backup"]).read_text() == edited


def test_a_changed_rule_in_a_fresh_clone_needs_no_backup(adopted, tmp_path):
    with_rules(adopted).git("clone", "-q", ".", tmp_path / "clone")
    clone = Scratch(tmp_path / "clone").replace("rules/code.yaml", "log them", "raise them")
    assert json.loads(clone.scarlog("render", "--format=json").stdout)["lost"] == []


def test_report_replaces_only_its_own_page(adopted):
    adopted.write({"index.html": "<!doctype html><h1>Our shop</h1>"})
    adopted.scarlog("report", "--out=index.html", code=2)
    assert adopted.read("index.html") == "<!doctype html><h1>Our shop</h1>"
    adopted.scarlog("report", "--out=review.html")
    assert adopted.scarlog("report", "--out=review.html").stderr == ""
    adopted.replace("review.html", "<footer>", "<p>Our minutes</p><footer>")
    said = adopted.scarlog("report", "--out=review.html")
    assert "Our minutes" in Path(said.stderr.split()[-1]).read_text()


@pytest.mark.parametrize(
    ("path", "line"), [("Makefile", "\t@echo done"), (".git/hooks/pre-commit", "echo checking")]
)
def test_a_second_init_leaves_an_edit_in_its_own_block(adopted, path, line):
    edited = adopted.replace(path, "# scarlog:end", f"{line}\n# scarlog:end").read(path)
    assert "edited" in adopted.scarlog("init").stdout
    assert adopted.read(path) == edited


def test_a_second_init_accepts_no_new_fault(adopted):
    adopted.git("rm", "-q", "lint/baseline.yaml")
    adopted.commit("Drop the empty baseline")
    adopted.append("CLAUDE.md", "\n@docs/missing.md\n").scarlog("init")
    assert [finding["check"] for finding in adopted.findings()] == ["broken-import"]


@needs_make
@pytest.mark.parametrize("rule", ["%:", ".DEFAULT:", "TASKS = lint test\n$(TASKS):"])
def test_a_target_that_a_catch_all_serves_still_runs(repo, rule):
    repo.write({"Makefile": f'help:\n\t@echo help\n{rule}\n\t@echo "ran $@"\n'}).adopt()
    assert "ran lint" in repo.run("make", "lint").stdout
    assert "All checks passed" in repo.run("make", "rules").stdout


def test_a_hook_that_ran_on_the_message_still_does(repo):
    hook = "{id: no-wip, name: no-wip, language: pygrep, entry: WIP, files: COMMIT_EDITMSG}"
    repo.write(
        {".pre-commit-config.yaml": f"repos:\n  - repo: local\n    hooks:\n      - {hook}\n"}
    ).commit()
    repo.run("pre-commit", "install", "-t", "commit-msg")
    repo.adopt()
    assert "no-wip" in repo.append("src/total.py", "X = 1\n").commit("WIP", code=1).output


@pytest.mark.parametrize("name", ["CLAUDE.md", "lint/scarlog.yaml"])
def test_init_writes_nothing_through_a_broken_link(repo, name):
    (repo / name).parent.mkdir(exist_ok=True)
    os.symlink("mistyped", repo / name)
    before = repo.files()
    assert name in repo.scarlog("init", code=2).stderr
    assert repo.files() == before


def test_a_nested_agents_md_keeps_loading_after_init(repo):
    repo.write({"AGENTS.md": "# Shop\n", "src/AGENTS.md": "Prices are cents.\n"}).adopt()
    context = json.loads(repo.scarlog("context", "src/total.py", "--format=json").stdout)
    assert "src/AGENTS.md" in [source["path"] for source in context["on_demand"]["sources"]]


def test_uninstall_leaves_the_rules_loading_and_init_takes_them_back(adopted):
    before = with_rules(adopted).files()
    adopted.scarlog("uninstall")
    plain = adopted.read("CLAUDE.md") + adopted.read(".claude/rules/code.md")
    for text in (SENTENCE, "swallow errors", "Moved text.", '"src/**"'):
        assert text in plain
    assert "scarlog" not in plain and not refuses_a_bare_fix(adopted)
    adopted.write({"src/total.py": before["src/total.py"]}).scarlog("init")
    assert adopted.files() == before


@pytest.mark.parametrize("is_plain_already", [False, True])
def test_purge_takes_the_rules_out_too(adopted, is_plain_already):
    with_rules(adopted)
    if is_plain_already:
        adopted.scarlog("uninstall")
    adopted.scarlog("uninstall", "--purge")
    assert [name for name in adopted.files() if "claude" in name.lower()] == []
    assert adopted.read("rules/code.md") == "Moved text.\n"


def test_uninstall_leaves_other_work_trees_their_gate(adopted, tmp_path):
    adopted.git("worktree", "add", "-q", tmp_path / "trial", "-b", "trial")
    trial = Scratch(tmp_path / "trial")
    trial.scarlog("uninstall")
    assert refuses_a_bare_fix(adopted) and not refuses_a_bare_fix(trial)
    trial.scarlog("init")
    assert refuses_a_bare_fix(trial)
