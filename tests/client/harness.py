"""The real Claude Code client and a scripted API: a scratch home, a fake key and no network."""

import fcntl
import json
import socket
import struct
import subprocess
import uuid

from tests.client.mock_api import MockAPI
from tests.support.scratch import OUTER_ENVIRONMENT

_SET_FLAGS, _UP_AND_LOOPBACK = 0x8914, 0x9


def require_loopback_only():
    """Refuse to start the client anywhere that it could reach a network."""
    others = [name for _, name in socket.if_nameindex() if name != "lo"]
    assert not others, (
        f"use `make test-client`, which runs these under `unshare --net` (found {others})"
    )
    with socket.socket() as handle:  # `ip link set lo up`
        fcntl.ioctl(handle, _SET_FLAGS, struct.pack("16sH22x", b"lo", _UP_AND_LOOPBACK))


class Result:
    def __init__(self, done, requests):
        self.output, self.requests = done.stdout + done.stderr, requests

    def bodies(self, lane="main"):
        return [request["body"] for request in self.requests if request["lane"] == lane]

    def sent(self, index=-1, lane="main"):
        """One request's system prompt and messages as JSON text."""
        body = self.bodies(lane)[index]
        return json.dumps([body.get("system"), body["messages"]], ensure_ascii=False)

    def results(self):
        """What the model was told of each of its tool calls, in order."""
        contents = [message["content"] for message in self.bodies()[-1]["messages"]]
        blocks = [block for content in contents if isinstance(content, list) for block in content]
        return [json.dumps(block["content"]) for block in blocks if block["type"] == "tool_result"]


class Client:
    def __init__(self, repo, home):
        require_loopback_only()
        self.repo, self.home, self.session = repo, home, None
        (home / "tmp").mkdir(parents=True)
        (home / ".gitconfig").write_text("[user]\nname = Dev\nemail = dev@example.com\n")
        # All that the client gets. As when an editor starts it, scarlog is not on this PATH.
        self.env = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(home),
            "TMPDIR": str(home / "tmp"),
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            "CLAUDE_CONFIG_DIR": str(home / ".claude"),
            "ANTHROPIC_API_KEY": "fake-key-for-a-local-mock",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }

    def path(self, name):
        return str(self.repo / name)

    def run(
        self,
        *script,
        prompt="go",
        lanes=None,
        resume=False,
        cwd=".",
        env=None,
        allowed="Read,Edit,Write,Bash,Agent",
    ):
        """Each item of the script is one reply of the model, with one block."""
        self.session = self.session if resume else str(uuid.uuid4())
        command = [OUTER_ENVIRONMENT["CLAUDE_BIN"], "-p", prompt, "--allowedTools", allowed]
        command += [
            "--resume" if resume else "--session-id",
            self.session,
            "--output-format=stream-json",
            "--verbose",
        ]
        with MockAPI([[block] for block in script], lanes) as mock:
            done = subprocess.run(
                command,
                cwd=self.repo / cwd,
                env={**self.env, "ANTHROPIC_BASE_URL": mock.url, **(env or {})},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=180,
            )
        assert done.returncode == 0, done.stdout + done.stderr
        return Result(done, mock.requests)

    def transcripts(self):
        return "".join(
            path.read_text() for path in (self.home / ".claude/projects").rglob("*.jsonl")
        )
