"""`hooks install`, `hooks uninstall`, the launcher and `doctor`."""

import json

import pytest

from tests.support.hook_events import RULES, Reply, payload
from tests.support.scratch import BARE_PATH, Scratch

SHARED, LOCAL = ".claude/settings.json", ".claude/settings.local.json"
THEIRS = """{\r
\t"permissions": {"allow": ["Bash(ls)"]}, "note": "日本",\r
\t"hooks": {"Stop": [], "PreToolUse": [{"matcher": "Bash", \
"hooks": [{"type": "command", "command": "./mine"}]}]}\r
}"""
BARE = {"PATH": BARE_PATH}


@pytest.fixture
def wired(adopted):
    adopted.write(RULES).scarlog("hooks", "install")
    adopted.commit("Add hooks", "--no-verify")
    return adopted


def launch(repo, command="git push --force", folder=".", env=None, **changes):
    """Run the command in the settings, as Claude Code does."""
    line = json.loads(repo.read(SHARED))["hooks"]["PreToolUse"][-1]["hooks"][0]["command"]
    event = json.dumps(payload(repo, "PreToolUse.Bash", tool_input={"command": command}, **changes))
    return repo.run(
        "sh",
        "-c",
        line,
        stdin=event,
        env={"CLAUDE_PROJECT_DIR": str(repo / folder), **(env or {})},
        code=None,
    )


def problems(repo, **options):
    done = repo.scarlog("doctor", "--format=json", code=None, **options)
    errors = [
        f"{c['check']}: {c['message']}"
        for c in json.loads(done.stdout)["checks"]
        if c["severity"] == "error"
    ]
    assert done.returncode == bool(errors)
    return errors


@pytest.mark.parametrize(("path", "options"), [(SHARED, []), (LOCAL, ["--local"])])
@pytest.mark.parametrize("theirs", [THEIRS, "{}\n", "", None])
def test_install_merges_and_uninstall_restores(adopted, path, options, theirs):
    before = adopted.write({} if theirs is None else {path: theirs}).files()
    adopted.scarlog("hooks", "install", *options, cwd="src")
    if theirs == THEIRS:
        old, new = json.loads(theirs), json.loads(adopted.read(path))
        assert (
            new["permissions"] == old["permissions"]
            and new["hooks"]["PreToolUse"][:-1] == old["hooks"]["PreToolUse"]
        )
        assert '\r\n\t"note": "日本"' in adopted.read(path)
    assert (path in adopted.git("status", "--porcelain", "-uall").stdout) == (path == SHARED)
    assert "Nothing to change" in adopted.scarlog("hooks", "install", *options).stdout
    assert problems(adopted) == [] and adopted.found() == []
    adopted.scarlog("hooks", "uninstall")
    assert adopted.files() == {**before, "hooks/policy.yaml": adopted.files()["hooks/policy.yaml"]}


def test_uninstall_keeps_what_was_added_since(wired):
    settings = json.loads(wired.read(SHARED))
    mine = {"type": "command", "command": "./mine"}
    settings["hooks"]["Stop"][0]["hooks"].append(mine)
    wired.write({SHARED: json.dumps({**settings, "model": "opus"})}).scarlog("hooks", "uninstall")
    assert json.loads(wired.read(SHARED)) == {
        "hooks": {"Stop": [{"hooks": [mine]}]},
        "model": "opus",
    }


@pytest.mark.parametrize(
    ("path", "text", "words"),
    [
        (SHARED, '{\n// note\n"a": 1}', "settings.json:2: not valid JSON"),
        (SHARED, '{"hooks": []}', "not Claude Code settings"),
        (SHARED, '{"a": 1, "a": 2}', "is repeated"),
        ("hooks/run", "#!/bin/sh\n", "is not scarlog's"),
    ],
)
def test_install_refuses_and_writes_nothing(adopted, path, text, words):
    before = adopted.write({path: text}).files()
    assert words in adopted.scarlog("hooks", "install", code=2).stderr and adopted.files() == before


def test_install_needs_init_and_follows_the_layout(tmp_path):
    repo = Scratch.create(tmp_path / "it's a $repo")
    assert "scarlog init" in repo.scarlog("hooks", "install", code=2).stderr
    repo.adopt("--nested").scarlog("hooks", "install")
    assert (repo / ".scarlog/hooks/policy.yaml").exists() and problems(repo) == []
    assert Reply(launch(repo, "gh auth token", folder="a/b", env=BARE).stdout).denied


