"""The real Codex, Copilot, Gemini and OpenCode: a scratch home, a fake key and no network."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.client.harness import require_loopback_only
from tests.other_clients.scripted_apis import ChatCompletions, GenerateContent, Responses, call
from tests.support.scratch import OUTER_ENVIRONMENT, Scratch

KEY = "fake-key-for-a-local-mock"


class Client:
    def __init__(self, repo, home):
        require_loopback_only()
        self.repo = repo
        self.home = Scratch(home).write({"tmp/.keep": ""})
        node = Path(shutil.which("node", path=OUTER_ENVIRONMENT["PATH"])).parent
        # All that the client gets. As when an editor starts it, scarlog is not on this PATH.
        self.env = {
            "PATH": f"/usr/bin:/bin:{node}",
            "HOME": str(home),
            "TMPDIR": str(home / "tmp"),
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
        }

    def path(self, name):
        return str(self.repo / name)

    def run(self, *script, prompt="go", cwd="."):
        """Returns the last request to the model, as JSON text. `output` has what was printed."""
        with self.api(script) as api:
            arguments, env = self.prepare(api.url, prompt)
            done = subprocess.run(
                [f"{OUTER_ENVIRONMENT['AGENTS_BIN']}/{self.name}", *arguments],
                cwd=self.repo / cwd,
                env={**self.env, "PWD": self.path(cwd), **env},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=400,
            )
        self.answer, self.output = done.stdout, done.stdout + done.stderr
        return json.dumps(api.requests[-1:], ensure_ascii=False)


class Codex(Client):
    name = "codex"
    api = Responses

    def prepare(self, url, prompt):
        config = f"""
            model = "gpt-5.5"
            model_provider = "mock"
            check_for_update_on_startup = false
            analytics.enabled = false
            features = {{apps = false, plugins = false}}
            [model_providers.mock]
            name = "mock"
            base_url = "{url}/v1"
            env_key = "MOCK_KEY"
            wire_api = "responses"
            [projects."{self.repo.root}"]
            trust_level = "trusted"
            """
        self.home.write({".codex/config.toml": config})
        # The documented flag for automation. The hooks are this test's own.
        flags = ["--sandbox=danger-full-access", "--dangerously-bypass-hook-trust"]
        return ["exec", *flags, prompt], {"MOCK_KEY": KEY}

    def shell(self, command):
        return call("exec_command", cmd=command)

    def read(self, path):
        return self.shell(f"cat {path}")

    def write(self, path, line):
        return self._patch(f"*** Add File: {path}\n+{line}")

    def edit(self, path, old, new):
        return self._patch(f"*** Update File: {path}\n@@\n-{old}\n+{new}")

    def _patch(self, text):
        return {"name": "apply_patch", "input": f"*** Begin Patch\n{text}\n*** End Patch\n"}


class Gemini(Client):
    name = "gemini"
    api = GenerateContent

    def prepare(self, url, prompt):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        }
        trusted = {str(self.repo.root): "TRUST_FOLDER"}
        self.home.write({".gemini/settings.json": json.dumps(settings)})
        self.home.write({".gemini/trustedFolders.json": json.dumps(trusted)})
        env = {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": url, "GEMINI_CLI_NO_RELAUNCH": "1"}
        return ["--model", "gemini-2.5-flash", "--yolo", "-p", prompt], env

    def shell(self, command):
        return call("run_shell_command", command=command)

    def read(self, path):
        return call("read_file", file_path=path)

    def write(self, path, line):
        return call("write_file", file_path=path, content=f"{line}\n")

    def edit(self, path, old, new):
        return call("replace", file_path=path, instruction="edit", old_string=old, new_string=new)


class Copilot(Client):
    name = "copilot"
    api = ChatCompletions

    def prepare(self, url, prompt):
        env = {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
            "COPILOT_PROVIDER_API_KEY": KEY,
            "COPILOT_MODEL": "mock-model",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_ALLOW_ALL": "true",  # this also trusts the folder
            "XDG_CACHE_HOME": str(self.home.root.parents[1] / "copilot"),  # it unpacks there, once
        }
        return ["-p", prompt], env

    def shell(self, command):
        return call("bash", command=command, description="run")

    def read(self, path):
        return call("view", path=self.path(path))

    def write(self, path, line):
        return call("create", path=self.path(path), file_text=f"{line}\n")

    def edit(self, path, old, new):
        return call("edit", path=self.path(path), old_str=old, new_str=new)


class OpenCode(Client):
    name = "opencode"
    api = ChatCompletions

    def prepare(self, url, prompt):
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "models": {"m": {"name": "m"}},
            "options": {"baseURL": f"{url}/v1", "apiKey": KEY},
        }
        config = {"provider": {"mock": provider}, "model": "mock/m", "enabled_providers": ["mock"]}
        config |= {"share": "disabled", "autoupdate": False}
        self.home.write({".config/opencode/opencode.json": json.dumps(config)})
        off = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
        env = {f"OPENCODE_DISABLE_{name}": "1" for name in off} | {"npm_config_offline": "true"}
        return ["run", prompt], env

    def shell(self, command):
        return call("bash", command=command, description="run")

    def read(self, path):
        return call("read", filePath=self.path(path))

    def write(self, path, line):
        return call("write", filePath=self.path(path), content=f"{line}\n")

    def edit(self, path, old, new):
        return call("edit", filePath=self.path(path), oldString=old, newString=new)


CLIENTS = {client.name: client for client in (Codex, Copilot, Gemini, OpenCode)}
