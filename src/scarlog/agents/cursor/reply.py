"""A reply as Cursor reads it."""

from scarlog.agents.event import Event
from scarlog.agents.reply import Reply, joined


def reply_data(reply: Reply, event: Event) -> dict[str, object]:
    if not reply.refusals:
        return {"additional_context": reply.context_with_messages} if event.takes_context else {}
    reason = joined(reply.refusals)
    if event.name == "Stop":
        return {"followup_message": reason}
    if event.name == "UserPromptSubmit":
        return {"continue": False, "user_message": reason}
    return {"permission": "deny", "user_message": reason, "agent_message": reason}
