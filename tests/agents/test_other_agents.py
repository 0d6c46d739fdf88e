"""The other agents' events and replies: recorded ones, and for Cursor those of its docs."""

import json

import pytest

from tests.support.hook_events import NO_FORCE, RULES, log, token
from tests.support.scratch import ROOT, SENTENCE, area

RECORDED = ROOT / "tests/data/agent_payloads"
FORCE = {"command": "git push --force"}


@pytest.fixture
def repo(adopted):
    return adopted.write(RULES)


def send(repo, name, arguments=None, **changes):
    """`name` is the agent's folder and the file's stem."""
    text = (
        (RECORDED / f"{name}.json").read_text("utf-8").replace("/home/dev/project", str(repo.root))
    )
    arguments = name.split("/")[:1] if arguments is None else arguments
    done = repo.hook({**json.loads(text), **changes}, arguments=arguments)
    assert not done.stderr
    return json.loads(done.stdout or "{}")


def patch(repo, text):
    given = {"command": f"*** Begin Patch\n{text}\n*** End Patch\n"}
    reply = send(repo, "codex/PreToolUse.apply_patch", tool_input=given)
    return reply.get("hookSpecificOutput", {}).get("permissionDecisionReason", "")


def cursor(repo, name, arguments=("cursor",), **fields):
    event = {"conversation_id": "c", "cursor_version": "3.0", "workspace_roots": [str(repo.root)]}
    done = repo.hook({**event, "hook_event_name": name, "cwd": "", **fields}, arguments=arguments)
    return json.loads(done.stdout or "{}")


def test_every_recorded_event_passes_in_silence(adopted):
    adopted.write({"hooks/policy.yaml": "recall: {digest: false}\n"}).commit()
    names = [f"{path.parent.name}/{path.stem}" for path in sorted(RECORDED.glob("*/*"))]
    assert [name for name in names if send(adopted, name)] == []
    assert log(adopted) == []


@pytest.mark.parametrize("value", [None, 7, "", "{", [[]], {"command": [], "path": "\0"}])
def test_odd_arguments_and_results_fail_no_hook(adopted, value):
    keys = ("tool_input", "toolArgs", "tool_response", "toolResult", "tool_result", "prompt")
    for path in sorted(RECORDED.glob("*/*")):
        changes = dict.fromkeys(json.loads(path.read_text("utf-8")).keys() & keys, value)
        assert send(adopted, f"{path.parent.name}/{path.stem}", **changes) == {}


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        (
            "*** Add File: a.txt\n+fine\n*** Add File: src/b.py\n+x = float(price)",
            "line 1 of src/b",
        ),
        ("*** Update File: src/old.py\n@@\n a = 1\n+b = float(amount)", "line 2 of src/old.py"),
        ("*** Update File: src/old.py\n@@\n-a = 1\n+a = 2\n x = float(price)", ""),
        ("*** Update File: src/old.py\n@@ near\n-a  =  1\n+a = 2\n x  =  float(price)", ""),
        ("*** Update File: src/old.py\n*** Move to: src/new.py\n@@\n-a = 1\n+a = 2", ""),
        ("*** Update File: src/old.py\n*** Move to: vendor/old.py", "changing vendor/old.py"),
        ("*** Delete File: vendor/lib.py", "changing vendor/lib.py"),
        ("*** Add File: docs/a.txt\n+*** Delete File: vendor/lib.py", ""),
    ],
)
def test_each_file_of_a_patch_is_judged(repo, text, refusal):
    reason = patch(repo.write({"src/old.py": "a = 1\nx = float(price)\n"}), text)
    assert refusal in reason and bool(reason) == bool(refusal)


def test_a_patch_may_not_write_a_credential(repo):
    assert "credential" in patch(repo, f"*** Add File: a.py\n+key = '{token()}'")


def test_copilot_gets_each_answer_once(repo):
    through_claude = ("copilot/claude.PreToolUse.Bash", ())
    assert send(repo, *through_claude, tool_input=FORCE)["permissionDecision"] == "deny"
    repo.scarlog("hooks", "install", "--agent=copilot")
    assert send(repo, *through_claude, tool_input=FORCE) == {}
    assert send(repo, "copilot/preToolUse.bash", toolArgs=json.dumps(FORCE))["permissionDecision"]


def test_a_command_runs_in_the_folder_that_it_names(repo):
    given = {"command": "rm lib.py", "dir_path": "vendor"}
    repo.write({"vendor/lib.py": ""})
    assert send(repo, "gemini/BeforeTool.run_shell_command", tool_input=given)["decision"] == "deny"


def test_context_waits_for_an_event_that_takes_it_and_is_logged_only_then(repo):
    warning = {**NO_FORCE, "enforce": [{"command": "^git push", "action": "warn"}]}
    repo.write({"rules/work.yaml": area(warning)})
    assert send(repo, "gemini/BeforeTool.run_shell_command", tool_input=FORCE) == {}
    assert log(repo) == []
    reply = send(repo, "gemini/AfterTool.read_file")["hookSpecificOutput"]
    assert (
        reply["hookEventName"] == "AfterTool" and "commits were lost" in reply["additionalContext"]
    )
    [record] = log(repo)
    assert record["action"] == "warned" and record["tokens"] > 0
    assert send(repo, "gemini/AfterTool.read_file") == {}


def test_cursor(repo):
    refusal = cursor(repo, "preToolUse", tool_name="Shell", tool_input=FORCE)
    assert refusal["permission"] == "deny" and "commits were lost" in refusal["agent_message"]
    for given in ({"file_path": "src/a.py", "content": "float(price)"}, {"path": "uv.lock"}):
        assert cursor(repo, "preToolUse", tool_name="Write", tool_input=given)["permission"]
    assert cursor(repo, "preToolUse", tool_name="Delete", tool_input={"path": "vendor/a"})
    assert cursor(repo, "beforeSubmitPrompt", prompt=token())["continue"] is False

    assert cursor(repo, "beforeSubmitPrompt", prompt="about money") == {}
    output = json.dumps({"exitCode": 0, "stdout": token()})
    run = {"tool_name": "Shell", "tool_input": {"command": "sh x"}, "tool_output": output}
    context = cursor(repo, "postToolUse", **run)["additional_context"]
    assert SENTENCE in context and "credential" in context
    assert {record["action"] for record in log(repo)} == {"blocked", "injected", "leaked"}

    assert cursor(repo, "stop", status="completed", loop_count=1) == {}
    assert "uncommitted" in cursor(repo, "stop", status="completed")["followup_message"]


def test_cursor_gets_each_answer_once(repo):
    call = {"tool_name": "Shell", "tool_input": FORCE}
    assert cursor(repo, "preToolUse", (), **call)
    repo.scarlog("hooks", "install", "--agent=cursor")
    assert not cursor(repo, "preToolUse", (), **call) and cursor(repo, "preToolUse", **call)
