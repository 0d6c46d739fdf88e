"""Commands in an agent's sandbox, where git's folder or the skills are read-only."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from scarlog.store.writing import exclusive
from scarlog.vcs.repo import open_repo
from tests.split.test_destinations import STEPS, TABLE
from tests.support.lessons import WORKAROUND, Worker, data, ids, inbox, learn, lesson, scores
from tests.support.sandboxes import CLAUDE_CODE, CODEX, Sandboxed
from tests.support.scratch import ENTRY, SENTENCE, area, flags

SPARE = ".scarlog-local"
in_each = pytest.mark.parametrize("mounts", [CODEX, CLAUDE_CODE], ids=["codex", "claude"])


@pytest.fixture(params=["used", "fresh clone"])
def project(request, adopted):
    """With a fix in its history, and with or without local state."""
    adopted.write({"src/total.py": "TAX = 21\n"}).commit_unchecked("Fix the wrong tax rate")
    if request.param == "used":
        adopted.scarlog("search", "tax")
        adopted.append("src/total.py", "FEE = 1\n").commit_unchecked("Fix the missing fee")
    else:
        shutil.rmtree(adopted / ".git/scarlog")
    return adopted


@in_each
def test_the_way_from_a_fix_to_a_guard(project, mounts):
    box = Sandboxed(project, **mounts)
    entry = Path(box.new().stdout.strip()).stem
    box.add_rule(case=None, defect=entry)
    box.add_rule("git", id="no-force", never="force-push", always="use a lease")
    box.scarlog("rule", "enforce", "no-force", "--command", "git push.*--force")
    box.replace("rules/billing.yaml", "17 of 36", "18 of 36").scarlog("render")
    assert SENTENCE.replace("17", "18") in box.read("CLAUDE.md")
    assert "git push.*--force" in box.read("rules/git.yaml")
    assert box.found() == []
    assert entry in ids(box, "invoice total")
    assert "Fix the wrong tax rate" in [fix["subject"] for fix in data(box, "history")["fixes"]]
    assert data(box, "search", "tax rate")["commits"][0]["subject"] == "Fix the wrong tax rate"
    assert SPARE not in box.git("status", "--porcelain").stdout

    project.replace("rules/billing.yaml", "18 of 36", "19 of 36").scarlog("render")
    assert not (project / SPARE).exists()
    assert not [name for name in project.files() if name.endswith(".tmp")]


@in_each
def test_commands_that_read_answer_as_they_do_outside(adopted, mounts):
    adopted.new()
    adopted.commit_unchecked("Fix the total")
    shutil.rmtree(adopted / ".git/scarlog")
    commands = [
        "check --no-baseline",
        "check --staged",
        "check --base HEAD~1",
        "render --check",
        "context src/total.py",
        "hunt one-fact-two-places",
        "rule similar",
        "inbox",
        "inbox summary",
        "hooks log",
        "stats",
        "maintain",
        "usage",
        "split",
    ]
    box = Sandboxed(adopted, **mounts)
    inside = [box.scarlog(*command.split()).stdout for command in commands]
    assert inside == [adopted.scarlog(*command.split()).stdout for command in commands]


@in_each
def test_commands_that_move_and_repair_text(adopted, mounts, tmp_path):
    adopted.append("CLAUDE.md", "\n## Tests\n\nSee `tests/test_total.py`.\n")
    adopted.commit_unchecked()
    adopted.git("mv", "tests/test_total.py", "tests/test_sum.py")
    adopted.commit_unchecked()
    box = Sandboxed(adopted, **mounts)
    box.scarlog("check", "--fix")
    assert "`tests/test_sum.py`" in box.read("CLAUDE.md")
    box.append("CLAUDE.md", f"\n## Endpoints\n\n{TABLE}").scarlog("split", "--apply")
    assert TABLE in box.read("agent-docs/endpoints.md")
    box.write({".cursor/rules/ui.mdc": "---\nglobs: src/**\n---\nKeep labels short.\n"})
    box.scarlog("import", ".cursor/rules/ui.mdc")
    assert "Keep labels short." in box.read(".claude/rules/ui.md")
    box.scarlog("report", "--out", tmp_path / "page.html")
    assert "<!doctype html>" in (tmp_path / "page.html").read_text().lower()


def test_a_hand_edit_is_still_refused_and_its_backup_has_another_home(adopted):
    box = Sandboxed(adopted, **CODEX)
    box.add_rule()
    box.replace("CLAUDE.md", "## Billing\n", "## Billing\n\nAsk Ada first.\n")
    assert "edited by hand" in box.scarlog("render", code=2).stderr
    (backup,) = data(box, "render", "--force")["backups"]
    assert Path(backup).is_relative_to(box / SPARE)
    assert "Ask Ada first." in Path(backup).read_text()
    assert SPARE not in box.git("status", "--porcelain").stdout
    adopted.scarlog("render")
    assert Path(backup).exists()
    assert SPARE not in box.git("status", "--porcelain").stdout


def test_nothing_is_written_through_a_link_in_the_spare_folders_place(adopted, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (adopted / SPARE).symlink_to(tmp_path / "elsewhere")
    before = adopted.write({"rules/billing.yaml": area()}).files()
    assert "is a link" in Sandboxed(adopted, **CODEX).scarlog("render", code=2).stderr
    assert adopted.files() == before
    assert not list((tmp_path / "elsewhere").iterdir())


def test_a_command_in_a_sandbox_waits_for_one_outside(adopted):
    box = Sandboxed(adopted, **CODEX)
    with ThreadPoolExecutor(1) as pool:
        with exclusive(open_repo(adopted.root)):
            adding = pool.submit(box.add_rule)
            assert not wait([adding], timeout=4).done
        adding.result()
    assert SENTENCE in box.read("CLAUDE.md")


def test_lessons_are_saved_though_nothing_can_be_counted(adopted):
    box = Sandboxed(adopted, **CODEX)
    name = Path(learn(box).stdout.strip()).stem
    assert "merged" in learn(box).stderr
    done = box.scarlog("learn", "outcome", name, "success", "--result", "polling works")
    assert "does not change the confidence" in done.stderr
    assert "polling works" in box.read(f"rules/lessons/{name}.yaml")
    box.write({"rules/lessons/twin.yaml": lesson()}).scarlog("maintain", "--apply")
    assert "merged into" in "".join(
        path.read_text() for path in (box / "rules/lessons").glob("*.yaml")
    )
    refusal = learn(box, "workaround", WORKAROUND, "--personal", scores(), code=2)
    assert "outside the agent's sandbox" in refusal.stderr


def test_an_inbox_item_is_accepted_and_said_to_stay(adopted):
    Worker(adopted).fixes("ValueError: the total of the invoice is negative")
    box = Sandboxed(adopted, **CODEX)
    (item,) = inbox(box)
    done = box.scarlog("inbox", "accept", item["id"], "--title=Negative total", *flags(ENTRY))
    assert "total of the invoice is negative" in box.read(done.stdout.strip())
    assert f"`scarlog inbox dismiss {item['id']}` outside the sandbox" in done.stderr
    assert "is read-only" in box.scarlog("inbox", "dismiss", item["id"], code=2).stderr


def test_stale_skills_wait_and_the_rules_are_written(adopted):
    skill = ".claude/skills/defect/SKILL.md"
    (adopted / skill).unlink()
    box = Sandboxed(adopted, **CLAUDE_CODE)
    assert f"{skill} cannot be updated here" in box.add_rule().stderr
    assert SENTENCE in box.read("CLAUDE.md")
    assert data(box, "render")["read_only"] == [skill]
    assert data(adopted, "render")["written"] == [skill]


def test_text_is_not_cut_for_a_skill_that_cannot_be_written(adopted):
    adopted.append("CLAUDE.md", f"\n## Endpoints\n\n{TABLE}\n## Adding a route\n\n{STEPS}")
    adopted.commit_unchecked()
    before = adopted.files()
    done = Sandboxed(adopted, **CLAUDE_CODE).scarlog("split", "--apply", code=2)
    assert "nothing was written, because .claude/skills/adding-a-route/SKILL.md" in done.stderr
    assert adopted.files() == before


@in_each
def test_init_does_what_it_can_and_a_run_outside_finishes_it(repo, mounts):
    output = Sandboxed(repo, **mounts).scarlog("init").stdout
    left = re.findall(r"note  (no [a-z ]+):.*outside the sandbox", output)
    assert set(left) == {"no commit gate", "no merge driver in this clone"}
    assert "scarlog new" in repo.read("CLAUDE.md")
    repo.scarlog("init")
    assert "scarlog" in repo.read(".git/hooks/pre-commit")
    assert repo.found("--no-baseline") == []
    assert "stale-output" not in repo.read("lint/baseline.yaml")
    assert not (repo / SPARE).exists()
    assert "sandbox" not in Sandboxed(repo, **mounts).scarlog("init").output


@in_each
def test_uninstall_refuses_to_leave_the_gate_behind(adopted, mounts):
    before = adopted.files()
    done = Sandboxed(adopted, **mounts).scarlog("uninstall", code=2)
    assert "nothing was removed" in done.stderr
    assert adopted.files() == before


def test_a_linked_work_tree_whose_git_folder_is_read_only(adopted, tmp_path):
    adopted.git("worktree", "add", "-q", tmp_path / "side")
    box = Sandboxed(type(adopted)(tmp_path / "side"), read_only=[adopted / ".git"])
    box.add_rule()
    assert json.loads(box.scarlog("render", "--format=json").stdout)["written"] == []
    assert SENTENCE in box.read("CLAUDE.md")
