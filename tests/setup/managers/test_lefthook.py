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

YAML = f"pre-commit:\n  commands:\n    ours:\n      run: {THEIRS}\n"
DATA = {"pre-commit": {"commands": {"ours": {"run": THEIRS}}}}
CONFIGS = [
    ("lefthook.yml", YAML),
    ("lefthook.yml", f"# Ours.\n{YAML}\n# The end.\ncolors: false\n".replace("\n", "\r\n")),
    (".lefthook.yaml", f"---\npre-commit:\n    jobs:\n        - run: |\n              {THEIRS}\n"),
    (".config/lefthook.yml", f"commit-msg:\n  commands:\n    a: {{run: {THEIRS}}}\n...\n"),
    ("lefthook.yml", f"commit-msg:\n  commands:\n{YAML}"),
    ("lefthook.toml", f'[pre-commit.commands.ours]  # why\nrun = "{THEIRS}"\n'),
    (".lefthook.json", json.dumps(DATA, indent="\t") + "\n"),
    ("lefthook.json", json.dumps(DATA)),
    (
        "lefthook.jsonc",
        f'{{\n  // Ours.\n  "pre-commit": {json.dumps(DATA["pre-commit"])} // }}\n}}\n',
    ),
]


@pytest.mark.parametrize(("name", "config"), CONFIGS)
def test_the_gate_outlasts_a_reinstall(repo, name, config):
    repo.write({name: config}).run(need("lefthook"), "install")
    assert "Lefthook" in init_twice(repo)
    assert each_runs_once(repo)
    repo.run("lefthook", "install", "-f")
    assert each_runs_once(repo)
    assert message_is_checked(repo)
    assert uninstall_restores(repo, {name: config})
    assert runs_in_a_commit(repo) == ["theirs"]


def test_a_clone_is_gated_before_and_after_its_install(repo):
    init_twice(repo.write({"lefthook.yml": YAML}))
    assert runs_in_a_commit(repo) == ["--staged", "--commit-msg"]
    repo.run(need("lefthook"), "install")
    assert each_runs_once(repo)
    teammate = clone_of(repo)
    assert diagnosis(teammate).startswith("error")
    teammate.run("lefthook", "install")
    assert diagnosis(teammate).startswith("ok")
    assert "then run: scarlog init" in commit_without_scarlog(teammate)
    teammate.git("worktree", "add", "-qb", "topic", "../tree")
    teammate.root = teammate.root.parent / "tree"  # its message's file has a space in its path
    teammate.env["LEFTHOOK_EXCLUDE"] = "ours"
    assert refuses_a_bare_fix(teammate)
    repo.scarlog("uninstall")
    assert list((repo / ".git/hooks").glob("*.old")) == []


def test_its_switches_are_noticed(repo):
    repo.write({"lefthook.yml": YAML}).run(need("lefthook"), "install")
    repo.scarlog("init")
    assert not message_is_checked(repo, LEFTHOOK="0")
    assert not message_is_checked(repo, LEFTHOOK_EXCLUDE="slow,scarlog-commit-msg")
    assert not message_is_checked(repo, LEFTHOOK_EXCLUDE="scarlog")
    assert message_is_checked(repo, LEFTHOOK_EXCLUDE="slow", SKIP="scarlog-commit-msg")
    for local, is_checked in [
        ("commit-msg:\n  parallel: true\n  skip: true\n", False),
        ("commit-msg:\n  commands:\n    scarlog-commit-msg:\n      skip: true\n", False),
        ("commit-msg:\n  commands:\n    other:\n      skip: true\n", True),
        ("commit-msg:\n  parallel: true\npre-push:\n  skip: true\n", True),
    ]:
        assert message_is_checked(repo.write({"lefthook-local.yml": local})) == is_checked, local


@pytest.mark.parametrize(
    "config",
    [
        "{pre-commit: {commands: {a: {run: 'true'}}}}\n",
        "pre-commit: &both\n  commands:\n    a:\n      run: 'true'\ncommit-msg: *both\n",
        "pre-commit: [\n",
    ],
)
def test_a_config_without_a_safe_place_is_left_alone(repo, config):
    said = repo.write({"lefthook.yml": config}).scarlog("init").stdout
    assert repo.read("lefthook.yml") == config
    assert "Lefthook" in said
    assert "check --commit-msg" in said
    assert diagnosis(repo).startswith("warning")
    assert runs_in_a_commit(repo) == ["--staged", "--commit-msg"]


def test_a_hook_that_lefthook_would_set_aside_keeps_running(repo):
    repo.write({"lefthook.yml": YAML, ".git/hooks/commit-msg": "#!/bin/sh\necho id >> .git/runs\n"})
    (repo / ".git/hooks/commit-msg").chmod(0o755)
    repo.run(need("lefthook"), "install")
    init_twice(repo)
    repo.run("lefthook", "install")
    assert runs_in_a_commit(repo) == ["theirs", "--staged", "--commit-msg", "id"]


def test_a_command_that_the_team_put_under_our_key_stays(repo):
    repo.write({"lefthook.yml": YAML}).scarlog("init")
    added = "commit-msg:\n  commands:\n    lint:\n      run: commitlint\n"
    repo.replace("lefthook.yml", "\ncommit-msg:\n  commands:\n", f"\n{added}")
    assert uninstall_restores(repo, {"lefthook.yml": YAML + added})


def test_the_example_that_its_package_writes_is_no_configuration(repo):
    repo.run(need("lefthook"), "install")
    assert "Lefthook" not in repo.scarlog("init").stdout
