"""The end of a hook's run: its lines go into the log, and its new notices into the reply."""

import os

from scarlog.base.stamps import checksum
from scarlog.hooks.hook import Hook
from scarlog.local.database import DatabaseError, State, is_damage
from scarlog.local.log import ALLOWED, FAILED_ACTION, add_log_line
from scarlog.local.mark_kinds import TOLD


def write_journal(hook: Hook) -> None:
    if hook.name == "PreToolUse" and not hook.log_lines:
        hook.log("", ALLOWED)
    if not hook.log_lines and not hook.notices:
        return
    if hook.log_lines and (hook.reply.refusals or hook.reply.context):
        from scarlog.hooks.costs import add_costs  # most calls are told nothing

        add_costs(hook)
    for _attempt in range(2):  # a damaged file is set aside after the first
        try:
            _save(hook, hook.state)
            return
        except DatabaseError as error:
            hook.failed("its local state", error)
            if not is_damage(error):
                break
    _save(hook, hook.fall_back_to_memory())


def _save(hook: Hook, state: State) -> None:
    with state:
        notices = _new_notices(hook, state)
        failures = [hook.log_line("", FAILED_ACTION, detail=text) for text in notices]
        for line in hook.log_lines + failures:
            line.tokens = line.tokens or 0
            add_log_line(state, line)
    for text in notices:
        hook.reply.messages.append(f"scarlog: {text}. See `scarlog doctor`.")


def _new_notices(hook: Hook, state: State) -> list[str]:
    if not hook.reaches_person:
        return []
    return [text for key, text in hook.notices.items() if _is_new(hook, state, key)]


def _is_new(hook: Hook, state: State, key: str) -> bool:
    if hook.keeps_state:
        return state.mark(TOLD, hook.session, key) == 1
    # Without the state, an empty temporary folder records that the person has been told.
    import tempfile

    root = hook.site.root if hook.site else None
    name = checksum(ascii((root, hook.session, key)))
    try:
        os.mkdir(os.path.join(tempfile.gettempdir(), f"scarlog-told-{name}"))
    except FileExistsError:
        return False
    except OSError:
        pass  # it cannot be recorded, so the person is told each time
    return True
