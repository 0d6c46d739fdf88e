"""Behaving well in a shell."""

import os
import pty
import subprocess

import pytest

from tests.support.scratch import area, entry


def on_a_terminal(repo, env):
    ours, theirs = pty.openpty()
    subprocess.run(["scarlog", "check"], cwd=repo.root, stdout=theirs, env={**os.environ, **env})
    os.close(theirs)
    with open(ours, "rb", buffering=0) as screen:
        return screen.read(10_000)


def test_colour_is_for_terminals_that_want_it(repo):
    repo.write({"defects/a.yaml": entry(blast_radius="some")})
    assert b"\x1b[" in on_a_terminal(repo, {})
    assert b"\x1b[" not in on_a_terminal(repo, {"NO_COLOR": "1"})


@pytest.mark.parametrize("command", [["check"], ["explain"], ["context"], ["--help"]])
def test_a_closed_pipe_is_quiet(repo, command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        ["scarlog", *command], cwd=repo.root, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.parametrize(
    ("typed", "offered"), [("scarlog imp", "import"), ("scarlog explain dead", "dead-glob")]
)
def test_shell_completion(empty, typed, offered):
    env = {
        "_SCARLOG_COMPLETE": "bash_complete",
        "COMP_WORDS": typed,
        "COMP_CWORD": str(typed.count(" ")),
    }
    assert empty.scarlog(env=env).stdout == f"plain,{offered}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("context src/t", "file,src/t"),
        ("new --mechanism one", "plain,one-fact-two-places"),
        ("rule add b", "plain,billing"),
        ("rule add billing --defect ", "plain,total"),
    ],
)
def test_completion_of_paths_and_records(repo, typed, offered):
    repo.write({"defects/total.yaml": entry(), "rules/billing.yaml": area()})
    env = {
        "_SCARLOG_COMPLETE": "bash_complete",
        "COMP_WORDS": f"scarlog {typed}",
        "COMP_CWORD": str(typed.count(" ") + 1),
    }
    assert repo.scarlog(env=env).stdout == f"{offered}\n"


def test_a_mistyped_command_gets_a_suggestion(empty):
    assert "did you mean `hooks`?" in empty.scarlog("hook", "install", code=2).stderr


def test_help_lists_every_command_in_a_group(empty):
    env = {"_SCARLOG_COMPLETE": "bash_complete", "COMP_WORDS": "scarlog ", "COMP_CWORD": "1"}
    names = [row.removeprefix("plain,") for row in empty.scarlog(env=env).stdout.split()]
    text = empty.scarlog("--help").stdout
    assert len(names) > 10
    assert [name for name in names if f"\n  {name} " not in text] == []


def test_without_git_it_says_so(empty):
    scripts = os.path.dirname(empty.run("sh", "-c", "command -v scarlog").stdout)
    assert "git is not installed" in empty.scarlog("init", env={"PATH": scripts}, code=2).stderr


@pytest.mark.parametrize("source", ["<(sleep 0.3; cat ../lesson)", "- < ../lesson"])
def test_a_named_file_may_be_a_pipe(adopted, source):
    adopted.write(
        {
            "../lesson": "kind: workaround\nlimitation: no file events\n"
            "approach: poll\nuntil: virtiofs\n"
        }
    )
    path = adopted.run("bash", "-c", f"scarlog learn add --force --file {source}").stdout.strip()
    assert "until: virtiofs" in adopted.read(path)


@pytest.mark.parametrize(
    "command",
    ["learn add --file -", "import /dev/stdin", "check --commit-msg -", "split --plan /dev/stdin"],
)
def test_endless_input_is_refused(adopted, command):
    assert "past the limit of" in adopted.run("sh", "-c", f"yes | scarlog {command}", code=2).stderr
