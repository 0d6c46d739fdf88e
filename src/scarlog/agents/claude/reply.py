"""A reply as Claude Code reads it."""

from scarlog.agents.event import Event
from scarlog.agents.reply import Reply, joined


def reply_data(reply: Reply, event: Event) -> dict[str, object]:
    specific: dict[str, object] = {}
    if reply.output is not None:
        specific["updatedToolOutput"] = reply.output
    if reply.input:
        specific["updatedInput"] = reply.input
    if reply.refusals and event.name == "UserPromptSubmit":  # it holds a credential
        specific["suppressOriginalPrompt"] = True
    return shared_data(reply, event, specific)


def shared_data(reply: Reply, event: Event, specific: dict[str, object]) -> dict[str, object]:
    """Codex reads this form too."""
    data: dict[str, object] = {}
    if reply.refusals and event.name == "PreToolUse":
        specific = {
            "permissionDecision": "deny",
            "permissionDecisionReason": joined(reply.refusals),
        }
    elif reply.refusals:
        data = {"decision": "block", "reason": joined(reply.refusals)}
    elif reply.context:
        specific = {**specific, "additionalContext": joined(reply.context)}
    if specific:
        data["hookSpecificOutput"] = {"hookEventName": event.name, **specific}
    if reply.messages:
        data["systemMessage"] = joined(reply.messages)
    return data
