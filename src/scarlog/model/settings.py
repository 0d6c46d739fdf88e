"""The settings of `lint/scarlog.yaml`, with their defaults."""

from collections.abc import Mapping
from typing import NamedTuple

from scarlog.model.records import Value

TARGETS = ("claude", "agents-md", "cursor", "copilot")
REVIEWER_MODEL = "sonnet"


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


class Lessons(NamedTuple):
    """What a lesson has to score to be kept, and when one is suggested."""

    threshold: float = 0.7
    require_root_cause: bool = True
    min_steps: int = 3  # of investigation, before a lesson is suggested
    max_suggestions: int = 10  # in one conversation
    merge_above: float = 0.8
    weights: Mapping[str, float] = {
        "non_obvious": 0.2,
        "time_spent": 0.15,
        "root_cause_depth": 0.2,
        "recurrence": 0.2,
        "transferability": 0.1,
        "specificity": 0.1,
        "actionability": 0.05,
    }


class Decay(NamedTuple):
    half_life_days: int = 90
    floor: float = 0.1
    recent_boost: float = 0.2
    recent_days: int = 7
    review_days: int = 30


class Settings(NamedTuple):
    budget: Budget = Budget()
    checks: Mapping[str, Grade] = {}
    index_mode: str = "local"
    targets: tuple[str, ...] = ("claude",)
    library: Library = Library()
    prove: Prove = Prove()
    lessons: Lessons = Lessons()
    decay: Decay = Decay()
    skills: bool = True
    reviewer: str = REVIEWER_MODEL  # the general reviewer's model; empty for no such agent
    # The whole word, so neither "fixture" nor "fixed-width".
    fix_pattern: str = r"^\s*(?:fix|fixes|fixed|bugfix|hotfix)\b(?!-[a-z])"
