"""Noting a prompt that asks for a bug to be fixed, for the reminder at Stop."""

from scarlog.credentials.scan import redact
from scarlog.hooks.hook import Hook
from scarlog.local.mark_kinds import ASKED_TO_FIX

_LATEST_START = 200  # characters into a prompt's first line
_WORDS_KEPT = 8


def note_request(hook: Hook) -> None:
    """It keeps the words after "fix". Whether they name a bug is judged at Stop."""
    request = hook.prompt.strip().partition("\n")[0]
    start = request[:_LATEST_START].lower().find("fix ")
    if start < 0 or request[:start][-1:].isalpha() or hook.is_task_notice:
        return
    if hook.site and hook.policy["stop.missing_defect"]:
        words = redact(request)[start:].split()[:_WORDS_KEPT]
        hook.state.mark(ASKED_TO_FIX, hook.session, " ".join(words))
