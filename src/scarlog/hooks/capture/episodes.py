"""Capturing episodes: a command that failed, what was done next, and that command's later pass.

A command is known by its key, from `shell.runs.run_key`, which has the form `program:digest`.
Most tool calls need little of this module's work, so its functions import what they use.
"""

from __future__ import annotations

from scarlog.agents.event import EDITING_TOOLS, PASSED, UNFINISHED
from scarlog.base.text import shorten
from scarlog.hooks.hook import Hook
from scarlog.local.ageing import DAY
from scarlog.local.captures import (
    EPISODE,
    UNSURE,
    WAITING,
    Capture,
    count_step,
    new_capture,
    open_episodes,
    save_capture,
)
from scarlog.local.mark_kinds import EDITED

TYPE_CHECKING = False  # annotations alone need these
if TYPE_CHECKING:
    from collections.abc import Sequence, Set

    from scarlog.shell.command import Command

_MOST_KEYS = 8
_MOST_PATTERNS = 5
_MOST_FILES = 20
_MOST_CHANGES = 8
_COMMAND_LIMIT = 400
_COMMAND_AS_CHANGE_LIMIT = 200
_OUTPUT_AS_ERROR_LIMIT = 100

# What test runners, compilers and linters print when all is well, and when it is not.
_PASSED = (
    r"(?m)\b[1-9]\d* pass(?:ed|ing)\b"  # pytest, Jest, Mocha
    r"|^[#ℹ] fail 0$"  # node --test
    r"|^OK\b"  # unittest
    r"|^ok\s+\S+\s+[\d(]"  # go test
    r"|^\s*Finished "  # cargo
    r"|^All checks passed"  # ruff
)
_FAILED = (
    r"(?m)\b[1-9]\d* (?:failed|failing|errors?)\b"
    r"|^[#ℹ] fail [1-9]"
    r"|^FAIL"
    r"|^g?make.*: \*\*\*"
)


def after_failure(hook: Hook) -> None:
    if not hook.site or hook.outcome == UNFINISHED or hook.saves_personal_lesson:
        return
    if hook.command:
        _handle_failed_command(hook, hook.printed, WAITING)
    else:
        _record_step(hook)


def after_success(hook: Hook) -> None:
    if not hook.site or hook.saves_personal_lesson:
        return
    if hook.command and hook.tool == "Bash":  # Monitor returns when its command starts
        _handle_finished_command(hook)
    elif hook.tool in EDITING_TOOLS:
        from scarlog.hooks.capture.excerpts import describe_edit

        files, change = describe_edit(hook)
        _record_step(hook, files, change)
    else:
        _record_step(hook)


def _handle_finished_command(hook: Hook) -> None:
    """The call's exit code was 0, harmless or not given. A command in it may still have failed.

    Where the exit code proves nothing, as in `pytest | tail`, the output decides.
    """
    from scarlog.shell.runs import does_work, passed_commands

    if hook.outcome == UNFINISHED:
        return
    work = [command for command in hook.commands if does_work(command)]
    passed = []
    if hook.outcome == PASSED:
        proven_by_exit_code = passed_commands(hook.commands)
        passed = [command for command in work if command in proven_by_exit_code]
    output = hook.printed.strip()
    if len(passed) < len(work) and output:
        if _shows_failure(output):
            _handle_failed_command(hook, output, UNSURE)
            return
        if _shows_success(output):
            passed = work
    _record_run(hook, passed, did_work=bool(work))


def _shows_success(output: str) -> bool:
    import re

    return bool(re.search(_PASSED, output))


def _shows_failure(output: str) -> bool:
    import re

    from scarlog.matching.error_output import stated_errors

    if re.search(_FAILED, output):
        return True
    return not _shows_success(output) and bool(stated_errors(output))


def _handle_failed_command(hook: Hook, output: str, status: str) -> None:
    """`status` is WAITING where the exit code shows the failure, and UNSURE otherwise."""
    from scarlog.hooks.capture.excerpts import cleaned, written_files
    from scarlog.hooks.hints.on_failure import bring_up_fixes

    output = cleaned(hook, output)
    keys = _keys_that_must_pass(hook)
    if files := written_files(hook):  # as in `sed -i ... && pytest`
        _record_step(hook, files, _command_as_change(hook), counts_as_step=False)
    if not keys:
        _record_step(hook)
    elif hook.policy["capture.enabled"]:
        _record_failure(hook, keys, output, status)
    bring_up_fixes(hook, output)


def _keys_that_must_pass(hook: Hook) -> str:
    """One line of `Capture.keys`. For `rm -r build && make`, a later pass of `make` is enough."""
    from scarlog.shell.runs import FILE_TOOLS, does_work, run_key

    work = [command for command in hook.commands if does_work(command)]
    without_file_tools = [command for command in work if command.program not in FILE_TOOLS]
    keys = {run_key(command, hook.cwd) for command in without_file_tools or work}
    return " ".join(sorted(keys)[:_MOST_KEYS])


def _record_failure(hook: Hook, keys: str, output: str, status: str) -> None:
    """Add the failure to the open episode that it continues, or start a new one."""
    from scarlog.matching.error_output import errors_in, patterns_of, signature

    errors = errors_in(output)
    error_signature = signature(output)
    patterns = []
    for error in errors:
        patterns += ["\t".join(phrases) for phrases in patterns_of(error)]
    with hook.state as state:
        episode = _continued_episode(hook, keys, error_signature, status)
        if episode is None:
            episode = _new_episode(hook, output, errors)
            episode.signature = error_signature
            episode.status = status
        if episode.failures:  # the first failure is not a step towards the fix
            episode.steps += 1
        episode.failures += 1
        episode.time = hook.now
        if status == WAITING:
            episode.status = WAITING
        episode.keys = _add_lines(episode.keys, [keys], _MOST_KEYS)
        episode.patterns = _add_lines(episode.patterns, patterns, _MOST_PATTERNS)
        save_capture(state, episode)


