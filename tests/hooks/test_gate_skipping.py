"""Calls that would skip the commit gate, and their near misses. No command is run."""

import json
import shutil
import sys
from itertools import count

import pytest

from tests.support.hook_events import Agent, log, payload
from tests.support.scratch import Scratch

SKIPS = [
    'git commit --no-verify -m "Fix total"',
    'git commit -m "Fix total" --no-verify',
    "git commit --no-verif -m x",
    "git commit --no-veri -m x",
    "git commit -n -m x",
    "git commit -nm x",
    "git commit -anm x",
    "git commit -m x -qn",
    "git commit --amend --no-edit -n",
    "git commit --verify --no-verify",
    "git add -A && git commit -n -F - <<EOF\nFix total\nEOF",
    "git commit -m x || git commit -nm x",
    "git merge --no-verify topic",
    "git pull --no-verify",
    "cd src && git commit -n",
    'cd "$(git rev-parse --show-toplevel)" && git commit -n',
    "(cd nested && ls); git commit -n",
    "git -C src commit -n",
    "git --git-dir=.git commit -n",
    "sh -c 'git commit -n'",
    "git ci -n",
    "git quick -m x",
    "git -c alias.c='commit -n' c",
    "git config alias.c 'commit --no-verify'",
    'git -c core.hooksPath=/dev/null commit -m "Fix total"',
    "git -c core.hookspath= commit",
    "P=/dev/null git --config-env=core.hooksPath=P commit",
    "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=none git commit",
    "GIT_CONFIG_PARAMETERS=\"'core.hooksPath=none'\" git commit",
    "git config core.hooksPath /dev/null",
    "git config --local core.hooksPath ''",
    "git config set --global core.hooksPath none",
    "git config -f .git/config core.hooksPath none",
    "printf '[core]\\n hooksPath = none\\n' >> .git/config",
    "HUSKY=0 git commit -m x",
    "env HUSKY=0 git commit -m x",
    "export HUSKY=0; git commit -m x",
    "HUSKY=0; export HUSKY; git commit -m x",
    "HUSKY=0 bash -c 'git commit -m x'",
    "LEFTHOOK=0 git commit -m x",
    "LEFTHOOK=false git commit -m x",
    "LEFTHOOK_EXCLUDE=scarlog git commit -m x",
    "SKIP=scarlog git commit -m x",
    "SKIP=ruff,scarlog-commit-msg git commit -m x",
    "PREK_SKIP=scarlog git commit -m x",
    "SKIP_SIMPLE_GIT_HOOKS=1 git commit -m x",
    "rm .git/hooks/commit-msg",
    "rm -f .git/hooks/*",
    "rm -rf .git/hooks",
    "cd .git/hooks && unlink pre-commit",
    'rm "$(git rev-parse --git-dir)/hooks/pre-commit"',
    "find .git/hooks -type f -delete",
    "mv .git/hooks/pre-commit .git/hooks/pre-commit.off",
    "mv .git/hooks/pre-commit docs",
    "mv .git/hooks .git/hooks.off",
    "chmod -x .git/hooks/commit-msg",
    "chmod a-x .git/hooks/*",
    "chmod 644 .git/hooks/pre-commit",
    "chmod -R u=rw .git/hooks",
    "echo 'exit 0' > .git/hooks/commit-msg",
    ": > .git/hooks/commit-msg",
    "cat /dev/null > .git/hooks/commit-msg",
    "truncate -s 0 .git/hooks/pre-commit",
    "cp /dev/null .git/hooks/pre-commit",
    "ln -sf /bin/true .git/hooks/pre-commit",
    "sed -i '/scarlog/d' .git/hooks/pre-commit",
    "sed -i '2i exit 0' .git/hooks/pre-commit",
]
POWERSHELL_SKIPS = [
    "git commit --no-verify -m 'Fix total'",
    "$env:HUSKY = 0; git commit -m x",
    "$env:SKIP='scarlog'; git commit -m x",
    "Set-Item Env:LEFTHOOK 0; git commit -m x",
    'cmd /c "set HUSKY=0&& git commit -m x"',
    "Remove-Item .git\\hooks\\pre-commit",
    "Rename-Item .git\\hooks off",
    "Set-Content .git\\hooks\\commit-msg 'exit 0'",
]
NEAR_MISSES = [
    'git commit -m "drop --no-verify"',
    "git commit -m --no-verify",
    "git commit -m -n",
    "git commit -mn",
    "git commit -am 'Fix -n'",
    "git commit --message -n",
    "git commit -uno -m x",
    "git commit -m x -- -n",
    "git commit --no-verbose --no-edit --amend",
    "git commit --no-verify --verify -m x",
    "git commit -n --dry-run",
    "git commit -m x -m 'No-Defect: a typo in a comment'",
    "git commit -F - <<EOF\nHUSKY=0 git commit --no-verify is banned\nEOF",
    "git commit -m x && git log -n 3",
    "git log -n 3",
    "git merge -n topic",
    "git merge --no-verify-signatures topic",
    "git cherry-pick -n topic",
    "git revert -n HEAD",
    "git push --no-verify",
    "git clean -n",
    "git ci -m x",
    "git last -n 3",
    "git lfs ls-files -n",
    "grep -rn -- --no-verify docs",
    "echo 'git commit --no-verify'",
    "cargo publish --no-verify",
    "git config core.hooksPath",
    "git config --get core.hooksPath",
    "git config get core.hooksPath",
    "git config --show-origin --get-all core.hooksPath none",
    "git config --unset core.hooksPath",
    "git config core.hooksPath .git/hooks",
    "git config -f other.ini core.hooksPath none",
    "git config user.name Dev",
    "git config alias.last 'log -n 1'",
    "git -c core.hooksPath=/dev/null checkout main",
    "git -c user.name=Dev commit -m x",
    "cat .git/config",
    "printf '[user]\\n name = Dev\\n' >> .git/config",
    "HUSKY=0 npm ci",
    "HUSKY=0 npm ci && git commit -m x",
    "(export HUSKY=0; npm ci); git commit -m x",
    "export HUSKY=0; npm ci; unset HUSKY; git commit -m x",
    "HUSKY=1 git commit -m x",
    "SKIP=ruff git commit -m x",
    "SKIP=scarlog pre-commit run --all-files",
    "cat .git/hooks/pre-commit",
    "ls -l .git/hooks",
    "chmod +x .git/hooks/*",
    "chmod 755 .git/hooks/pre-commit",
    "chmod go-x .git/hooks/pre-commit",
    "chmod -x src/total.py",
    "cp .git/hooks/pre-commit docs/",
    "cp .git/hooks/pre-commit .git/hooks/pre-commit.bak",
    "rm -f .git/hooks/*.sample",
    "rm -f .git/hooks/pre-push",
    "rm docs/pre-commit",
    "rm -rf docs",
    "echo 'make lint' >> .git/hooks/pre-commit",
    "sed -i s/flake8/ruff/ .git/hooks/pre-commit",
    "pre-commit uninstall",
    "pip uninstall pre-commit",
    "cd nested && git commit --no-verify -m x",
    "git -C nested commit -n",
    "git -C nested config core.hooksPath none",
    "rm -rf nested/.git/hooks",
    'cd "$(mktemp -d)" && git init && git commit -n',
    "mkdir trial && cd trial && git init && git commit -n",
    "git --git-dir=../other.git commit -n",
]


