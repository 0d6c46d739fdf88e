"""Capture: a command that failed, what was done next, and the later pass of the same command, as one item."""

from __future__ import annotations

from scarlog.agents.claude.event import EDITING_TOOLS
from scarlog.agents.claude.fields import text_at
from scarlog.base.text import shorten
from scarlog.hooks.hook import Hook
from scarlog.local.ageing import DAY
from scarlog.local.captures import (
    EPISODE,
    UNSURE,
    WAITING,
    Capture,
    new_capture,
    open_episodes,
    save_capture,
)
from scarlog.local.mark_kinds import EDITED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Set

    from scarlog.shell.command import Command

_MOST_KEYS, _MOST_PATTERNS, _MOST_FILES, _MOST_CHANGES = 8, 5, 20, 8
# How test runners and compilers say that all is well, and that it is not.
_PASSED = r"(?m)\b[1-9]\d* pass(?:ed|ing)\b|^[#ℹ] fail 0$|^OK\b|^ok\s+\S+\s+[\d(]|^\s*Finished |^All checks passed"
_FAILED = r"(?m)\b[1-9]\d* (?:failed|failing|errors?)\b|^[#ℹ] fail [1-9]|^FAIL|^g?make.*: \*\*\*"


def after_failure(hook: Hook) -> None:
    if not hook.site or hook.fields.get("is_interrupt"):
        return
    if hook.command:
        _failed(hook, text_at(hook.fields, "error"), WAITING)
    else:
        _step(hook, [], "")


def after_success(hook: Hook) -> None:
    if hook.site and hook.command:
        _judge_call(hook)
    elif hook.site and hook.tool in EDITING_TOOLS:
        from scarlog.hooks.capture.excerpts import describe_edit

        _step(hook, *describe_edit(hook))
    elif hook.site:
        _step(hook, [], "")


def _judge_call(hook: Hook) -> None:
    """The exit code was 0, or harmless. That alone does not show that each of its commands passed."""
    from scarlog.shell.runs import does_work, proven

    response = hook.fields.get("tool_response")
    work = [command for command in hook.commands if does_work(command)]
    if (
        not isinstance(response, dict)
        or response.get("backgroundTaskId")
        or response.get("interrupted")
    ):
        return None
    sure = [] if response.get("returnCodeInterpretation") else proven(hook.commands)
    passed = [command for command in work if command in sure]
    output = f"{text_at(response, 'stdout')}\n{text_at(response, 'stderr')}".strip()
    if len(passed) < len(work) and output:
        import re

        from scarlog.matching.error_output import stated_errors

        if re.search(_FAILED, output) or (not re.search(_PASSED, output) and stated_errors(output)):
            return _failed(hook, output, UNSURE)
        passed = work if re.search(_PASSED, output) else passed
    return _ran(hook, passed, bool(work))


def _open(hook: Hook) -> list[Capture]:
    assert hook.site
    if not hook.policy["capture.enabled"]:
        return []
    return open_episodes(hook.state, hook.site.root, since=hook.now - DAY)


