"""Recorded Claude Code events, sent to the hook."""

import base64
import json
import random
import sqlite3
import string
from contextlib import closing

from tests.support.scratch import ROOT, area

PAYLOADS = ROOT / "tests/data/payloads"
LETTERS = string.ascii_letters + string.digits

FLOATS = {"enforce": [{"content": r"float\(.*(price|amount)"}], "tags": ["money"]}
NO_FORCE = {
    "id": "no-force-push",
    "never": "force-push",
    "always": "use a lease",
    "because": "commits were lost",
    "enforce": [{"command": r"git push.*--force(?!-)"}],
}
NO_VENDOR = {
    "id": "leave-vendor",
    "never": "edit vendored code",
    "always": "patch upstream",
    "because": "updates erase it",
    "enforce": [{"edit": ["vendor/**", "*.lock"]}],
}
RULES = {
    "rules/billing.yaml": area(FLOATS, paths=["src/**"]),
    "rules/work.yaml": area(NO_FORCE, NO_VENDOR),
}


def noise(length, alphabet=LETTERS):
    """Tokens are put together when a test runs, so that no file holds one."""
    return "".join(random.Random(length).choices(alphabet, k=length))


def token():
    return "ghp_" + noise(36)


def web_token(**claims):
    parts = [json.dumps({"alg": "HS256", "typ": "JWT"}), json.dumps(claims), noise(43)]
    return ".".join(base64.urlsafe_b64encode(part.encode()).decode().rstrip("=") for part in parts)


def payload(repo, name, **changes):
    text = (
        (PAYLOADS / f"{name}.json")
        .read_text("utf-8")
        .replace("/home/dev/project", json.dumps(str(repo.root))[1:-1])
    )
    return {**json.loads(text), "session_id": "first", **changes}


class Reply:
    def __init__(self, text):
        self.text, self.data = text, json.loads(text or "{}")
        self.own = self.data.get("hookSpecificOutput", {})
        assert (
            self.own.get("permissionDecision", "deny") == "deny"
        )  # "allow" would skip the permission check
        self.denied = self.own.get("permissionDecisionReason", "")
        self.blocked = self.data.get("reason", "") if self.data.get("decision") == "block" else ""
        self.context = self.own.get("additionalContext", "")
        self.message = self.data.get("systemMessage", "")


class Agent:
    """One conversation in a repository."""

    def __init__(self, repo, **fields):
        self.repo, self.fields = repo, fields

    def send(self, name, env=None, **changes):
        event = payload(self.repo, name, **{**self.fields, **changes})
        done = self.repo.hook(event, env)
        reply = Reply(done.stdout)
        assert not done.stderr
        assert reply.own.get("hookEventName", event["hook_event_name"]) == event["hook_event_name"]
        return reply

    def bash(self, command, **changes):
        return self.send("PreToolUse.Bash", tool_input={"command": command}, **changes)

    def write(self, path, content, **changes):
        given = {"file_path": str(self.repo / path), "content": content}
        return self.send("PreToolUse.Write", tool_input=given, **changes)

    def edit(self, path, old, new):
        given = {
            "file_path": str(self.repo / path),
            "old_string": old,
            "new_string": new,
            "replace_all": False,
        }
        return self.send("PreToolUse.Edit", tool_input=given)

    def read(self, path):
        return self.send("PreToolUse.Read", tool_input={"file_path": str(self.repo / path)})

    def opened(self, path):
        return self.send("PostToolUse.Read", tool_input={"file_path": str(self.repo / path)})

    def prompt(self, text, **changes):
        return self.send("UserPromptSubmit", prompt=text, **changes)


def log(repo, *options):
    return json.loads(repo.scarlog("hooks", "log", "--format=json", "--limit=0", *options).stdout)[
        "records"
    ]


def let_time_pass(repo, minutes):
    with closing(sqlite3.connect(repo / ".git/scarlog/state.db")) as db, db:
        for table in ("calls", "marks", "log"):
            db.execute(f"UPDATE {table} SET time = time - ?", [minutes * 60])


def stored(repo):
    """Every byte of the local state that hooks write."""
    return b"".join(
        path.read_bytes() for path in (repo / ".git/scarlog").iterdir() if path.is_file()
    )
