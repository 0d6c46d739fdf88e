"""What a hook answers. With nothing to say it prints nothing: an explicit "allow" would skip the permission check."""

CONTEXT_LIMIT = (
    10_000  # UTF-16 units; past it, Claude Code passes on a file's path and the first 2,000
)


def size(text: str) -> int:
    """A text's length as Claude Code counts it."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut(text: str, limit: int) -> str:
    return text.encode("utf-16-le", "replace")[: 2 * max(limit, 0)].decode("utf-16-le", "ignore")


class Reply:
    def __init__(self) -> None:
        self.refusals: list[str] = []  # why the call, the prompt or the stop may not go ahead
        self.context: list[str] = []  # for the agent
        self.messages: list[str] = []  # for the person
        self.fields: dict[str, object] = {}  # the event's own, such as `updatedInput`

    def as_json(self, event: str) -> str:
        if not (self.refusals or self.context or self.messages or self.fields):
            return ""
        import json

        from scarlog.credentials.scan import redact

        def joined(parts: list[str]) -> str:
            return cut(redact("\n\n".join(parts)), CONTEXT_LIMIT)

        reply: dict[str, object] = {}
        own = dict(self.fields)
        if self.refusals and event == "PreToolUse":
            own = {"permissionDecision": "deny", "permissionDecisionReason": joined(self.refusals)}
        elif self.refusals:
            reply = {"decision": "block", "reason": joined(self.refusals)}
        elif self.context:
            own["additionalContext"] = joined(self.context)
        if own:
            reply["hookSpecificOutput"] = {"hookEventName": event, **own}
        if self.messages:
            reply["systemMessage"] = joined(self.messages)
        return json.dumps(reply) + "\n"
