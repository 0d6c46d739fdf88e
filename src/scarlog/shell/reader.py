"""What the readers of both shells share: a text, and a position in it."""

MAX_DEPTH = 12  # of substitutions and scripts inside each other


class Reader:
    """Each `read` method moves `position` past what it reads."""

    def __init__(self, text: str, depth: int, position: int = 0) -> None:
        self.text = text
        self.depth = depth
        self.position = position

    @property
    def may_nest(self) -> bool:
        return self.depth < MAX_DEPTH

    def _is_at(self, prefix: str | tuple[str, ...]) -> bool:
        return self.text.startswith(prefix, self.position)

    def _find(self, wanted: str) -> int:
        """Where it next stands, or else the end of the text."""
        position = self.text.find(wanted, self.position)
        return len(self.text) if position < 0 else position

    def _read_token(self, tokens: tuple[str, ...]) -> str:
        token = next(filter(self._is_at, tokens))
        self.position += len(token)
        return token

    def _read_until(self, closer: str) -> str:
        """Read past the closer, and return the text before it."""
        start = self.position
        end = self._find(closer)
        self.position = end + len(closer)
        return self.text[start:end]

    def _read_between(self, opener: str, closer: str) -> str:
        self.position += len(opener)
        return self._read_until(closer)
