"""`hooks install --agent`, `init --hooks`, and the hook's command in each shell."""

import json
import shutil

import pytest

from scarlog.agents.senders import AGENT_NAMES
from scarlog.agents.wiring import wiring_of
from tests.setup.test_agent_hooks import BARE, SHARED, problems
from tests.support.hook_events import RULES, Reply, payload
from tests.support.scratch import BARE_PATH, OUTER_ENVIRONMENT, Scratch

GEMINI = ".gemini/settings.json"
THEIRS = {
    ".codex/hooks.json": '{"hooks": {"Stop": [{"hooks": [{"command": "./mine"}]}]}}',
    ".cursor/hooks.json": '{"hooks": {"stop": [{"command": "./mine"}]}}\n',
    GEMINI: '{\n  // ours\n  "url": "a//b", /* too */\n  "hooks": {"disabled": ["mine"]}\n}\n',
}
EVERY = [f"--agent={name}" for name in AGENT_NAMES]


def wired_agents(repo):
    return [name for name in AGENT_NAMES if (repo / wiring_of(name).path).exists()]


@pytest.mark.parametrize("theirs", [{}, THEIRS, {GEMINI: "// ours\n{}\n"}])
def test_settings_survive_and_uninstall_undoes_it(adopted, theirs):
    before = adopted.write(theirs).files()
    adopted.scarlog("hooks", "install", *EVERY)
    assert wired_agents(adopted) == list(AGENT_NAMES)
    for path, text in theirs.items():
        for part in ("mine", "// ours", "/* too */", "a//b"):
            assert (part in adopted.read(path)) == (part in text)
    assert "Nothing to change" in adopted.scarlog("hooks", "install", *EVERY).stdout
    assert problems(adopted) == [] and adopted.found() == []
    adopted.scarlog("hooks", "uninstall")
    assert adopted.files() == {**before, "hooks/policy.yaml": adopted.files()["hooks/policy.yaml"]}


def test_uninstall_in_another_clone_keeps_comments(adopted, tmp_path):
    adopted.write(THEIRS).scarlog("hooks", "install", *EVERY)
    adopted.commit_unchecked()
    adopted.git("clone", "-q", ".", tmp_path / "clone")
    clone = Scratch(tmp_path / "clone")
    clone.scarlog("uninstall")
    assert wired_agents(clone) == ["codex", "gemini", "cursor"]
    assert all("mine" in clone.read(path) and "scarlog" not in clone.read(path) for path in THEIRS)
    assert "// ours" in clone.read(GEMINI)


def test_the_launcher_stays_while_an_agent_calls_it(adopted):
    adopted.scarlog("hooks", "install", "--agent=codex", "--agent=opencode")
    adopted.scarlog("hooks", "uninstall", "--agent=codex")
    assert wired_agents(adopted) == ["opencode"] and (adopted / "hooks/run").exists()


@pytest.mark.parametrize(
    ("path", "text", "words"),
    [
        (GEMINI, '{"a": 1,}', "settings.json:1: not valid JSON"),
        (".cursor/hooks.json", '{"hooks": {"stop": 1}}', "not Cursor settings"),
        (".opencode/plugins/scarlog.js", "mine", "is not scarlog's"),
    ],
)
def test_a_faulty_file_stops_only_its_own_agent(adopted, path, text, words):
    before = adopted.write({path: text}).files()
    assert words in adopted.scarlog("hooks", "install", *EVERY, code=2).stderr
    assert adopted.files() == before
    adopted.scarlog("hooks", "install")
    assert problems(adopted) == []
    adopted.scarlog("hooks", "uninstall")


@pytest.mark.parametrize(
    ("signs", "others"),
    [
        ([], []),
        (["AGENTS.md"], ["codex"]),
        (["AGENTS.md", "opencode.json"], ["opencode"]),
        (["GEMINI.md", ".codex/config.toml"], ["codex", "gemini"]),
        ([".github/copilot-instructions.md", ".cursor/mcp.json"], ["copilot", "cursor"]),
        ([".github/workflows/ci.yml"], []),
    ],
)
def test_init_wires_the_agents_that_show(repo, signs, others):
    repo.write(dict.fromkeys(signs, "\n")).scarlog("init", "--hooks")
    assert wired_agents(repo) == ["claude", *others]
    assert "Nothing to change" in repo.scarlog("init", "--hooks").stdout


def test_doctor_knows_each_trust_step_and_limit(adopted):
    adopted.write({"GEMINI.md": ""}).scarlog("hooks", "install", "--agent=codex", "--agent=cursor")
    said = adopted.scarlog("doctor").stdout
    assert "each hook under `/hooks`" in said and "hide a secret in a tool's output" in said
    assert "hooks install --agent gemini" in said and "add `agents-md` to `targets`" in said
    adopted.replace(".codex/hooks.json", '"PreToolUse"', '"Other"')
    assert problems(adopted) == ["settings: .codex/hooks.json has no scarlog hook for PreToolUse"]


def test_the_launcher_survives_autocrlf(adopted, tmp_path):
    adopted.scarlog("hooks", "install")
    adopted.commit_unchecked()
    adopted.git("clone", "-q", "-c", "core.autocrlf=true", ".", tmp_path / "clone")
    clone = Scratch(tmp_path / "clone")
    assert "\r" in clone.read(SHARED) and "\r" not in clone.read("hooks/run")


@pytest.mark.parametrize("shell", ["sh", "bash", "pwsh"])
def test_the_command_runs_in_each_shell_and_never_fails(adopted, tmp_path, shell):
    program = shutil.which(shell, path=OUTER_ENVIRONMENT["PATH"])
    if not program:
        pytest.skip(f"{shell} is not installed")
    adopted.write(RULES).scarlog("hooks", "install")
    line = json.loads(adopted.read(SHARED))["hooks"]["PreToolUse"][0]["hooks"][0]["command"]

    def launch(command, env):
        event = payload(adopted, "PreToolUse.Bash", tool_input={"command": command})
        env = {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1", **env}
        return adopted.run(program, "-c", line, stdin=json.dumps(event), env=env, cwd="src").stdout

    assert launch("ls", {}) == ""
    assert Reply(launch("git push --force", {})).denied
    assert Reply(launch("git push --force", BARE)).denied
    adopted.git("config", "--unset", "scarlog.executable")
    assert "are off" in Reply(launch("git push --force", BARE)).message
    shutil.rmtree(adopted / ".git/scarlog/told", ignore_errors=True)
    broken = adopted.write({"../bin/scarlog-hook": "#!/bin/sh\necho junk; exit 2\n"})
    (broken / "../bin/scarlog-hook").chmod(0o755)
    assert "are off" in Reply(launch("ls", {"PATH": f"{tmp_path}/bin:{BARE_PATH}"})).message
