"""Judging what will be committed, and what a pull request brings, in every kind of repository."""

import sys

import pytest

from tests.support.scratch import Scratch, entry

BAD = entry(blast_radius="some customers")


def change(repo):
    return repo.append("src/total.py", "X = 1\n")


def test_staged_judges_the_staged_copy(adopted):
    adopted.write({"defects/a.yaml": BAD}).git("add", "-A")
    adopted.write({"defects/a.yaml": entry()})
    assert (adopted.found("--staged"), adopted.found()) == (["blast-radius defects/a.yaml:4"], [])
    assert "some customers" in adopted.scarlog("check", "--staged", code=1).stdout
    adopted.git("add", "-A")
    adopted.write({"defects/a.yaml": BAD})
    assert (adopted.found("--staged"), adopted.found()) == ([], ["blast-radius defects/a.yaml:4"])


def test_staged_uses_the_staged_settings(adopted):
    adopted.write({"defects/a.yaml": BAD}).git("add", "-A")
    adopted.append("lint/scarlog.yaml", "checks: {blast-radius: off}\n")
    assert (adopted.found("--staged"), adopted.found()) == (["blast-radius defects/a.yaml:4"], [])


def test_an_intent_to_add_is_not_staged(adopted):
    adopted.write({"defects/a.yaml": entry()}).git("add", "-N", ".")
    assert adopted.found("--staged") == []


def with_old_entry(repo):
    repo.write({"defects/a.yaml": entry()}).commit_unchecked()
    repo.commit_unchecked()  # the hook counts an entry that HEAD has brought


def test_commit_all_and_commit_path(adopted):
    with_old_entry(adopted)
    change(adopted).write({"defects/a.yaml": BAD})
    assert "blast-radius" in adopted.git("commit", "-am", "Work", code=1).output
    adopted.write({"defects/b.yaml": entry()}).git("add", "-A")
    assert "missing-defect" in adopted.git("commit", "-m", "Fix it", "src/total.py", code=1).output
    adopted.git("commit", "-m", "Fix it", "src/total.py", "defects/b.yaml")


def test_a_commit_that_only_deletes(adopted):
    with_old_entry(adopted)
    (adopted / "tests/test_total.py").unlink()
    assert "removes the pinning test" in adopted.commit(code=1).output
    adopted.git("reset", "-q", "--hard")
    (adopted / "src/total.py").unlink()
    assert "missing-defect" in adopted.commit("Fix by removal", code=1).output


def test_amending_a_fix_that_has_its_entry(adopted):
    change(adopted).write({"defects/a.yaml": entry()}).commit("Fix the total")
    change(adopted).commit("Fix the total", "--amend")
    change(adopted).commit("Fix the total, in other words", "--amend")
    adopted.write({"src/mail.py": "PORT = 25\n"})
    assert "missing-defect" in adopted.commit("Fix the total", code=1).output


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a hook know of --amend")
def test_amending_a_message_into_a_fix(adopted):
    change(adopted).commit("Work")
    assert (
        "missing-defect" in adopted.git("commit", "--amend", "-m", "Fix the total", code=1).output
    )


def test_an_old_entry_that_is_edited_or_moved_is_not_a_new_one(adopted):
    with_old_entry(adopted)
    adopted.git("mv", "defects/a.yaml", "src/a.defect.yaml")
    change(adopted).append("src/a.defect.yaml", "title: Edited\n")
    assert "missing-defect" in adopted.commit("Fix the total", code=1).output


@pytest.mark.parametrize(
    ("message", "path", "needs_entry"),
    [
        *[
            (subject, "a.py", True)
            for subject in (
                "fix it",
                "FIX: it",
                "fix(api)!: it",
                "Fixes #1",
                "Fixed it",
                "bugfix/it",
                "Hotfix",
            )
        ],
        *[
            (subject, "a.py", False)
            for subject in (
                "add fixture",
                "fixture for it",
                "prefix ids",
                "fixup! Fix it",
                "Fixed-width digits",
            )
        ],
        ('Revert "Fix it"', "a.py", False),
        ("Fix typo", "README.md", False),
        ("Fix typo", "docs/guide/a.png", False),
        ("Fix the pin", "requirements.txt", True),
        ("Fix it", "src/docs/render.py", True),
        ("Fix it\n\nNo-Defect: a flaky test", "a.py", False),
        ("Fix it\n\nNo-Defect:", "a.py", True),
        ("Fix it\n\nNo-Defect: <why>", "a.py", True),
        ("Fix it\n\n# No-Defect: a comment", "a.py", True),
        (
            "# A comment\n\nFix it\n"
            "# ------------------------ >8 ------------------------\nNo-Defect: cut",
            "a.py",
            True,
        ),
        ("Fix it\r\n\r\nRule-Exception: missing-defect: vendored code\r\n", "a.py", False),
    ],
)
def test_which_commits_need_an_entry(adopted, tmp_path, message, path, needs_entry):
    adopted.write({path: "x\n"}).git("add", "-A")
    (tmp_path / "message").write_bytes(message.encode())
    assert (
        adopted.found("--commit-msg", tmp_path / "message")
        == [f"missing-defect {path}:1"] * needs_entry
    )


