"""A real git repository in a scratch folder, and scarlog's commands in it."""

import json
import os
import shutil
import subprocess
import sysconfig
import textwrap
from pathlib import Path

import pytest

from tests.support import in_process

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))
# Read before the fixtures clear the environment.
OUTER_ENVIRONMENT = dict(os.environ)
# The system's programs and the git that made the test's repository, but no scarlog.
BARE_PATH = os.pathsep.join([os.path.dirname(shutil.which("git")), "/usr/bin", "/bin"])

ENTRY = {
    "found_by": "a customer's upload",
    "where": "src/total.py:1",
    "mechanism": "one-fact-two-places",
    "blast_radius": "17 of 36 invoices",
    "cause": "the PDF and the screen each worked out the total",
    "fix": "both call invoice_total()",
    "pinned_by": "tests/test_total.py::test_pdf",
}
RULE = {
    "id": "money-in-cents",
    "never": "store money as a float",
    "always": "store integer cents",
    "because": "rounding put 17 of 36 invoices out",
    "case": "the November invoices",
}
SENTENCE = (
    "Never store money as a float, always store integer cents,"
    " because rounding put 17 of 36 invoices out."
)
FRAMEWORK_CONFIG = """\
# The team's own hooks.
repos:
- repo: local
  hooks:
  - id: count-runs
    name: count-runs
    entry: sh -c 'echo ran >> "$(git rev-parse --git-dir)/runs"'
    language: system
    always_run: true
    pass_filenames: false
"""


def entry(**changes):
    """An entry's YAML, with values as typed. None leaves a field out."""
    return "".join(
        f"{key}: {value}\n" for key, value in {**ENTRY, **changes}.items() if value is not None
    )


def area(*rules, paths=None):
    """An area's YAML. Each rule is a dict of changes to RULE."""
    text = f"paths: {json.dumps(paths)}\n" if paths else ""
    text += "rules:\n"
    for changes in rules or [{}]:
        fields = [
            f"{k}: {json.dumps(v, ensure_ascii=False)}"
            for k, v in {**RULE, **changes}.items()
            if v is not None
        ]
        text += "  - " + "\n    ".join(fields) + "\n"
    return text


def flags(fields):
    return [
        f"--{key.replace('_', '-')}={value}" for key, value in fields.items() if value is not None
    ]


def shared_data(name):
    """A folder of the public test data, which is not part of the project."""
    folder = Path(OUTER_ENVIRONMENT.get("SCARLOG_DATA", ROOT / "no-data")) / name
    if not folder.is_dir():
        pytest.skip(f"set SCARLOG_DATA to a folder that holds {name}")
    return folder


def network_environment():
    """The variables that a package installer needs on this machine, and no others."""
    prefixes = (
        "PIP_",
        "UV_",
        "SSL_",
        "REQUESTS_",
        "HF_HUB_",
        "NPM_CONFIG_",
        "NODE_EXTRA_",
        "HTTP",
        "NO_PROXY",
    )
    return {
        name: value
        for name, value in OUTER_ENVIRONMENT.items()
        if name.upper().startswith(prefixes)
    }


def _checked(done, code):
    done.output = done.stdout + done.stderr
    assert "Traceback (most recent call last)" not in done.stderr, done.output
    assert code is None or done.returncode == code, f"exit {done.returncode}:\n{done.output}"
    return done


class Scratch:
    starts_processes = False  # for `scarlog` and `scarlog-hook`; tests/e2e turns it on

    def __init__(self, root):
        self.root = Path(root)
        self.env = {}
        self._clock = 1_790_000_000

    @classmethod
    def create(cls, root, *init_options):
        Path(root).mkdir(parents=True)
        repo = cls(root)
        repo.git("init", "-q", "-b", "main", *init_options)
        return repo

    def __truediv__(self, name):
        return self.root / name

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            text = textwrap.dedent(content).removeprefix("\n") if content[:2] == "\n " else content
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return self

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def append(self, name, text):
        return self.write({name: self.read(name) + text})

    def replace(self, name, old, new):
        assert old in self.read(name)
        return self.write({name: self.read(name).replace(old, new).encode()})

    def files(self):
        """Every file outside `.git`, and every link's target."""
        paths = [
            path for path in self.root.rglob("*") if ".git" not in path.relative_to(self.root).parts
        ]
        return {
            path.relative_to(self.root).as_posix(): os.readlink(path)
            if path.is_symlink()
            else path.read_bytes()
            for path in paths
            if path.is_symlink() or path.is_file()
        }

    def run(self, *command, code=0, cwd=".", env=None, stdin=""):
        """Run a command and assert its exit code, unless None. `.output` holds both streams."""
        done = subprocess.run(
            [str(part) for part in command],
            cwd=self.root / cwd,
            env={**os.environ, **self.env, **(env or {})},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=600,
        )
        return _checked(done, code)

    def git(self, *args, env=None, **options):
        # Each commit gets a second of its own, as it does when a person makes it.
        self._clock += 10
        return self.run(
            "git", *args, env={"GIT_AUTHOR_DATE": f"@{self._clock} +0000", **(env or {})}, **options
        )

    def commit(self, message="Work", *args, **options):
        self.git("add", "-A")
        return self.git("commit", "-q", "--allow-empty", "-m", message, *args, **options)

    def commit_unchecked(self, message="Work"):
        """For a test's set-up. Each git hook would start a Python."""
        return self.commit(message, "--no-verify")

    def scarlog(self, *args, code=0, cwd=".", env=None, stdin=""):
        if self.starts_processes:
            return self.run("scarlog", *args, code=code, cwd=cwd, env=env, stdin=stdin)
        arguments = [str(argument) for argument in args]
        done = in_process.run_command(arguments, self.root / cwd, self.env | (env or {}), stdin)
        return _checked(done, code)

    def hook(self, event, env=None, arguments=()):
        if self.starts_processes:
            return self.run("scarlog-hook", *arguments, stdin=json.dumps(event), env=env)
        done = in_process.run_hook(self.root, self.env | (env or {}), json.dumps(event), arguments)
        return _checked(done, 0)

    def adopt(self, *args):
        self.scarlog("init", *args)
        self.commit("Adopt scarlog")
        return self

    def new(self, *args, code=0, **changes):
        return self.scarlog("new", *flags({**ENTRY, **changes}), *args, code=code)

    def add_rule(self, name="billing", *args, code=0, **changes):
        return self.scarlog("rule", "add", name, *flags({**RULE, **changes}), *args, code=code)

    def findings(self, *args, **options):
        done = self.scarlog("check", "--format", "json", *args, code=None, **options)
        assert done.returncode in (0, 1), done.output
        findings = json.loads(done.stdout)["findings"]
        assert done.returncode == any(finding["severity"] == "error" for finding in findings)
        return findings

    def found(self, *args, **options):
        """Every finding as `check path:line`, with ` W` after a warning. Compare the whole list."""
        return [
            f"{f['check']} {f['path']}:{f['line']}{' W' * (f['severity'] == 'warning')}"
            for f in self.findings(*args, **options)
        ]
