"""What a hook has to say, whichever agent it answers."""


class Reply:
    def __init__(self) -> None:
        self.refusals: list[str] = []  # why the call, the prompt or the stop may not go ahead
        self.context: list[str] = []  # for the agent
        self.messages: list[str] = []  # for the person
        self.fields: dict[str, object] = {}  # the event's own, such as `updatedInput`

    @property
    def is_empty(self) -> bool:
        return not (self.refusals or self.context or self.messages or self.fields)


def utf16_length(text: str) -> int:
    """A text's length as an agent's client counts it."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut_to_length(text: str, limit: int) -> str:
    data = text.encode("utf-16-le", "replace")
    return data[: 2 * max(limit, 0)].decode("utf-16-le", "ignore")
