"""The expected failures. Anything else that reaches the top is a bug of ours."""


class ScarlogError(Exception):
    """A command could not run. It is shown without a traceback, and the exit code is 2."""

    def __init__(self, message: str, remedy: str = "") -> None:
        super().__init__(message, remedy)
        self.message = message
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.message}\n  help: {self.remedy}" if self.remedy else self.message


class Unreadable(ScarlogError):
    """One file cannot be used. Readers turn this into a finding and go on with the other files."""

    def __init__(self, message: str, remedy: str = "", line: int = 1) -> None:
        super().__init__(message, remedy)
        self.line = line

    def at(self, path: str) -> ScarlogError:
        """The same failure, for a command that cannot go on without the file."""
        return ScarlogError(f"{path}:{self.line}: {self.message}", self.remedy)


class NewerFormat(ScarlogError):
    """A file comes from a later scarlog. The command stops: a partial reading could lose data."""

    def __init__(self, path: str, version: object) -> None:
        super().__init__(
            f"{path} has format version {version}, which is newer than this scarlog",
            "upgrade scarlog",
        )


class naming_file:
    """`with naming_file(path):` ends the command if the file is unreadable, and names it."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        if isinstance(error, Unreadable):
            raise error.at(self._path) from None
