"""What a hook has to say, whichever agent it answers."""

from scarlog.credentials.scan import redact
from scarlog.local.policy import CONTEXT_LIMIT


class Reply:
    def __init__(self) -> None:
        self.refusals: list[str] = []  # why the call, the prompt or the stop may not go ahead
        self.context: list[str] = []  # for the agent
        self.messages: list[str] = []  # for the person
        self.output: object = None  # in place of the tool's own
        self.input: dict[str, object] | None = None  # in place of the call's own

    @property
    def is_empty(self) -> bool:
        return not (self.refusals or self.context or self.messages or self.input or self.output)

    @property
    def output_with_context(self) -> str:
        """For a client that takes either a new output or context, and not both."""
        return "\n\n".join(filter(None, [str(self.output), joined(self.context)]))

    @property
    def context_with_messages(self) -> str:
        """For a client that shows the person nothing of a hook."""
        return joined([*self.context, *(f"Tell the user: {text}" for text in self.messages)])


def joined(parts: list[str]) -> str:
    return cut_to_length(redact("\n\n".join(parts)), CONTEXT_LIMIT)


def utf16_length(text: str) -> int:
    """A text's length as an agent's client counts it."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut_to_length(text: str, limit: int) -> str:
    data = text.encode("utf-16-le", "replace")
    return data[: 2 * max(limit, 0)].decode("utf-16-le", "ignore")