def test_the_fix_pattern_is_a_setting(adopted):
    adopted.append("lint/scarlog.yaml", "fix_pattern: '^\\[bug\\]'\n")
    change(adopted).commit("Fix the total")
    assert "missing-defect" in change(adopted).commit("[BUG] total", code=1).output


def test_a_merge_needs_no_entry_and_unmerged_paths_come_first(adopted):
    adopted.git("switch", "-qc", "topic")
    change(adopted).commit()
    adopted.git("switch", "-qc", "other", "main")
    adopted.append("src/total.py", "Y = 2\n").commit()
    adopted.git("merge", "topic", code=1)
    assert "unmerged paths: src/total.py" in adopted.scarlog("check", "--staged", code=2).stderr
    assert adopted.found() == []
    adopted.commit("Fix the conflict")
    assert adopted.found("--base", "main") == []


def test_a_pull_request_passes_when_any_commit_brings_the_entry(adopted):
    adopted.git("switch", "-qc", "topic")
    adopted.commit("Empty")
    change(adopted).commit("Fix the total", "--no-verify")
    adopted.git("switch", "-q", "main")
    adopted.write({"defects/elsewhere.yaml": entry()}).commit()
    adopted.git("switch", "-q", "topic")
    assert adopted.found("--base", "main") == ["missing-defect src/total.py:1"]
    adopted.git("merge", "-q", "--no-edit", "main")
    assert adopted.found("--base", "main") == ["missing-defect src/total.py:1"]
    adopted.write({"defects/a.yaml": entry()})
    assert adopted.found("--base", "main") == ["missing-defect src/total.py:1"]
    adopted.commit("Log the defect")
    assert adopted.found("--base", "main") == []


def test_a_trailer_waives_a_check_for_the_files_of_its_commit(adopted):
    adopted.write({"defects/a.yaml": BAD}).commit(
        "Log\n\nRule-Exception: blast-radius: counted next week", "--no-verify"
    )
    adopted.write({"defects/b.yaml": BAD}).commit("Log", "--no-verify")
    assert adopted.found("--base", "HEAD~2") == ["blast-radius defects/b.yaml:4"]


@pytest.mark.parametrize("base", ["origin/main", "HEAD~1", "0" * 40])
def test_a_shallow_clone_that_lacks_the_base_cannot_pass(adopted, tmp_path, base):
    adopted.git("switch", "-qc", "topic")
    change(adopted).commit("Fix the total", "--no-verify")
    adopted.git(
        "clone", "-q", "--depth=1", "--no-single-branch", adopted.root.as_uri(), tmp_path / "clone"
    )
    clone = Scratch(tmp_path / "clone")
    remedy = clone.scarlog("check", "--base", base, code=2).stderr.split("run `")[1].split("`")[0]
    clone.run("sh", "-c", remedy)
    assert clone.found("--base", "origin/main") == ["missing-defect src/total.py:1"]


def test_a_shallow_clone_of_a_merge_commit_cannot_hide_a_fix(adopted, tmp_path):
    adopted.git("switch", "-qc", "topic")
    change(adopted).commit("Fix the total", "--no-verify")
    adopted.commit("More")
    adopted.git("switch", "-qc", "merged", "main")
    adopted.git("merge", "-q", "--no-ff", "--no-edit", "topic")
    adopted.git("clone", "-q", "--depth=2", adopted.root.as_uri(), tmp_path / "clone")
    assert (
        "shallow" in Scratch(tmp_path / "clone").scarlog("check", "--base", "HEAD^", code=2).stderr
    )


def test_an_unknown_base_and_a_folder_outside_git_cannot_run(adopted, tmp_path):
    assert "not a commit" in adopted.scarlog("check", "--base=--all", code=2).stderr
    assert "not in a git work tree" in Scratch(tmp_path).scarlog("check", code=2).stderr


