import json

import pytest

from tests.setup.managers.support import (
    THEIRS,
    clone_of,
    commit_without_scarlog,
    diagnosis,
    each_runs_once,
    init_twice,
    message_is_checked,
    need,
    refuses_a_bare_fix,
    runs_in_a_commit,
    uninstall_restores,
)

HOOKS = {"pre-commit": f"{THEIRS}; exit 0 # café"}
PACKAGE = {"name": "shop", "simple-git-hooks": HOOKS, "files": [{"a": []}]}


@pytest.mark.parametrize(
    ("name", "config"),
    [
        ("package.json", json.dumps(PACKAGE, indent=4).replace("\n", "\r\n")),
        ("web/package.json", json.dumps(PACKAGE, ensure_ascii=False)),
        (".simple-git-hooks.json", json.dumps({"commit-msg": THEIRS}, indent=2) + "\n"),
    ],
)
def test_the_gate_outlasts_a_reinstall(repo, name, config):
    repo.write({"package.json": "{}", name: config})
    folder = name.rpartition("/")[0] or "."
    repo.run(need("simple-git-hooks"), cwd=folder)
    init_twice(repo)
    assert each_runs_once(repo)
    repo.run("simple-git-hooks", cwd=folder)
    assert each_runs_once(repo)
    assert "Nothing to change" in repo.scarlog("init").stdout
    assert diagnosis(repo).startswith("ok")
    assert message_is_checked(repo)
    assert not message_is_checked(repo, SKIP_SIMPLE_GIT_HOOKS="1")
    assert uninstall_restores(repo, {name: config})
    assert runs_in_a_commit(repo) == ["theirs"]


def test_a_clone_is_gated_but_not_on_a_branch_from_before(repo):
    init_twice(repo.write({"package.json": json.dumps(PACKAGE)}))
    teammate = clone_of(repo)
    teammate.run(need("simple-git-hooks"))
    assert "then run: scarlog init" in commit_without_scarlog(teammate)
    assert refuses_a_bare_fix(teammate)
    teammate.git("switch", "-qfc", "old", "HEAD~2")
    assert runs_in_a_commit(teammate) == ["theirs"]


def test_the_lines_shown_for_a_program_work(repo):
    files = {"package.json": "{}", ".simple-git-hooks.cjs": "module.exports = {};\n"}
    said = repo.write(files).scarlog("init").stdout
    assert "simple-git-hooks" in said
    assert repo.read(".simple-git-hooks.cjs") == files[".simple-git-hooks.cjs"]
    assert diagnosis(repo).startswith("warning")
    lines = [line for line in said.splitlines() if line.strip().startswith('"')]
    repo.replace(".simple-git-hooks.cjs", "{}", "{\n" + ",\n".join(lines) + "\n}")
    repo.run(need("simple-git-hooks"))
    assert runs_in_a_commit(repo) == ["--staged", "--commit-msg"]
    assert diagnosis(repo).startswith("ok")


def test_a_preserved_hook_keeps_running(repo):
    config = json.dumps({"simple-git-hooks": {"preserveUnused": ["commit-msg"]}})
    repo.write({"package.json": config, ".git/hooks/commit-msg": f"#!/bin/sh\n{THEIRS}\n"})
    (repo / ".git/hooks/commit-msg").chmod(0o755)
    init_twice(repo)
    repo.run(need("simple-git-hooks"))
    assert each_runs_once(repo)


def test_the_command_follows_the_settings_when_they_are_nested(repo):
    init_twice(repo.write({"package.json": json.dumps(PACKAGE)}))
    repo.run("sh", "-c", "mkdir .scarlog && git mv lint rules .scarlog/")
    repo.scarlog("init")
    repo.run(need("simple-git-hooks"))
    assert each_runs_once(repo)
