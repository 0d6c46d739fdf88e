"""Finding transcripts."""

import contextlib
import math
import os
from collections.abc import Mapping
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from scarlog.agents.claude.folders import personal_folder
from scarlog.agents.claude.transcript_lines import records

_RECORDS_SEARCHED_FOR_CWD = 200
_SUBAGENT_DEPTH = 3  # how many levels below `subagents/` a transcript may be


class Transcript(NamedTuple):
    place: str
    conversation: str  # a subagent's transcript belongs to the conversation that started it
    folder: str  # where Claude Code was working
    root: str  # the work tree of this repository that holds `folder`, if one does


def default_transcript_folder() -> str:
    return os.path.join(personal_folder(), "projects")


def transcripts_in(top: str, roots: Mapping[str, float]) -> list[Transcript]:
    """The oldest comes first, so that what a fork has copied is counted for the original.

    `roots` has each work tree's root, with the time up to which that folder was the repository's.
    A project's folder name cannot be turned back into its path, so the records' own `cwd` decides.
    """
    transcripts = []
    for path in sorted(_transcript_files(top), key=lambda path: (path.stat().st_mtime, path)):
        folder, started = _start_of(path)
        root = _root_holding(folder, [root for root, until in roots.items() if started <= until])
        transcripts.append(Transcript(str(path), _conversation_of(path), folder, root))
    return _with_roots_of_conversations(transcripts)


def _transcript_files(top: str) -> list[Path]:
    start = Path(top).absolute()
    if start.is_file():
        return [start]
    return [path for path in start.rglob("*.jsonl") if path.is_file()]


def _conversation_of(path: Path) -> str:
    """Claude Code writes `ID.jsonl`, and `agent-*.jsonl` below `ID/subagents/`."""
    if path.name.startswith("agent-"):
        for folder in path.parents[:_SUBAGENT_DEPTH]:
            if folder.name == "subagents":
                return folder.parent.name
    return path.stem


def _start_of(path: Path) -> tuple[str, float]:
    """The folder and the time of the first record that names a folder."""
    with contextlib.suppress(OSError):  # it is reported when the whole file is read
        for record in islice(records(str(path), skip=lambda: None), _RECORDS_SEARCHED_FOR_CWD):
            if record.cwd:
                return record.cwd, _time_of(record.timestamp)
    return "", math.inf


def _time_of(stamp: object) -> float:
    try:
        return datetime.fromisoformat(str(stamp)).timestamp()
    except (ValueError, OverflowError, OSError):
        return math.inf


def _root_holding(folder: str, roots: list[str]) -> str:
    if not os.path.isabs(folder) or "\0" in folder:
        return ""
    # Both end in a separator, so that /shop does not hold /shopping.
    real_folder = os.path.join(os.path.realpath(folder), "")
    for root in sorted(roots, key=len, reverse=True):  # one can lie inside another
        if real_folder.startswith(os.path.join(root, "")):
            return root
    return ""


def _with_roots_of_conversations(transcripts: list[Transcript]) -> list[Transcript]:
    """A transcript from outside every work tree takes the root of another of its conversation."""
    roots = {}
    for transcript in transcripts:
        if transcript.root:
            roots[transcript.conversation] = transcript.root
    completed = []
    for transcript in transcripts:
        root = transcript.root or roots.get(transcript.conversation, "")
        completed.append(transcript._replace(root=root))
    return completed
