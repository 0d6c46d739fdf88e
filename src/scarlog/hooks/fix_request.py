"""Noting a prompt that asks for a bug to be fixed, for the reminder at Stop."""

from scarlog.hooks.hook import Hook
from scarlog.local.mark_kinds import ASKED_TO_FIX

_LONGEST_REQUEST = 200  # characters of a prompt's first line


def note_request(hook: Hook) -> None:
    request = hook.prompt.strip().partition("\n")[0][:_LONGEST_REQUEST].lower()
    start = request.find("fix ")
    if start < 0 or not hook.site or not hook.policy["stop.missing_defect"]:
        return
    from scarlog.matching.chores import fixes_only_chores  # most prompts do not get this far

    is_whole_word = not request[:start][-1:].isalpha()
    if is_whole_word and not hook.is_task_notice and not fixes_only_chores(request[start:]):
        hook.state.mark(ASKED_TO_FIX, hook.session)
