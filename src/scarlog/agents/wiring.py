"""What it takes to wire one agent, and what a person has to know about it."""

import importlib
from collections.abc import Callable
from typing import Any, NamedTuple

from scarlog.agents.senders import AGENT_NAMES
from scarlog.local.policy import LONGEST_DEADLINE

TIMEOUT = LONGEST_DEADLINE + 5  # seconds


class Wiring(NamedTuple):
    name: str
    title: str
    path: str  # of the file that calls us
    signs: tuple[str, ...]  # files and folders that show that a team uses this agent
    target: str  # the one that renders the rules where this agent reads them
    trust: str  # what a person has to do before any hook runs
    limits: tuple[str, ...] = ()  # what its hooks cannot do

    # For a JSON file of hooks.
    events: tuple[str, ...] = ()
    entry: Callable[[str], dict[str, Any]] | None = None  # of each event, by the layout's prefix
    header: tuple[tuple[str, object], ...] = ()  # the keys that such a file has to have
    allows_comments: bool = False

    # For a file that is ours alone.
    plugin: Callable[[str], str] | None = None


def wiring_of(agent: str) -> Wiring:
    wiring: Wiring = importlib.import_module(f"scarlog.agents.{agent}.wiring").WIRING
    return wiring


def all_wirings() -> list[Wiring]:
    return list(map(wiring_of, AGENT_NAMES))