def test_launcher_finds_scarlog_off_the_path(wired):
    assert Reply(launch(wired, env=BARE).stdout).denied
    (wired / "hooks/run").rename(wired / "aside")
    assert Reply(launch(wired).stdout).denied
    (wired / "aside").rename(wired / "hooks/run")
    assert launch(wired, "ls").output == launch(wired, env={"SCARLOG_HOOKS": "off"}).output == ""


@pytest.mark.parametrize("script", [None, "#!/bin/sh\necho junk; exit 2\n", "#!/no/such/python\n"])
def test_missing_or_broken_scarlog_is_told_once(wired, script):
    wired.git("config", "--unset", "scarlog.executable")
    if script:
        (wired.write({".venv/bin/scarlog-hook": script}) / ".venv/bin/scarlog-hook").chmod(0o755)
    runs = [launch(wired, env=BARE, session_id=session) for session in "aab"]
    assert [(done.returncode, done.stderr) for done in runs] == [(0, "")] * 3
    assert [
        ("is broken" if script else "not installed") in Reply(done.stdout).message for done in runs
    ] == [1, 0, 1]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("rm hooks/run", "launcher: hooks/run is missing"),
        (r"sed -i 's/$/\r/' hooks/run", "CRLF"),
        ("echo '(' > hooks/run", "was edited"),
    ],
)
def test_a_damaged_launcher_never_blocks(wired, damage, words):
    wired.run("sh", "-c", damage)
    done = launch(wired, "ls", env=BARE)
    assert done.returncode == 0 and "scarlog could not run" in Reply(done.stdout).message
    assert [words in problem for problem in problems(wired)] == [True]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (f"rm {SHARED}", "not installed"),
        (f"sed -i s/PostToolBatch/Other/ {SHARED}", "no scarlog hook for PostToolBatch"),
        (f"""sed -i 's/"Stop": \\[/&{{"matcher": "a"}},/' {SHARED}""", "no `hooks` list"),
        (f"""echo '{{"disableAllHooks": true}}' > {LOCAL}""", "disableAllHooks"),
        (f"""echo '{{"env": {{"SCARLOG_HOOKS": "off"}}}}' > {LOCAL}""", "SCARLOG_HOOKS is off"),
        (f"echo '// a' > {LOCAL}", "not valid JSON"),
        ("echo 'loop: {limit: 1}' > hooks/policy.yaml", "hooks/policy.yaml:1"),
        ("echo 'rules: [' > rules/work.yaml", "rules/work.yaml"),
        ("seq 999 > .git/scarlog/state.db", "state.db cannot be used"),
        ("chmod -x .git/hooks/commit-msg", "commit-gate"),
        ("git config core.hooksPath elsewhere", "pre-commit and commit-msg"),
    ],
)
def test_doctor_finds(wired, damage, words):
    wired.run("sh", "-c", damage)
    assert [words in problem for problem in problems(wired)] == [True]


def test_doctor_finds_the_surroundings(wired, tmp_path):
    assert "this sub-folder" in problems(wired, cwd="src")[0]
    assert "the environment" in problems(wired, env={"SCARLOG_HOOKS": "0"})[0]
    wired.write(
        {"../config/settings.json": '{"disableAllHooks": true}', "../bin/scarlog-hook": "exit 1"}
    )
    assert (
        "disableAllHooks" in problems(wired, env={"CLAUDE_CONFIG_DIR": str(tmp_path / "config")})[0]
    )
    (tmp_path / "bin/scarlog-hook").chmod(0o755)
    scarlog = wired.git("config", "scarlog.executable").stdout.strip()
    for _ in range(2):
        done = wired.run(scarlog, "doctor", env={"PATH": f"{tmp_path}/bin:{BARE_PATH}"}, code=1)
        assert "a trial event failed" in done.stdout
    wired.scarlog("hooks", "install", "--local")
    assert problems(wired, cwd="src") == []


@pytest.mark.parametrize("command", [["uninstall"], ["hooks", "uninstall"]])
def test_uninstall_fails_if_it_cannot_take_the_hooks_out(wired, command):
    before = wired.append(".claude/settings.json", ",").read(".claude/settings.json")
    assert "left alone" in wired.scarlog(*command, code=2).output
    assert wired.read(".claude/settings.json") == before
