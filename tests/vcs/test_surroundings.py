"""Git's variables and a user's configuration change no answer."""

import pytest

from scarlog.vcs import checkout, origins, pending_work
from scarlog.vcs.change import pull_request, uncommitted
from scarlog.vcs.fetch import fetched
from scarlog.vcs.repo import open_repo
from scarlog.vcs.setup import hooks_folder, set_local_config
from tests.support.scratch import Scratch, area

VARIABLES = [
    "GIT_LITERAL_PATHSPECS=1",
    "GIT_GLOB_PATHSPECS=1",
    "GIT_NOGLOB_PATHSPECS=1",
    "GIT_ICASE_PATHSPECS=1",
    "GIT_DIFF_OPTS=-u5",
    "GIT_EXTERNAL_DIFF=false",
    "GIT_TRACE=/dev/stdout",
    "GIT_CONFIG=/dev/null",
    "GIT_NAMESPACE=other",
    "GIT_CONFIG_PARAMETERS='i18n.logOutputEncoding=UTF-16'",
]
SETTINGS = [
    "clone.defaultRemoteName=upstream",
    "color.diff=always",
    "core.abbrev=20",
    "core.bigFileThreshold=1",
    "core.quotePath=false",
    "diff.algorithm=patience",
    "diff.autoRefreshIndex=false",
    "diff.external=false",
    "diff.noprefix=true",
    "diff.orderFile=missing",
    "diff.suppressBlankEmpty=true",
    "grep.patternType=perl",
    "i18n.logOutputEncoding=UTF-16",
    "log.follow=true",
    "log.showRoot=false",
    "status.showUntrackedFiles=no",
]
OTHER_OWNER = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    shop = Scratch.create(tmp_path_factory.mktemp("shop") / "repo")
    shop.git("config", "core.hooksPath", "githooks")
    shop.write({"rules/billing.yaml": area(), ".gitignore": "build/\n"})
    shop.write({".gitattributes": "*.bin filter=none\n", "é.py": "once\n\nx\nx\nx\n"}).commit()
    shop.git("branch", "stable")
    shop.write({"é.py": "x\nx\nx\nonce\n\n"}).commit("Fix the café")
    shop.write({"new.py": "", "rules/billing.yaml": area()})
    return shop


def answers(shop):
    repo = open_repo(shop.root)
    set_local_config(repo, "scarlog.test", "1")
    change = pull_request(repo, "stable")
    lines = change.patch.change("é.py")
    with fetched(shop.root.as_uri(), "stable") as (library, _):
        library_paths = library.paths
    with checkout.with_scratch_objects(repo) as scratch:
        all_staged = checkout.all_staged(scratch).entries
    return {
        "commits": change.commits,
        "lines": (lines.added, lines.removed),
        "uncommitted": uncommitted(repo).paths,
        "ignored": repo.ignored(["build/a", "Build/a", "src/a"]),
        "added": origins.commit_that_added(repo, "rules/billing.yaml"),
        "days": (origins.days_added(repo), origins.days_written(repo, "rules")),
        "changed": origins.last_changed(repo, "rules"),
        "diff": origins.diff_of(repo, "HEAD", ["é.py"]),
        "pending": pending_work.uncommitted_since(repo, 0),
        "own": pending_work.own_commits_since(repo, 0),
        "hooks": hooks_folder(repo),
        "library": library_paths,
        "all staged": all_staged,
    }


@pytest.fixture(scope="module")
def usual(shop):
    found = answers(shop)
    assert all(found.values())
    return found


@pytest.mark.parametrize("variable", VARIABLES)
def test_a_variable_changes_no_answer(shop, usual, monkeypatch, variable):
    monkeypatch.setenv(*variable.split("=", 1))
    assert answers(shop) == usual


def test_settings_change_no_answer(shop, usual, monkeypatch, tmp_path):
    shop.run("sh", "-c", f'cp "$HOME/.gitconfig" {tmp_path}')
    monkeypatch.setenv("HOME", str(tmp_path))
    for setting in SETTINGS:
        shop.git("config", "--global", *setting.split("="))
    assert answers(shop) == usual


def test_a_replace_ref_hides_no_fix(adopted):
    adopted.append("src/total.py", "X = 1\n").commit_unchecked("Fix the total")
    other = adopted.git("commit-tree", "HEAD^{tree}", "-p", "HEAD^", "-m", "Work").stdout.strip()
    adopted.git("replace", "HEAD", other)
    assert "missing-defect" in adopted.scarlog("check", "--base", "HEAD^", code=1).stdout


@pytest.mark.parametrize(
    "variables", [{"GIT_DIR": "../.git"}, {"GIT_DIR": "../.git", "GIT_WORK_TREE": ".."}]
)
def test_git_dir_in_a_sub_folder(adopted, variables):
    adopted.append("CLAUDE.md", "\n- Never push on Fridays.\n").git("add", "-A")
    expected = adopted.found("--staged")
    assert len(expected) == 1
    assert adopted.found("--staged", cwd="src", env=variables) == expected
    assert adopted.found(cwd="src", env=variables) == expected


def test_the_remedy_for_another_users_repository_works(tmp_path):
    repo = Scratch.create(tmp_path / "the shop")
    repo.env = {**OTHER_OWNER, "HOME": str(tmp_path), "LANGUAGE": "de"}
    if repo.git("status", code=None).returncode == 0:
        pytest.skip("git checks the owner only since 2.35.2")
    message = repo.scarlog("check", code=2).stderr
    assert "git init" not in message
    repo.run("sh", "-c", message.split("`")[1])
    repo.scarlog("check")


def test_only_a_folder_outside_git_is_told_to_run_git_init(repo, tmp_path):
    german = {"LANGUAGE": "de"}
    assert "git init" in Scratch(tmp_path).scarlog("check", code=2, env=german).stderr
    assert "checked out" in repo.scarlog("check", code=2, cwd=".git", env=german).stderr
    repo.append(".git/config", "[broken\n")
    message = repo.scarlog("check", code=2, env=german).stderr
    assert "bad config line" in message
    assert "git init" not in message