def _failed(hook: Hook, output: str, status: str) -> None:
    from scarlog.hooks.capture.excerpts import cleaned, cleaned_command, excerpt, written_files
    from scarlog.hooks.hints.on_failure import bring_up_fixes
    from scarlog.matching.error_output import errors_in, patterns_of, signature
    from scarlog.shell.runs import FILE_TOOLS, does_work, key_of

    assert hook.site
    output = cleaned(hook, output)
    work = [command for command in hook.commands if does_work(command)]
    # In `rm -r build && make`, the later pass of `make` is enough.
    keys = sorted(
        {key_of(c, hook.cwd) for c in [c for c in work if c.program not in FILE_TOOLS] or work}
    )
    if files := written_files(hook):  # as in `sed -i ... && pytest`
        _step(hook, files, _as_change(hook), counts=False)
    if not keys:
        _step(hook, [], "")
    elif hook.policy["capture.enabled"]:
        errors, mark, key = errors_in(output), signature(output), " ".join(keys[:_MOST_KEYS])
        patterns = ["\t".join(pattern) for error in errors for pattern in patterns_of(error)]
        with hook.state as state:
            item = next(
                (item for item in _open(hook) if _continues(item, key, mark, hook, status)), None
            )
            if item is None:
                item = new_capture(EPISODE, hook.session, hook.site.root, hook.now)
                item.command, item.signature, item.status = (
                    shorten(cleaned_command(hook), 400),
                    mark,
                    status,
                )
                item.error = (
                    errors[0]
                    if errors
                    else shorten(output, 100) or "it failed, and printed nothing"
                )
                item.output = excerpt(output, item.error)
            item.steps, item.failures, item.time = (
                item.steps + bool(item.failures),
                item.failures + 1,
                hook.now,
            )
            item.status = WAITING if status == WAITING else item.status
            item.keys = _with(item.keys, [key], _MOST_KEYS)
            item.patterns = _with(item.patterns, patterns, _MOST_PATTERNS)
            save_capture(state, item)
    bring_up_fixes(hook, output)


def _continues(item: Capture, key: str, signature: str, hook: Hook, status: str) -> bool:
    """The same command with the same error, or with another after a change; or the same error from the same program."""
    if key in item.keys.split("\n"):
        return (
            item.signature == signature or bool(item.fix) or UNSURE in (status, item.status)
        )  # `tail` cuts errors
    return (item.signature, item.session) == (signature, hook.session) and _shares_program(
        item, key
    )


def _shares_program(item: Capture, key: str) -> bool:
    return key.partition(":")[0] in (own.partition(":")[0] for own in item.keys.split())


def _with(lines: str, more: list[str], most: int) -> str:
    return "\n".join(list(dict.fromkeys(filter(None, [*lines.split("\n"), *more])))[:most])


def _as_change(hook: Hook) -> str:
    from scarlog.hooks.capture.excerpts import cleaned_command

    return f"ran `{shorten(cleaned_command(hook), 200)}`"


def _ran(hook: Hook, passed: list[Command], did_work: bool) -> None:
    from scarlog.hooks.capture.excerpts import written_files
    from scarlog.shell.runs import key_of

    files = written_files(hook)
    keys = {key_of(command, hook.cwd) for command in passed}
    _step(hook, files, _as_change(hook) if did_work or files else "", keys)


def _step(
    hook: Hook, files: list[str], change: str, passed: Set[str] = frozenset(), counts: bool = True
) -> None:
    """Add a call to the episodes that are open, and close those whose command has now passed."""
    for file in files[:_MOST_FILES] if hook.policy["capture.enabled"] else ():
        hook.state.mark(EDITED, hook.session, file)
    if not _open(hook):
        return
    with hook.state as state:
        items = _open(hook)
        for item in items:
            own = next(
                (keys for line in item.keys.split("\n") if (keys := set(line.split())) <= passed),
                None,
            )
            # The failing command is no change. Nor, once a file is edited, is another run of its program.
            is_trial = own == passed or bool(
                item.files and passed and all(_shares_program(item, k) for k in passed)
            )
            if files or (change and item.session == hook.session and not is_trial):
                item.files = _with(item.files, files, _MOST_FILES)
                item.fix = _latest(item.fix, change)
            if own:
                item.resolved, item.status, item.time = 1, WAITING, hook.now
            elif item.session == hook.session:
                item.steps += counts
            save_capture(state, item)
    for item in [item for item in items if item.resolved]:
        hook.log("capture", "resolved", item.id, item.error)
        if item.fix:
            from scarlog.hooks.capture.suggestion import suggest_after_fix

            suggest_after_fix(hook, item)


def _latest(fix: str, change: str) -> str:
    """The last changes are the likeliest to be the fix, and an edit is likelier than a command."""
    lines = [*(line for line in fix.split("\n") if line and line != change), change]
    if len(lines) > _MOST_CHANGES:
        lines.remove(next((line for line in lines if line.startswith("ran `")), lines[0]))
    return "\n".join(lines)
