"""The settings of `lint/scarlog.yaml`, with their defaults."""

from collections.abc import Mapping
from typing import NamedTuple

from scarlog.core.records import Value

TARGETS = ("claude", "agents-md", "cursor", "copilot")


class Budget(NamedTuple):
    lines: int = 200  # each CLAUDE.md
    bytes: int = 25_000  # each CLAUDE.md
    launch_bytes: int = 40_000  # all that loads at launch


class Grade(NamedTuple):
    """A check's severity as the settings give it."""

    severity: str
    line: int


class Topic(NamedTuple):
    """A topic of the library that the project takes. Without `paths` it keeps the library's own."""

    paths: tuple[Value, ...]
    line: int


class Library(NamedTuple):
    source: str = ""
    rev: str = ""
    topics: Mapping[str, Topic] = {}


class Prove(NamedTuple):
    command: str = ""  # with `{test}` for the test's name; empty for pytest
    timeout: int = 300  # seconds for one run


class Settings(NamedTuple):
    budget: Budget = Budget()
    checks: Mapping[str, Grade] = {}
    index_mode: str = "local"
    targets: tuple[str, ...] = ("claude",)
    library: Library = Library()
    prove: Prove = Prove()
    # The whole word, so neither "fixture" nor "fixed-width".
    fix_pattern: str = r"^\s*(?:fix|fixes|fixed|bugfix|hotfix)\b(?!-[a-z])"
