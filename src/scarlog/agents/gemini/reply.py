"""A reply as Gemini CLI reads it. It ignores a refusal in Claude Code's form."""

from scarlog.agents.event import Event
from scarlog.agents.gemini.event import EVENTS
from scarlog.agents.reply import Reply, joined

_OWN_NAMES = {ours: own for own, ours in EVENTS.items()} | {"PostToolUseFailure": "AfterTool"}


def reply_data(reply: Reply, event: Event) -> dict[str, object]:
    data: dict[str, object] = {}
    if reply.refusals:
        decision = "block" if event.name == "Stop" else "deny"
        data = {"decision": decision, "reason": joined(reply.refusals)}
    elif reply.output is not None:  # the reason takes the result's place
        data = {"decision": "deny", "reason": reply.output_with_context}
    elif reply.context:
        data["hookSpecificOutput"] = {
            "hookEventName": _OWN_NAMES.get(event.name),
            "additionalContext": joined(reply.context),
        }
    if reply.messages:
        data["systemMessage"] = joined(reply.messages)
    return data
