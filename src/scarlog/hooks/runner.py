"""Running one event's handlers. Whatever goes wrong, the call goes ahead and the person is told, once."""

import os
import sys

from scarlog.base.errors import ScarlogError
from scarlog.hooks.deadline import PastDeadline, set_deadline
from scarlog.hooks.hook import Hook
from scarlog.local.policy import DEFAULTS, SWITCH, switched_off


def run(handlers: dict[str, tuple[str, ...]]) -> None:
    try:
        set_deadline(DEFAULTS["deadline"])
        data = b"" if os.isatty(0) else sys.stdin.buffer.read()
        if switched_off(os.environ.get(SWITCH)):
            return
        hook = Hook(_event(data))
    except (ValueError, OSError, RecursionError, AttributeError, PastDeadline) as error:
        set_deadline(0)
        usage = "it takes one Claude Code hook event, as JSON on standard input"
        print(
            f"scarlog-hook did nothing ({type(error).__name__}): {usage}",
            file=sys.stderr,
            flush=True,
        )
        return
    try:
        for handler in handlers.get(hook.name, ()) + handlers.get(f"{hook.name} {hook.tool}", ()):
            if not hook.reply.refusals:
                _call(handler, hook)
        set_deadline(0)
    except PastDeadline:
        hook.notify(
            "deadline", f"the {hook.name} hook ran out of time, so some checks were skipped"
        )
    try:
        hook.finish()
    finally:
        if text := hook.reply.as_json(hook.name):
            sys.stdout.write(text)
            sys.stdout.flush()


def _call(handler: str, hook: Hook) -> None:
    module, _, function = handler.partition(":")
    try:
        getattr(__import__(f"scarlog.{module}", fromlist=[function]), function)(hook)
    except Exception as error:
        hook.failed(handler, error.message if isinstance(error, ScarlogError) else error)


def _event(data: bytes) -> dict[str, object]:
    event = _parse(data.decode("utf-8-sig" if data[:1] == b"\xef" else "utf-8", "replace").strip())
    if not isinstance(event, dict) or not isinstance(event.get("hook_event_name"), str):
        raise ValueError
    return event


class _Grammar:
    """What the C scanner behind `json.loads` asks of its decoder."""

    strict, object_hook, object_pairs_hook = False, None, None
    parse_float = parse_constant = float
    parse_int = int


def _parse(text: str) -> object:
    """Importing `json` compiles six regexes, which takes longer than all the guards."""
    try:
        from _json import make_scanner

        value, end = make_scanner(_Grammar)(text, 0)  # type: ignore[arg-type]
        if end == len(text):
            return value
    except Exception:
        pass  # another interpreter, or bad input, which `json` judges
    import json

    return json.loads(text)
