"""Refusing a call that an agent keeps repeating while nothing changes."""

from __future__ import annotations

import os

from scarlog.agents.event import EDITING_TOOLS
from scarlog.agents.fields import text_at
from scarlog.base.stamps import checksum
from scarlog.hooks.hook import Hook
from scarlog.local.calls import add_call, call_times, forget_times
from scarlog.local.site import find_site

TYPE_CHECKING = False  # only a call that is one too many needs git
if TYPE_CHECKING:
    from scarlog.vcs.last_change import OwnOutput

_WAITING_TOOLS = ("Monitor", "TaskOutput", "BashOutput", "Sleep", "ScheduleWakeup")
# Bookkeeping repeats by design. What a server, an MCP tool or the person answers does not depend
# on our files.
_EXEMPT_TOOL_PREFIXES = ("TaskList", "TaskGet", "TodoWrite", "AskUserQuestion", "WebFetch", "mcp__")
_INCIDENTAL_ARGUMENTS = ("description", "timeout")


def check_call(hook: Hook) -> None:
    if not hook.site or not hook.policy["loop.enabled"]:
        return
    if not hook.tool or hook.tool.startswith(_EXEMPT_TOOL_PREFIXES):
        return
    if hook.tool not in _WAITING_TOOLS and _is_loop(hook, hook.tool, hook.input):
        reason = (
            "scarlog: this looks like a loop. You have made this identical call "
            f"{hook.policy['loop.limit'] - 1} times in {hook.policy['loop.minutes']} minutes, "
            "and no file has changed since. Use the result that you have, "
            "try another approach, or tell the user what is in the way."
        )
        hook.refuse("loop", hook.tool, reason)
    elif _may_change_answers(hook):
        add_call(hook.state, _key_of_progress(hook), hook.now, hook.site.root)


def note_end(hook: Hook) -> None:
    """Note when a command has ended, so that what it wrote is known for its own output."""
    if hook.site and hook.command and hook.policy["loop.enabled"]:
        key = _key_of_end(_key_of_call(hook, hook.tool, hook.input))
        add_call(hook.state, key, hook.now, hook.site.root)


def _may_change_answers(hook: Hook) -> bool:
    """Whether it waits, edits or installs. The work tree shows only a part of what those do."""
    if not hook.command:
        return hook.tool in _WAITING_TOOLS or hook.tool in EDITING_TOOLS
    from scarlog.shell.waiting import edits, sets_up, waits

    return any(waits(command) or edits(command) or sets_up(command) for command in hook.commands)


def check_failed_edits(hook: Hook) -> None:
    """An Edit whose text is not in the file fires no other hook, and so cannot be refused."""
    for tool, arguments in hook.failed_edits:
        failed_tool = f"{tool}!"  # so that failures are counted apart from other calls
        if hook.policy["loop.enabled"] and _is_loop(hook, failed_tool, arguments):
            file = text_at(arguments, "file_path")
            hook.reply.context.append(
                f"scarlog: this looks like a loop. The same {tool} of {file} has failed "
                f"{hook.policy['loop.limit']} times. Do not repeat it: read the file again, "
                "and copy the text to replace from what is there now."
            )
            hook.log("loop", "warned", tool, f"{tool} {file}")


def _is_loop(hook: Hook, tool: str, arguments: dict[str, object]) -> bool:
    """Count the call, unless it is one too many. Only then is the work tree checked for changes."""
    if not hook.site:
        return False
    key = _key_of_call(hook, tool, arguments)
    allowed = hook.policy["loop.limit"] - 1
    with hook.state as state:
        times = call_times(state, key, since=hook.now - 60 * hook.policy["loop.minutes"])
        if len(times) < allowed:
            add_call(state, key, hook.now, hook.site.root)
            return False

    changed_at = hook.now if _may_repeat(hook, tool) else _last_progress(hook, key, times)
    if changed_at < times[-allowed]:
        return True
    with state:
        forget_times(state, key, until=changed_at)
        add_call(state, key, hook.now, hook.site.root)
    return False


def _may_repeat(hook: Hook, tool: str) -> bool:
    from scarlog.base.timed_regex import search
    from scarlog.shell.waiting import is_polling

    if is_polling(hook.commands):
        return True
    return any(search(pattern, hook.command or tool) for pattern in hook.policy["loop.ignore"])


def _last_progress(hook: Hook, key: str, starts: list[float]) -> float:
    """When something other than the call itself last changed what it may answer."""
    from scarlog.vcs.last_change import last_change, last_change_among
    from scarlog.vcs.repo import repo_in

    since = starts[0]
    others = set(call_times(hook.state, _key_of_progress(hook), since)).difference(starts)
    own = _own_output(hook, starts, ends=call_times(hook.state, _key_of_end(key), since))
    times = [*others, last_change_among(_named_files(hook), own)]
    sites = [hook.site, *(find_site(folder, "", "") for folder in _folders(hook))]
    for site in {site.root: site for site in sites if site}.values():
        times.append(last_change(repo_in(site), own))
    return max(times)


def _own_output(hook: Hook, starts: list[float], ends: list[float]) -> OwnOutput:
    from scarlog.shell.runs import does_work
    from scarlog.vcs.last_change import OwnOutput

    places: set[str] = set()
    for command in hook.commands:
        words = [file for _, file in command.outputs]
        if command.program == "tee":
            words += command.operands
        places.update(os.path.realpath(command.locate(word)) for word in words)
    runs = []
    # A log may grow while `tail` reads it.
    if any(map(does_work, hook.commands)):
        for start, next_start in zip(starts, [*starts[1:], hook.now], strict=True):
            runs += [(start, end) for end in ends if start <= end <= next_start][:1]
    return OwnOutput(places, runs)


def _folders(hook: Hook) -> set[str]:
    return {command.git_folder for command in hook.commands} - {hook.cwd}


def _named_files(hook: Hook) -> list[str]:
    """Such as a script or a log. They count wherever they are, and even if git ignores them."""
    places = [hook.file] if hook.file else []
    for command in hook.commands:
        for word in filter(None, (*command.words, *command.inputs)):
            is_option = word.startswith("-")
            places += command.expand(word.partition("=")[2] if is_option else word)
    return [os.path.realpath(place) for place in places if os.path.isfile(place)]


def _key_of_progress(hook: Hook) -> str:
    return f"progress {checksum(hook.session)}"


def _key_of_end(key: str) -> str:
    return f"end {key}"


def _key_of_call(hook: Hook, tool: str, arguments: dict[str, object]) -> str:
    names = sorted(arguments.keys() - _INCIDENTAL_ARGUMENTS)
    values = [arguments[name] for name in names]
    return checksum(ascii((hook.reader, hook.cwd, tool, names, values)))
