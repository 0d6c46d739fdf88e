"""Context that comes up at an event where the client takes none waits for the next that does.

Its lines of the log wait with it, so that the log has only what was delivered.
"""

from scarlog.hooks.hook import Hook
from scarlog.local.mark_kinds import WAITING

_FIELDS_OF_A_LINE = ("guard", "action", "subject", "detail", "why")
# The state masks credentials in what it stores, which could break JSON.
_BETWEEN_ROWS = "\x1e"
_BETWEEN_FIELDS = "\x1f"


def hold_or_hand_over(hook: Hook) -> None:
    if hook.reply.refusals or hook.name == "Stop":
        return
    if hook.takes_context:
        _hand_over(hook)
    elif hook.reply.context:
        _hold(hook)


def _hold(hook: Hook) -> None:
    context = "\n\n".join(hook.reply.context)
    rows = [[context]]
    for line, text in hook.texts_of_lines.items():
        if text and text in context:
            hook.log_lines.remove(line)
            rows.append([text, *(getattr(line, name) for name in _FIELDS_OF_A_LINE)])
    packed = (_BETWEEN_FIELDS.join(map(_without_separators, row)) for row in rows)
    hook.state.mark(WAITING, hook.session, _BETWEEN_ROWS.join(packed))
    hook.reply.context = []


def _without_separators(text: str) -> str:
    return text.replace(_BETWEEN_ROWS, " ").replace(_BETWEEN_FIELDS, " ")


def _hand_over(hook: Hook) -> None:
    if not hook.state.marks(WAITING, hook.session):  # the usual case, which needs no write lock
        return
    with hook.state as state:
        waiting = state.marks(WAITING, hook.session)
        state.unmark(WAITING, hook.session)
    for key in waiting:  # the latest first
        context, *rows = key.split(_BETWEEN_ROWS)
        hook.reply.context.insert(0, context)
        for row in rows:
            text, guard, action, subject, detail, why = row.split(_BETWEEN_FIELDS)
            hook.log(guard, action, subject, detail, text=text, why=why)
