"""Refusing a call that an agent keeps repeating while nothing changes."""

from _blake2 import blake2b  # `hashlib` loads OpenSSL

from scarlog.agents.claude.event import EDITING_TOOLS, text_at
from scarlog.hooks.hook import Hook

# Waiting and bookkeeping repeat by design. What an MCP tool or the person answers does not depend on our files.
_EXEMPT = (
    "TaskOutput",
    "BashOutput",
    "TaskList",
    "TaskGet",
    "TodoWrite",
    "Monitor",
    "AskUserQuestion",
    "mcp__",
)
_INCIDENTAL = ("description", "timeout")


def check_call(hook: Hook) -> None:
    if not hook.policy["loop.enabled"] or not hook.tool or hook.tool.startswith(_EXEMPT):
        return
    if _is_loop(hook, hook.tool, hook.input):
        reason = (
            f"scarlog: this looks like a loop. You have made this identical call {hook.policy['loop.limit'] - 1} times "
            f"in {hook.policy['loop.minutes']} minutes, and no file has changed since. Use the result that you have, "
            "try another approach, or tell the user what is in the way."
        )
        hook.refuse("loop", hook.tool, reason)


def check_failed_edits(hook: Hook) -> None:
    """An Edit whose text is not in the file fires no other hook, and so cannot be refused."""
    calls = hook.event.get("tool_calls")
    for call in calls if isinstance(calls, list) else ():
        tool, given = text_at(call, "tool_name"), isinstance(call, dict) and call.get("tool_input")
        failed = tool in EDITING_TOOLS and text_at(call, "tool_response").startswith(
            "<tool_use_error>"
        )
        if (
            failed
            and isinstance(given, dict)
            and hook.policy["loop.enabled"]
            and _is_loop(hook, f"{tool}!", given)
        ):
            file = text_at(given, "file_path")
            hook.reply.context.append(
                f"scarlog: this looks like a loop. The same {tool} of {file} has failed {hook.policy['loop.limit']} "
                "times. Do not repeat it: read the file again, and copy the text to replace from what is there now."
            )
            hook.log("loop", "warned", tool, f"{tool} {file}")


def _is_loop(hook: Hook, tool: str, given: dict[str, object]) -> bool:
    """Count the call, unless it is one too many. Only then is the work tree searched for a change."""
    if not hook.site:
        return False
    fields = sorted((key, value) for key, value in given.items() if key not in _INCIDENTAL)
    digest = blake2b(
        ascii((hook.reader, hook.cwd, tool, fields)).encode(), digest_size=12
    ).hexdigest()
    allowed, since = hook.policy["loop.limit"] - 1, hook.now - 60 * hook.policy["loop.minutes"]
    insert = ("INSERT OR IGNORE INTO calls VALUES (?, ?, ?)", digest, hook.now, hook.site.root)
    with hook.state as state:
        times = state.run(
            "SELECT time FROM calls WHERE digest = ? AND time > ? ORDER BY time", digest, since
        )
        if len(times) < allowed:
            state.run(*insert)
            return False
    from scarlog.base.timed_regex import search
    from scarlog.hooks.guards.last_change import last_change

    if any(search(pattern, hook.command or tool) for pattern in hook.policy["loop.ignore"]):
        return False
    changed = last_change(hook.site)
    if changed < times[-allowed][0]:
        return True
    with state:
        state.run("DELETE FROM calls WHERE tree = ? AND time <= ?", hook.site.root, changed)
        state.run(*insert)
    return False
