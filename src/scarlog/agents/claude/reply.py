"""A reply as Claude Code reads it."""

import json

from scarlog.agents.reply import Reply, cut_to_length
from scarlog.credentials.scan import redact
from scarlog.local.policy import CONTEXT_LIMIT


def encode_reply(reply: Reply, event_name: str) -> str:
    """With nothing to say it is empty: an explicit "allow" would skip the permission check."""
    if reply.is_empty:
        return ""
    data: dict[str, object] = {}
    specific = dict(reply.fields)
    if reply.refusals and event_name == "PreToolUse":
        specific = {
            "permissionDecision": "deny",
            "permissionDecisionReason": _joined(reply.refusals),
        }
    elif reply.refusals:
        data = {"decision": "block", "reason": _joined(reply.refusals)}
    elif reply.context:
        specific["additionalContext"] = _joined(reply.context)
    if specific:
        data["hookSpecificOutput"] = {"hookEventName": event_name, **specific}
    if reply.messages:
        data["systemMessage"] = _joined(reply.messages)
    return json.dumps(data) + "\n"


def text_for_model(reply: Reply, event_name: str) -> str:
    """What the reply adds to the model's context. Only the person sees why a prompt was refused."""
    if reply.refusals and event_name == "UserPromptSubmit":
        return ""
    return _joined(reply.refusals or reply.context)


def _joined(parts: list[str]) -> str:
    return cut_to_length(redact("\n\n".join(parts)), CONTEXT_LIMIT)
