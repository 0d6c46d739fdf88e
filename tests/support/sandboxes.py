"""The mounts of Codex's and Claude Code's sandboxes. Permissions would not stop root."""

import functools
import shutil
import subprocess

import pytest

from tests.support.scratch import Scratch

_UNSHARE = ("unshare", "--map-root-user", "--mount")
CODEX = {"read_only": (".git", ".agents", "~")}
CLAUDE_CODE = {
    "read_only": (".claude/skills", ".claude/agents", ".git/hooks", ".git/config", "~"),
    # If absent, each shows as an untracked file that cannot be opened.
    "placeholders": (
        *(".bashrc", ".bash_profile", ".zshrc", ".zprofile", ".profile", ".ripgreprc"),
        *(".gitconfig", ".gitmodules", ".mcp.json", ".idea", ".vscode"),
        *(".claude/commands", ".claude/skills", ".claude/agents", ".claude/hooks"),
        *(".claude/settings.json", ".claude/settings.local.json"),
    ),
}


@functools.cache
def _can_mount():
    trial = [*_UNSHARE, "mount", "--bind", "-o", "ro", ".", "."]
    return shutil.which("unshare") and not subprocess.run(trial, capture_output=True).returncode


class Sandboxed(Scratch):
    """The same repository, with each `scarlog` command in a mount namespace of its own."""

    def __init__(self, repo, read_only, placeholders=()):
        if not _can_mount():
            pytest.skip("needs `unshare` and the right to make a mount namespace")
        super().__init__(repo.root)
        self.env = repo.env
        self._read_only = read_only
        self._placeholders = placeholders

    def scarlog(self, *args, **options):
        absent = [name for name in self._placeholders if not (self / name).exists()]
        self.write(dict.fromkeys(absent, ""))
        lines = [f"mount --bind -o ro,nodev /dev/null {name}" for name in absent]
        for name in self._read_only:
            if name not in absent:
                lines.append(f"if [ -e {name} ]; then mount --bind -o ro {name} {name}; fi")
        script = "\n".join([*lines, 'exec scarlog "$@"'])
        try:
            return self.run(*_UNSHARE, "sh", "-ec", script, "sh", *args, **options)
        finally:
            for name in absent:
                (self / name).unlink()
