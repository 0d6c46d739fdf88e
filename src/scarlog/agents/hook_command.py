"""The line in an agent's settings that starts our hook. It always exits 0.

Copilot takes any other code for a refusal, Gemini most, and Claude Code the 2 of a damaged script.
"""

from scarlog.agents.senders import CLAUDE, MARK
from scarlog.base.layout import Layout

_OFF = "scarlog could not run, so its guards are off. See scarlog doctor."


def for_sh(agent: str, prefix: str) -> str:
    return f"{_sh_steps(agent, prefix)} {MARK}"


def for_powershell(agent: str) -> str:
    return f"{_powershell_steps(agent)} {MARK}"


def for_either_shell(agent: str, prefix: str) -> str:
    r"""To sh, `\'` is a plain character, and `#` starts a comment.

    To PowerShell, that quote opens a text, which ends after the `#`. So each runs its own part.
    """
    return rf"echo \' >/dev/null; {_sh_steps(agent, prefix)} #' >$null; {for_powershell(agent)}"


def _sh_steps(agent: str, prefix: str) -> str:
    """They hold no single quote. Gemini would fill in any variable of its environment itself."""
    start = "${CLAUDE_PROJECT_DIR:-$PWD}" if agent == CLAUDE else "$(pwd)"
    name = _argument(agent)
    steps = (
        f"sl={start}",
        # Climb to the root, since the agent may have been launched in a sub-folder.
        'while [ ! -e "$sl/.git" ] && [ "$sl" != "${sl%/*}" ]; do sl=${sl%/*}; done',
        # A branch or a worktree may lack the launcher.
        f'{{ sh "$sl/{Layout(prefix).launcher}"{name} || scarlog-hook{name}; }} 2>/dev/null'
        f' || echo "{{\\"systemMessage\\": \\"{_OFF}\\"}}"',
        "exit 0",
    )
    return "; ".join(steps)


def _powershell_steps(agent: str) -> str:
    """Windows has no sh for the launcher, so this finds scarlog as the launcher does."""
    steps = (
        "$sl = 'scarlog-hook'",
        "if (!(Get-Command $sl -ErrorAction Ignore))"
        " { $sl = (git config scarlog.executable) -replace 'scarlog(?=[^\\\\/]*$)', $sl }",
        f"$sl = & $sl{_argument(agent)}",
        "if ($LASTEXITCODE) { throw }",
        "$sl",
    )
    return f'try {{ {"; ".join(steps)} }} catch {{ \'{{"systemMessage": "{_OFF}"}}\' }}; exit 0'


def _argument(agent: str) -> str:
    """Other clients read Claude Code's settings too, so there the event tells who sent it."""
    return "" if agent == CLAUDE else f" {agent}"
