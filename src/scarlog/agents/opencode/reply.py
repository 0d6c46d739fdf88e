"""A reply as our plugin, `plugin.js`, reads it."""

from scarlog.agents.event import Event
from scarlog.agents.reply import Reply, joined


def reply_data(reply: Reply, event: Event) -> dict[str, object]:
    data = {
        "refusal": joined(reply.refusals),
        "context": joined(reply.context),
        "output": reply.output,
        "systemMessage": joined(reply.messages),  # the launcher's own notice has this key
    }
    return {key: value for key, value in data.items() if value}
