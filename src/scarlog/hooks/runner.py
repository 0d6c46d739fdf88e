"""Running one event's handlers. Whatever fails, the call goes ahead and the person is told once."""

import importlib
import os
from collections.abc import Callable, Sequence

from scarlog.agents.senders import encoded, fill_in, has_own_hooks
from scarlog.base.errors import ScarlogError
from scarlog.hooks.deadline import PastDeadline, set_deadline
from scarlog.hooks.hook import Hook
from scarlog.hooks.journal import write_journal
from scarlog.local.policy import DEFAULTS, SWITCH, switched_off


class NotAnEvent(Exception):
    pass


def answer(
    read_input: Callable[[], bytes],
    handlers: dict[str, tuple[str, ...]],
    arguments: Sequence[str] = (),
) -> str:
    """The reply to print. An agent's own hook file gives that agent's name as an argument."""
    set_deadline(DEFAULTS["deadline"])  # the input may never end
    try:
        data = read_input()
        if switched_off(os.environ.get(SWITCH)):
            set_deadline(0)
            return ""
        hook = Hook()
        fill_in(hook, data, arguments)
        if not arguments and has_own_hooks(hook):
            set_deadline(0)
            return ""
    except (ValueError, OSError, RecursionError, PastDeadline) as error:
        set_deadline(0)
        raise NotAnEvent(type(error).__name__) from None
    names = handlers.get(hook.name, ()) + handlers.get(f"{hook.name} {hook.tool}", ())
    try:
        for name in names:
            if not hook.reply.refusals:
                _run_handler(name, hook)
        if hook.holds_context_back:
            _run_handler("waiting_context:hold_or_hand_over", hook)
        set_deadline(0)
    except PastDeadline:
        hook.notify(
            "deadline", f"the {hook.name} hook ran out of time, so some checks were skipped"
        )
    try:
        write_journal(hook)
    except Exception as error:  # a refusal has to reach the agent even if it cannot be logged
        hook.reply.messages.append(f"scarlog: its log failed: {error!r}. See `scarlog doctor`.")
    return encoded(hook.reply, hook)


def _run_handler(name: str, hook: Hook) -> None:
    module, _, function = name.partition(":")
    try:
        handler = getattr(importlib.import_module(f"scarlog.hooks.{module}"), function)
        handler(hook)
    except ScarlogError as error:
        hook.failed(name, error.message)
    except Exception as error:
        hook.failed(name, error)
