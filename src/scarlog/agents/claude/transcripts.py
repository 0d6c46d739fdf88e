"""Finding transcripts."""

import contextlib
import os
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from scarlog.agents.claude.folders import personal_folder
from scarlog.agents.claude.transcript_lines import records

_HEAD = 200  # records, among which the first with a `cwd` is looked for


class Transcript(NamedTuple):
    place: str
    conversation: str  # a subagent's transcript belongs to the conversation that started it
    folder: str  # where Claude Code was working
    root: str  # the work tree of this repository that holds `folder`, if one does


def default_folder() -> str:
    return os.path.join(personal_folder(), "projects")


def transcripts_in(top: str, roots: list[str]) -> list[Transcript]:
    """The oldest comes first, so that what a fork has copied is counted for the original.

    A project's folder name cannot be turned back into its path, so the records' own `cwd` decides.
    """
    start = Path(top).absolute()
    files = (
        [start] if start.is_file() else [path for path in start.rglob("*.jsonl") if path.is_file()]
    )
    found = []
    for path in sorted(files, key=lambda path: (path.stat().st_mtime, path)):
        agents = next((above for above in path.parents[:3] if above.name == "subagents"), None)
        conversation = (
            agents.parent.name if agents and path.name.startswith("agent-") else path.stem
        )
        found.append(
            Transcript(
                str(path), conversation, folder := _first_folder(path), _root_of(folder, roots)
            )
        )
    homes = {transcript.conversation: transcript.root for transcript in found if transcript.root}
    return [
        transcript._replace(root=transcript.root or homes.get(transcript.conversation, ""))
        for transcript in found
    ]


def _root_of(place: str, roots: list[str]) -> str:
    real = (
        os.path.join(os.path.realpath(place), "")
        if os.path.isabs(place) and "\0" not in place
        else ""
    )
    return next((root for root in roots if real.startswith(os.path.join(root, ""))), "")


def _first_folder(path: Path) -> str:
    with contextlib.suppress(OSError):  # reported when the file is read
        return next(
            (
                record.cwd
                for record in islice(records(str(path), lambda: None), _HEAD)
                if record.cwd
            ),
            "",
        )
    return ""
