"""The settings of `lint/scarlog.yaml`, with their defaults."""

from collections.abc import Mapping
from typing import NamedTuple


class Budget(NamedTuple):
    lines: int = 200  # each CLAUDE.md
    bytes: int = 25_000  # each CLAUDE.md
    launch_bytes: int = 40_000  # all that loads at launch


class Grade(NamedTuple):
    """A check's severity as the settings give it."""

    severity: str
    line: int


class Settings(NamedTuple):
    budget: Budget = Budget()
    checks: Mapping[str, Grade] = {}
    index_mode: str = "local"
    targets: tuple[str, ...] = ("claude",)
    # The whole word, so neither "fixture" nor "fixed-width".
    fix_pattern: str = r"^\s*(?:fix|fixes|fixed|bugfix|hotfix)\b(?!-[a-z])"