@pytest.mark.parametrize(
    "setup",
    [
        "true",
        "git config core.hooksPath .githooks",
        "git config index.version 4",
        "git config core.splitIndex true",
        "git config core.autocrlf true",
        "git config diff.noprefix true; git config diff.external false; git config color.ui always",
        "rm -rf .git; git init -q -b main --object-format=sha256",
    ],
)
def test_the_gates_hold_from_the_first_commit(empty, setup):
    empty.run("sh", "-c", setup)
    empty.write(
        {"src/total.py": "", "tests/test_total.py": "def test_pdf(): ...\n", "src/é ü.py": ""}
    ).scarlog("init")
    assert "missing-defect" in empty.commit("Fix the total", code=1).output
    assert (
        "blast-radius"
        in empty.write({"defects/a.yaml": BAD}).commit("Fix the total", code=1).output
    )
    empty.write({"defects/a.yaml": entry()}).commit("Fix the total")
    change(empty).commit("Fix more", "--no-verify")
    assert empty.found("--base", "HEAD^") == ["missing-defect src/total.py:1"]


def test_a_linked_worktree_is_gated_and_not_checked_twice(adopted):
    adopted.write({".git/info/exclude": ".claude/worktrees/\n"}).git(
        "worktree", "add", "-q", ".claude/worktrees/a"
    )
    linked = Scratch(adopted / ".claude/worktrees/a")
    assert "missing-defect" in change(linked).commit("Fix the total", code=1).output
    linked.new()
    linked.commit("Fix the total")
    linked.append("CLAUDE.md", "- Never push on Fridays.\n")
    assert len(linked.found(cwd="src")) == 1
    assert adopted.found() == []
    adopted.write(
        {".git/info/exclude": "", ".claude/worktrees/copy/CLAUDE.md": "- Never push on Fridays.\n"}
    )
    assert adopted.found() == []


def test_a_sparse_checkout_still_sees_every_file(adopted):
    adopted.write({"defects/a.yaml": entry()}).add_rule("tests", "--paths", "tests/**")
    adopted.commit_unchecked()
    adopted.commit_unchecked()  # the hook counts an entry that HEAD has brought
    adopted.git("sparse-checkout", "set", "--sparse-index", "src")
    assert not (adopted / "lint").exists()
    assert adopted.found() == adopted.found("--staged") == []
    assert "missing-defect" in change(adopted).commit("Fix the total", code=1).output


def test_a_checkout_without_symlinks_follows_the_link_file(repo):
    repo.write({"AGENTS.md": "- Never push on Fridays.\n"})
    (repo / "CLAUDE.md").symlink_to("AGENTS.md")
    repo.commit()
    repo.run(
        "sh", "-c", "git config core.symlinks false && rm CLAUDE.md && git checkout -q CLAUDE.md"
    )
    repo.scarlog("init")
    assert repo.read("CLAUDE.md") == "AGENTS.md"
    assert "scarlog:begin" in repo.read("AGENTS.md")


def test_check_changes_nothing(adopted):
    adopted.write({"defects/a.yaml": BAD})
    before = adopted.files(), (adopted / ".git/index").read_bytes()
    for mode in ([], ["--staged"], ["--base", "HEAD^"]):
        adopted.findings(*mode)
    assert (adopted.files(), (adopted / ".git/index").read_bytes()) == before


def test_a_corrupt_cache_changes_no_result(adopted):
    expected = adopted.write({"defects/a.yaml": BAD}).found()
    shelves = list((adopted / ".git/scarlog/cache").iterdir())
    assert shelves
    for shelf in shelves:
        shelf.write_bytes(
            shelf.read_bytes().replace(b"some customers", b"1000 customers")[:-1] + b"!"
        )
    assert adopted.found() == expected == ["blast-radius defects/a.yaml:4"]


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_a_file_that_git_does_not_watch_is_still_read_from_disk(adopted, flag):
    adopted.write({"defects/a.yaml": entry()}).commit()
    adopted.git("update-index", flag, "defects/a.yaml")
    assert adopted.write({"defects/a.yaml": BAD}).found() == ["blast-radius defects/a.yaml:4"]


def test_a_filtered_file_is_not_taken_for_its_object(repo):
    repo.git("config", "filter.count.clean", "sed s/some/17/")
    repo.write({".gitattributes": "defects/* filter=count\n", "defects/a.yaml": BAD}).commit()
    assert (repo.found("--staged"), repo.found()) == ([], ["blast-radius defects/a.yaml:4"])
