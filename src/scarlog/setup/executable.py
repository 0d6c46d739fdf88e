"""How the git hooks, `make rules` and the hook managers find scarlog.

They have to agree, or one version would render what another then calls stale. The hooks' launcher,
`files/run`, looks for `scarlog-hook` in the same order.
"""

import os
import re
import shutil
import sysconfig

from scarlog.base.system_text import to_system
from scarlog.vcs.repo import Repo
from scarlog.vcs.setup import can_set_local_config, set_local_config

_CONFIG_KEY = "scarlog.executable"

# A shell command that prints which scarlog to run: the one on PATH, or else the remembered one.
FIND_EXECUTABLE = f"command -v scarlog || git config {_CONFIG_KEY} || echo scarlog"

NOT_CHECKED = "scarlog is not installed here, so this commit was not checked"
HOW_TO_INSTALL = "install scarlog, then run: scarlog init"


def gate_command(arguments: str) -> list[str]:
    """A line of shell for a manager's configuration, in parts that are short enough to fold at.

    Without scarlog it says what to do, and lets the commit pass.
    """
    first_half, second_half = NOT_CHECKED.split(", ")
    return [
        "scarlog=$(command -v scarlog ||",
        f"git config {_CONFIG_KEY} || true);",
        'if [ -x "$scarlog" ]; then',
        f'"$scarlog" {arguments} || exit;',
        f'else echo "{first_half},',
        f"{second_half};",
        f'{HOW_TO_INSTALL}" >&2; fi',
    ]


def is_executable_lookup(line: str) -> bool:
    """Whether a line of shell sets `scarlog` by asking PATH or git's config."""
    return re.search(rf"\bscarlog=\$\(.*(?:command -v scarlog|{_CONFIG_KEY})", line) is not None


def remember_executable(repo: Repo) -> None:
    """Git clients often start hooks without the user's PATH, so git's local config keeps ours."""
    beside_python = shutil.which("scarlog", path=sysconfig.get_path("scripts"))
    executable = beside_python or shutil.which("scarlog")
    if executable and can_set_local_config(repo):
        set_local_config(repo, _CONFIG_KEY, os.path.abspath(executable))


def can_find_executable(repo: Repo) -> bool:
    remembered = to_system(repo.try_git("config", _CONFIG_KEY) or "")
    return bool(shutil.which("scarlog")) or os.access(remembered, os.X_OK)
