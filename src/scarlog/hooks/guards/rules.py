"""Stopping a tool call that breaks a rule's `enforce`, and telling the agent the rule."""

from __future__ import annotations

import os

from scarlog.base.errors import ScarlogError
from scarlog.base.timed_regex import TooSlow
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import CASES, CASES_BUNDLE, GUARDS, RULES_BUNDLE
from scarlog.local.site import Site
from scarlog.matching.guards import (
    AST,
    COMMAND,
    CONTENT,
    EDIT,
    WARN,
    Guard,
    Verdict,
    judge_change,
    judge_command,
)

TYPE_CHECKING = False  # a call that writes nothing need not import this
if TYPE_CHECKING:
    from scarlog.agents.write import Write

_ASK = "Do what the rule says. If it should not apply here, ask the user: do not work around it."
_MOST_MESSAGES = 5


def check_call(hook: Hook) -> None:
    if not hook.site or not hook.policy["enforce.enabled"]:
        return
    if hook.command:
        _check_command(hook)
    if hook.writes:
        _check_writes(hook, hook.site)
    if hook.command and not hook.reply.refusals:
        _check_removed_folders(hook, hook.site)
    reply = hook.reply
    reply.refusals = list(dict.fromkeys(reply.refusals))[:_MOST_MESSAGES]
    reply.context = list(dict.fromkeys(reply.context))[:_MOST_MESSAGES]
    if reply.refusals:
        reply.refusals.append(_ASK)


def _guards(hook: Hook, kind: str) -> list[Guard]:
    return [Guard(**fields) for fields in hook.look_up(RULES_BUNDLE, GUARDS, kind, ())]


def _check_command(hook: Hook) -> None:
    from scarlog.shell.command_line import CommandLine

    line = CommandLine(hook.command, hook.commands)
    for guard in _guards(hook, COMMAND):
        try:
            _report(hook, guard, judge_command(guard, line), "this command")
        except TooSlow as error:
            _not_enforced(hook, guard, error.message)


def _check_writes(hook: Hook, site: Site) -> None:
    edit_guards = _guards(hook, EDIT)
    code_guards = _guards(hook, CONTENT) + _guards(hook, AST)
    for write in hook.writes:
        path = site.relative(write.place)
        if not path:
            continue
        # A change to a folder, such as `rm -r`, stands for one to any file in it.
        edited = f"{path}/*" if os.path.isdir(write.place) else path
        for guard in edit_guards:
            if guard.covers(edited):
                _report(hook, guard, judge_change(guard, path, write.change), f"changing {path}")
        for guard in code_guards:
            if guard.covers(path):
                _check_code(hook, site, guard, write, path)


def _check_removed_folders(hook: Hook, site: Site) -> None:
    """A folder that goes takes every protected file in it along."""
    guards = _guards(hook, EDIT)
    if not guards:
        return
    from scarlog.shell.removals import removed_folders

    folders = []
    for command in hook.commands:
        for place in removed_folders(command):
            holds_root = os.path.join(site.root, "").startswith(_as_folder(place))
            if (folder := "" if holds_root else site.relative(place)) is not None:
                folders.append(folder)
    if not folders:
        return
    from scarlog.matching.line_changes import compare_lines
    from scarlog.vcs.folder_contents import files_below
    from scarlog.vcs.repo import repo_in

    # Untracked files are left out, since `node_modules` may hold a `vendor` or a `yarn.lock`.
    files = files_below(repo_in(site), folders)
    for guard in guards:
        candidates = files + _named_paths_below(site, guard, folders)
        path = next(filter(guard.covers, candidates), "").removesuffix("/*")
        if path and (guard.action != WARN or not _has_warned(hook, guard)):
            verdict = judge_change(guard, path, compare_lines([], []))
            _report(hook, guard, verdict, f"removing or moving the folder that holds {path}")


def _as_folder(place: str) -> str:
    return os.path.join(os.path.realpath(place), "")


def _named_paths_below(site: Site, guard: Guard, folders: list[str]) -> list[str]:
    """The paths that its globs spell out. Those are protected even if git does not track them."""
    from scarlog.matching.globs import expanded

    paths = []
    for glob in expanded(guard.globs):
        path = glob.partition("*")[0].strip("/")
        is_below = any(path.startswith(f"{folder}/") or not folder for folder in folders)
        if path and is_below and os.path.exists(site.on_disk(path)):
            paths.append(f"{path}/*" if os.path.isdir(site.on_disk(path)) else path)
    return paths


def _has_warned(hook: Hook, guard: Guard) -> bool:
    return any(line.subject == guard.rule_id for line in hook.log_lines)


def _check_code(hook: Hook, site: Site, guard: Guard, write: Write, path: str) -> None:
    try:
        verdict = judge_change(guard, path, write.change)
        if verdict.broken:
            verdict.broken = _new_since_commit(site, guard, write, path, verdict.broken)
    except ScarlogError as error:  # the regex is too slow, or ast-grep is missing
        _not_enforced(hook, guard, f"{error.message}; {error.remedy}")
        return
    if verdict.skipped_long_lines:
        _not_enforced(hook, guard, f"its regex takes too long on the long lines of {path}")
    line_numbers = verdict.broken or verdict.waived
    if line_numbers:
        _report(hook, guard, verdict, f"line {line_numbers[0]} of {path}")


def _new_since_commit(
    site: Site, guard: Guard, write: Write, path: str, numbers: list[int]
) -> list[int]:
    """Those of the lines that also count as added when compared with the last commit.

    An agent may move a line in two edits. `check` would not report that line, so nor does the hook.
    """
    from scarlog.matching.line_changes import compare_lines
    from scarlog.vcs.origins import committed_lines
    from scarlog.vcs.repo import repo_in

    lines = write.change.all_lines()
    committed = committed_lines(repo_in(site), path)
    verdict = judge_change(guard, path, compare_lines(committed, lines))
    new_texts = {lines[number - 1].strip() for number in verdict.broken}
    return [number for number in numbers if lines[number - 1].strip() in new_texts]


def _report(hook: Hook, guard: Guard, verdict: Verdict, what: str) -> None:
    if not verdict.broken:
        if verdict.waived:
            hook.log("enforce", "waived", guard.rule_id)
        return
    # `usage` finds refusals in old transcripts by the start of this text.
    text = f"scarlog: {what} breaks the rule `{guard.rule_id}` ({guard.source}). {guard.sentence}"
    if case := hook.look_up(CASES_BUNDLE, CASES, guard.rule_id):
        text += f" Its case: {case}"
    if guard.action == WARN:
        hook.reply.context.append(text)
        hook.log("enforce", "warned", guard.rule_id)
    else:
        hook.refuse("enforce", guard.rule_id, text)


def _not_enforced(hook: Hook, guard: Guard, reason: str) -> None:
    hook.notify(f"slow {guard.rule_id}", f"the rule `{guard.rule_id}` was not enforced: {reason}")