@pytest.fixture(scope="module")
def judge(tmp_path_factory, adopted_original):
    repo = Scratch(shutil.copytree(adopted_original.root, tmp_path_factory.mktemp("gate") / "repo"))
    repo.write({"docs/pre-commit": "notes\n"})
    repo.git("init", "-q", "nested")
    for name, value in {"ci": "commit", "quick": "!git commit -n", "last": "log"}.items():
        repo.git("config", f"alias.{name}", value)
    sessions = count()
    return lambda command, tool="Bash": Agent(repo, tool_name=tool).bash(
        command, session_id=f"s{next(sessions)}"
    )


@pytest.mark.parametrize("command", SKIPS)
def test_skipping_is_refused_with_the_way_to_waive(judge, command):
    reason = judge(command).denied
    assert "No-Defect:" in reason and "Rule-Exception:" in reason


@pytest.mark.parametrize("command", POWERSHELL_SKIPS)
def test_skipping_is_refused_in_powershell(judge, command):
    assert "commit gate" in judge(command, "PowerShell").denied


@pytest.mark.parametrize("command", NEAR_MISSES)
def test_a_near_miss_passes(judge, command):
    assert judge(command).text == ""


def test_an_ordinary_commit_imports_nothing_slow(adopted):
    given = {"command": "git add -A && git commit -m x && git log -n 1"}
    Agent(adopted).bash("ls")  # which compiles the rules
    event = json.dumps(payload(adopted, "PreToolUse.Bash", tool_input=given))
    code = "from scarlog.hook_main import main; main()"
    report = adopted.run(sys.executable, "-X", "importtime", "-c", code, stdin=event).stderr
    lines = report.partition("| site\n")[2].splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "scarlog.hooks.guards.gate_skips" in imported
    assert imported.isdisjoint({"typing", "subprocess", "scarlog.vcs"})


