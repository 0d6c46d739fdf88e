"""A reply as Copilot reads it, from its own hook file and from Claude Code's settings alike."""

from scarlog.agents.event import Event
from scarlog.agents.reply import Reply, joined


def reply_data(reply: Reply, event: Event) -> dict[str, object]:
    if reply.refusals and event.name == "PreToolUse":
        return {"permissionDecision": "deny", "permissionDecisionReason": joined(reply.refusals)}
    if reply.refusals:
        return {"decision": "block", "reason": joined(reply.refusals)}
    data: dict[str, object] = {}
    if reply.output is not None:
        data["modifiedResult"] = {"resultType": "success", "textResultForLlm": reply.output}
    if context := reply.context_with_messages:
        data["additionalContext"] = context
    return data
