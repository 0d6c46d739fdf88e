import json

import pytest

from tests.setup.managers.support import (
    THEIRS,
    clone_of,
    diagnosis,
    each_runs_once,
    init_twice,
    message_is_checked,
    need,
    need_named,
    refuses_a_bare_fix,
    runs_in_a_commit,
    uninstall_restores,
)
from tests.support.scratch import FRAMEWORK_CONFIG


def package(prepare):
    return json.dumps({"scripts": {"prepare": prepare}})


@pytest.mark.parametrize("is_installed", [True, False])
@pytest.mark.parametrize(
    ("manifest", "prepare", "folder"),
    [
        ("package.json", "is-ci || husky", ".husky"),
        ("web/package.json", "cd .. && npx husky web/git-hooks 2>/dev/null", "web/git-hooks"),
    ],
)
def test_the_gate_outlasts_husky_9s_install(repo, manifest, prepare, folder, is_installed):
    files = {manifest: package(prepare), f"{folder}/pre-commit": f"{THEIRS}\n"}
    repo.write(files)
    install = (need("husky"), folder)
    if is_installed:
        repo.run(*install)
    init_twice(repo)
    assert diagnosis(repo).startswith("ok")
    repo.run(*install)
    assert each_runs_once(repo)
    assert message_is_checked(repo)

    teammate = clone_of(repo)
    assert "the hook is not installed" in diagnosis(teammate)
    teammate.run(*install)
    assert each_runs_once(teammate)

    assert uninstall_restores(repo, files)
    assert not (repo / folder / "commit-msg").exists()
    assert not (repo / ".git/hooks/commit-msg").exists()
    assert runs_in_a_commit(repo) == ["theirs"]


def test_under_husky_8_nothing_runs_twice(repo):
    husky = need_named("OLD_HUSKY")
    repo.write({"package.json": package("husky install .config/husky")})
    repo.run(husky, "install", ".config/husky")
    repo.run(husky, "add", ".config/husky/pre-commit", THEIRS)
    files = {".config/husky/pre-commit": repo.read(".config/husky/pre-commit")}
    init_twice(repo)
    teammate = clone_of(repo)
    teammate.run(husky, "install", ".config/husky")
    assert each_runs_once(teammate)
    teammate.env["HUSKY"] = "0"
    assert runs_in_a_commit(teammate) == []
    assert uninstall_restores(repo, files)


def test_a_block_above_husky_8s_loader_is_moved_below_it(repo):
    repo.write({".husky/pre-commit": "#!/bin/sh\nmake\n"}).scarlog("init")
    loader = '. "$(dirname -- "$0")/_/husky.sh"\n'
    repo.replace(".husky/pre-commit", "make\n", f"{loader}make\n").scarlog("init")
    assert repo.read(".husky/pre-commit").startswith(f"#!/bin/sh\n{loader}# scarlog:begin")


def test_a_fix_is_refused_and_the_switch_is_noticed(repo):
    repo.write({"package.json": package("husky")})
    init_twice(repo)
    repo.run(need("husky"))
    assert refuses_a_bare_fix(repo)
    assert not message_is_checked(repo, HUSKY="0")
    assert "the variable HUSKY switches it off" in diagnosis(repo, HUSKY="0")


def test_a_call_that_the_team_wrote_is_not_doubled(repo):
    files = {".husky/pre-commit": f"{THEIRS}\nscarlog check --staged\n"}
    repo.write(files).run(need("husky"))
    init_twice(repo)
    assert each_runs_once(repo)
    assert "remove that by hand" in repo.scarlog("uninstall").stdout


def test_husky_that_calls_the_framework_runs_each_once(repo):
    config = FRAMEWORK_CONFIG.replace("echo ran", "echo theirs")
    repo.write({".pre-commit-config.yaml": config, ".husky/pre-commit": "pre-commit run\n"})
    repo.run(need("husky"))
    init_twice(repo)
    assert repo.read(".pre-commit-config.yaml") == config
    assert each_runs_once(repo)


@pytest.mark.parametrize(
    "files",
    [
        {"vendor/left-pad/package.json": package("husky install")},
        {"package.json": package("echo husky is gone")},
        {"package.json": '{"scripts": "husky'},
    ],
)
def test_what_does_not_show_that_husky_is_used(repo, files):
    assert ".husky" not in repo.write(files).scarlog("init").stdout
