"""Refusing a call that an agent keeps repeating while nothing changes."""

from scarlog.agents.fields import text_at
from scarlog.base.stamps import checksum
from scarlog.hooks.hook import Hook
from scarlog.local.calls import add_call, call_times, forget_calls

# Waiting and bookkeeping repeat by design. What an MCP tool or the person answers does not depend
# on our files.
_EXEMPT_TOOL_PREFIXES = (
    "TaskOutput",
    "BashOutput",
    "TaskList",
    "TaskGet",
    "TodoWrite",
    "Monitor",
    "AskUserQuestion",
    "mcp__",
)
_INCIDENTAL_ARGUMENTS = ("description", "timeout")


def check_call(hook: Hook) -> None:
    if not hook.policy["loop.enabled"]:
        return
    if not hook.tool or hook.tool.startswith(_EXEMPT_TOOL_PREFIXES):
        return
    if _is_loop(hook, hook.tool, hook.input):
        reason = (
            "scarlog: this looks like a loop. You have made this identical call "
            f"{hook.policy['loop.limit'] - 1} times in {hook.policy['loop.minutes']} minutes, "
            "and no file has changed since. Use the result that you have, "
            "try another approach, or tell the user what is in the way."
        )
        hook.refuse("loop", hook.tool, reason)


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

    from scarlog.base.timed_regex import search
    from scarlog.vcs.last_change import last_change
    from scarlog.vcs.repo import repo_in

    if any(search(pattern, hook.command or tool) for pattern in hook.policy["loop.ignore"]):
        return False
    changed_at = last_change(repo_in(hook.site))
    if changed_at < times[-allowed]:
        return True
    with state:
        forget_calls(state, hook.site.root, until=changed_at)
        add_call(state, key, hook.now, hook.site.root)
    return False


def _key_of_call(hook: Hook, tool: str, arguments: dict[str, object]) -> str:
    names = sorted(arguments.keys() - _INCIDENTAL_ARGUMENTS)
    values = [arguments[name] for name in names]
    return checksum(ascii((hook.reader, hook.cwd, tool, names, values)))