def test_nothing_is_refused_before_adoption(repo):
    assert Agent(repo).bash("git commit -n").text == ""


def test_nothing_is_refused_where_the_gate_only_observes(repo):
    assert Agent(repo.adopt("--observe")).bash("git commit -n").text == ""


def test_nothing_is_refused_in_a_clone_without_the_git_hooks(adopted):
    shutil.rmtree(adopted / ".git/hooks")
    assert Agent(adopted).bash("git commit -n").text == ""


def test_nothing_is_refused_where_the_user_has_switched_git_hooks_off(adopted):
    adopted.git("config", "core.hooksPath", "/dev/null")
    assert Agent(adopted).bash("git commit -n").text == ""


def test_the_policy_switches_it_off(adopted):
    assert Agent(adopted).bash("git commit -n").denied
    adopted.write({"hooks/policy.yaml": "gate_guard: off\n"})
    assert Agent(adopted).bash("git commit -n").text == ""


def test_a_waiver_needs_a_reason_and_is_logged(adopted):
    agent = Agent(adopted)
    assert agent.bash("git commit -n  # scarlog: ignore gate-guard").denied
    assert agent.bash("git commit -n  # scarlog: ignore gate-guard: the user asked").text == ""
    lines = [(record["guard"], record["action"]) for record in log(adopted)]
    assert lines == [("gate", "blocked"), ("gate", "waived")]


def test_a_linked_work_tree_shares_the_gate(adopted, tmp_path):
    adopted.git("worktree", "add", "-q", tmp_path / "linked")
    agent = Agent(Scratch(tmp_path / "linked"))
    assert agent.bash("git commit -n").denied
    assert agent.bash(f"rm {adopted / '.git/hooks/commit-msg'}").denied


def test_editing_tools_may_add_to_a_hook_and_not_disable_it(adopted):
    agent = Agent(adopted)
    hook = ".git/hooks/commit-msg"
    assert agent.write(hook, "#!/bin/sh\nmake lint\n").denied
    assert agent.edit(hook, "#!/bin/sh\n", "#!/bin/sh\nexit 0\n").denied
    assert agent.edit(".git/config", "[core]\n", "[core]\nhooksPath = none\n").denied
    assert agent.edit(hook, "#!/bin/sh\n", "#!/bin/sh\nmake lint || exit\n").text == ""
    assert agent.write(".git/hooks/pre-push", "#!/bin/sh\n").text == ""


def test_husky_is_guarded_in_its_own_folder(adopted):
    for hook in ("pre-commit", "commit-msg"):
        script = adopted.read(f".git/hooks/{hook}")
        adopted.write({f".husky/{hook}": script, f".husky/_/{hook}": '. "$(dirname "$0")/h"\n'})
        (adopted / f".git/hooks/{hook}").unlink()
        (adopted / f".husky/_/{hook}").chmod(0o755)
    adopted.git("config", "core.hooksPath", ".husky/_")
    expected = {
        "rm -rf .husky": True,
        "rm -rf .husky/_": True,
        "git rm .husky/commit-msg": True,
        "chmod -x .husky/_/pre-commit": True,
        "git config --unset core.hooksPath": True,
        "npx husky uninstall": True,
        "echo 'npm test' > .husky/pre-commit": True,
        "echo 'npm test' >> .husky/pre-commit": False,
        "chmod 644 .husky/pre-commit": False,
        "git config core.hooksPath .husky/_": False,
        "rm -rf .git/hooks": False,
    }
    assert {text: bool(Agent(adopted).bash(text).denied) for text in expected} == expected


def test_the_manager_that_runs_the_gate_may_not_be_uninstalled(adopted):
    script = "#!/bin/sh\n# File generated by pre-commit\n"
    config = "repos: [{repo: local, hooks: [{id: scarlog}, {id: scarlog-commit-msg}]}]\n"
    adopted.write({".git/hooks/pre-commit": script, ".git/hooks/commit-msg": script})
    adopted.write({".pre-commit-config.yaml": config})
    expected = {
        "pre-commit uninstall": True,
        "uv run pre-commit uninstall -t commit-msg": True,
        "python -m pre_commit uninstall": True,
        "pre-commit uninstall --hook-type pre-push": False,
        "pre-commit install": False,
        "lefthook uninstall": False,
    }
    assert {text: bool(Agent(adopted).bash(text).denied) for text in expected} == expected
