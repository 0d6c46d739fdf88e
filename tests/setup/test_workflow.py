"""The generated workflow through formatters, edits and upgrades."""

import shutil

import pytest

from scarlog.setup.gates import workflow
from scarlog.setup.gates.source import parse_source
from scarlog.setup.gates.workflow import WORKFLOW
from tests.support.scratch import ROOT

SOURCE = "https://example.com/team/scarlog.git"
PINNED = f"{SOURCE}@{'0123456789' * 4}"
VERSION_1 = (ROOT / "tests/data/workflow-version-1.yml").read_text()  # it installs SOURCE@v1
OTHER_STYLE = ("--single-quote", "--tab-width=4", "--print-width=40", "--prose-wrap=always")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not on PATH")


def is_removed(repo):
    repo.scarlog("uninstall")
    return not (repo / WORKFLOW).exists()


@needs("yamllint")
def test_yamllint_has_no_warning(repo):
    repo.scarlog("init", "--source", PINNED)
    repo.run("yamllint", "--strict", WORKFLOW, ROOT / "action.yml")


@needs("prettier")
def test_prettier_changes_nothing(repo):
    repo.scarlog("init", "--source", PINNED)
    repo.run("prettier", "--check", WORKFLOW)
    repo.run("prettier", "--check", "--single-quote", WORKFLOW)


@needs("prettier")
def test_formatting_is_no_edit(repo):
    repo.write({WORKFLOW: VERSION_1})
    repo.run("prettier", "--write", *OTHER_STYLE, WORKFLOW)
    repo.scarlog("init", "--source", PINNED)
    written = repo.read(WORKFLOW)
    assert "merge_group" in written
    repo.run("prettier", "--write", *OTHER_STYLE, "--end-of-line=crlf", WORKFLOW)
    formatted = repo.read(WORKFLOW)
    assert formatted != written
    repo.scarlog("init", "--source", PINNED)
    assert repo.read(WORKFLOW) == formatted
    assert is_removed(repo)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("checkout@v5", "checkout@v6"),
        ("jobs:", "# Required by the release team.\njobs:"),
        ("contents: read", "contents: read  # no more"),
        ("jobs:", "jobs: ["),
    ],
)
def test_an_edit_is_kept(repo, old, new):
    repo.scarlog("init", "--source", SOURCE)
    edited = repo.replace(WORKFLOW, old, new).read(WORKFLOW)
    repo.scarlog("init", "--source", SOURCE)
    assert not is_removed(repo)
    assert repo.read(WORKFLOW) == edited


def test_version_1_is_removed(adopted):
    assert is_removed(adopted.write({WORKFLOW: VERSION_1}))


def test_an_edited_version_1_gets_only_the_new_source(repo):
    edited = VERSION_1.replace("ubuntu-latest", "self-hosted")
    repo.write({WORKFLOW: edited})
    assert "has been edited" in repo.scarlog("init", "--source", f"{SOURCE}@v2").output
    assert repo.read(WORKFLOW) == edited.replace(".git@v1", ".git@v2")


def test_a_workflow_without_a_revision_is_updated_with_its_line_ends(repo):
    repo.write({WORKFLOW: VERSION_1.replace(".git@v1", ".git").replace("\n", "\r\n")})
    repo.scarlog("init")
    assert "  merge_group:\r\n" in repo.read(WORKFLOW)
    assert f"pip install 'git+{SOURCE}'\r\n" in repo.read(WORKFLOW)


def test_the_revision_moves_with_the_text(repo, monkeypatch):
    monkeypatch.setattr("scarlog.setup.adoption.installed_source", lambda: parse_source(PINNED))
    repo.write({WORKFLOW: VERSION_1}).scarlog("init")
    assert "--title" in repo.read(WORKFLOW)
    assert f"'git+{PINNED}'" in repo.read(WORKFLOW)


@pytest.mark.parametrize("installed", [None, parse_source("https://example.com/fork.git@v2")])
def test_a_pinned_scarlog_is_not_given_flags_that_it_may_lack(repo, monkeypatch, installed):
    monkeypatch.setattr("scarlog.setup.adoption.installed_source", lambda: installed)
    assert "To update both" in repo.write({WORKFLOW: VERSION_1}).scarlog("init").output
    assert repo.read(WORKFLOW) == VERSION_1


def test_a_later_releases_workflow_is_not_downgraded_and_can_be_removed(repo, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(workflow, "_VERSION", workflow._VERSION + 1)
        later.setattr(workflow, "_TEXT", workflow._TEXT.replace("checkout@v5", "checkout@v9"))
        repo.scarlog("init", "--source", SOURCE)
    repo.scarlog("init", "--source", SOURCE)
    assert "checkout@v9" in repo.read(WORKFLOW)
    assert is_removed(repo)


def test_the_stamp_is_the_one_that_users_have(repo):
    """Another fingerprint means that the text changed without its version, or that the hash did."""
    repo.scarlog("init", "--source", SOURCE)
    assert "# Version 2, fingerprint da5744b3\n" in repo.read(WORKFLOW)
