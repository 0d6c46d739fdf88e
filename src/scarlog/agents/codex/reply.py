"""A reply as Codex reads it."""

from scarlog.agents.claude.reply import shared_data
from scarlog.agents.event import Event
from scarlog.agents.reply import Reply


def reply_data(reply: Reply, event: Event) -> dict[str, object]:
    data = shared_data(reply, event, {})
    if reply.output is not None:
        # The reason takes the result's place. With `updatedToolOutput`, the original is sent.
        data.pop("hookSpecificOutput", None)
        data |= {"decision": "block", "reason": reply.output_with_context}
    return data