def _continued_episode(hook: Hook, keys: str, signature: str, status: str) -> Capture | None:
    for episode in _open_episodes(hook):
        is_same_error = episode.signature == signature
        if keys in episode.keys.split("\n"):
            # The same command. Its error may differ after a change, or where `tail` has cut it.
            if is_same_error or episode.fix or UNSURE in (status, episode.status):
                return episode
        elif is_same_error and episode.session == hook.session and _has_program_of(episode, keys):
            return episode
    return None


def _new_episode(hook: Hook, output: str, errors: list[str]) -> Capture:
    from scarlog.hooks.capture.excerpts import cleaned_command, excerpt

    assert hook.site
    episode = new_capture(EPISODE, hook.session, hook.site.root, hook.now)
    episode.command = shorten(cleaned_command(hook), _COMMAND_LIMIT)
    if errors:
        episode.error = errors[0]
    else:
        episode.error = shorten(output, _OUTPUT_AS_ERROR_LIMIT) or "it failed, and printed nothing"
    episode.output = excerpt(output, episode.error)
    return episode


def _record_run(hook: Hook, passed: list[Command], did_work: bool) -> None:
    from scarlog.hooks.capture.excerpts import written_files
    from scarlog.shell.runs import run_key

    files = written_files(hook)
    passed_keys = {run_key(command, hook.cwd) for command in passed}
    change = _command_as_change(hook) if did_work or files else ""
    _record_step(hook, files, change, passed_keys)


def _command_as_change(hook: Hook) -> str:
    from scarlog.hooks.capture.excerpts import cleaned_command

    return f"ran `{shorten(cleaned_command(hook), _COMMAND_AS_CHANGE_LIMIT)}`"


def _record_step(
    hook: Hook,
    files: Sequence[str] = (),
    change: str = "",
    passed_keys: Set[str] = frozenset(),
    counts_as_step: bool = True,
) -> None:
    """Add a call to the episodes that are open, and resolve those whose command has passed."""
    if not hook.policy["capture.enabled"]:
        return
    for file in files[:_MOST_FILES]:
        hook.state.mark(EDITED, hook.session, file)
    if not _open_episodes(hook):  # the usual case, which needs no write lock
        return
    with hook.state as state:
        episodes = _open_episodes(hook)
        for episode in episodes:
            before = vars(episode).copy()
            is_same_session = episode.session == hook.session
            if files or (change and is_same_session and not _is_retry(episode, passed_keys)):
                episode.files = _add_lines(episode.files, files, _MOST_FILES)
                episode.fix = _add_change(episode.fix, change)
            if _resolving_keys(episode, passed_keys):
                episode.resolved = 1
                episode.status = WAITING
                episode.time = hook.now
            if vars(episode) != before:  # saving redacts all of its text again
                save_capture(state, episode)
            if is_same_session and counts_as_step and not episode.resolved:
                count_step(state, episode)
    for episode in episodes:
        if episode.resolved:
            _report_resolved(hook, episode)


def _resolving_keys(episode: Capture, passed_keys: Set[str]) -> set[str] | None:
    """The keys of the episode's first failed call whose commands have all passed."""
    for line in episode.keys.split("\n"):
        keys = set(line.split())
        if keys <= passed_keys:
            return keys
    return None


def _is_retry(episode: Capture, passed_keys: Set[str]) -> bool:
    """Whether a call only tests for the failure again, and so is no part of the fix.

    The failed command itself does that. Once a file is edited, so does any run of its program.
    """
    if _resolving_keys(episode, passed_keys) == passed_keys:
        return True
    if not episode.files or not passed_keys:
        return False
    return all(_has_program_of(episode, key) for key in passed_keys)


def _report_resolved(hook: Hook, episode: Capture) -> None:
    hook.log("capture", "resolved", episode.id, episode.error)
    if episode.fix:
        from scarlog.hooks.capture.suggestion import suggest_after_fix

        suggest_after_fix(hook, episode)


def _open_episodes(hook: Hook) -> list[Capture]:
    assert hook.site
    return open_episodes(hook.state, hook.site.root, since=hook.now - DAY)


def _has_program_of(episode: Capture, key: str) -> bool:
    return _program(key) in map(_program, episode.keys.split())


def _program(key: str) -> str:
    return key.partition(":")[0]


def _add_lines(text: str, more: Sequence[str], most: int) -> str:
    """Each line is kept once. Past `most`, new ones are dropped."""
    lines = filter(None, [*text.split("\n"), *more])
    distinct = list(dict.fromkeys(lines))
    return "\n".join(distinct[:most])


def _add_change(fix: str, change: str) -> str:
    """Past the limit, drop the change that is least likely to be the fix.

    That is the oldest command, or with no command the oldest edit.
    """
    changes = [line for line in fix.split("\n") if line and line != change]
    changes.append(change)
    if len(changes) > _MOST_CHANGES:
        commands = [line for line in changes if line.startswith("ran `")]
        changes.remove(commands[0] if commands else changes[0])
    return "\n".join(changes)
