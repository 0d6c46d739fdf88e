"""Running one event's handlers. Whatever fails, the call goes ahead and the person is told once."""

import importlib
import os
from collections.abc import Callable

from scarlog.agents.claude.event import read_event
from scarlog.agents.claude.reply import encode_reply
from scarlog.base.errors import ScarlogError
from scarlog.hooks.deadline import PastDeadline, set_deadline
from scarlog.hooks.hook import Hook
from scarlog.hooks.journal import write_journal
from scarlog.local.policy import DEFAULTS, SWITCH, switched_off


class NotAnEvent(Exception):
    pass


def answer(read_input: Callable[[], bytes], handlers: dict[str, tuple[str, ...]]) -> str:
    """The reply to print."""
    set_deadline(DEFAULTS["deadline"])  # the input may never end
    try:
        data = read_input()
        if switched_off(os.environ.get(SWITCH)):
            set_deadline(0)
            return ""
        hook = Hook(read_event(data))
    except (ValueError, OSError, RecursionError, PastDeadline) as error:
        set_deadline(0)
        raise NotAnEvent(type(error).__name__) from None
    names = handlers.get(hook.name, ()) + handlers.get(f"{hook.name} {hook.tool}", ())
    try:
        for name in names:
            if not hook.reply.refusals:
                _run_handler(name, hook)
        set_deadline(0)
    except PastDeadline:
        hook.notify(
            "deadline", f"the {hook.name} hook ran out of time, so some checks were skipped"
        )
    try:
        write_journal(hook)
    except Exception as error:  # a refusal has to reach the agent even if it cannot be logged
        hook.reply.messages.append(f"scarlog: its log failed: {error!r}. See `scarlog doctor`.")
    return encode_reply(hook.reply, hook.name)


def _run_handler(name: str, hook: Hook) -> None:
    module, _, function = name.partition(":")
    try:
        handler = getattr(importlib.import_module(f"scarlog.hooks.{module}"), function)
        handler(hook)
    except ScarlogError as error:
        hook.failed(name, error.message)
    except Exception as error:
        hook.failed(name, error)
