"""Finding transcripts."""

import contextlib
import os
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


def transcripts_in(top: str, roots: list[str]) -> list[Transcript]:
    """The oldest comes first, so that what a fork has copied is counted for the original.

    A project's folder name cannot be turned back into its path, so the records' own `cwd` decides.
    """
    transcripts = []
    for path in sorted(_transcript_files(top), key=lambda path: (path.stat().st_mtime, path)):
        folder = _first_cwd(path)
        root = _root_holding(folder, roots)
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


def _first_cwd(path: Path) -> str:
    with contextlib.suppress(OSError):  # it is reported when the whole file is read
        for record in islice(records(str(path), skip=lambda: None), _RECORDS_SEARCHED_FOR_CWD):
            if record.cwd:
                return record.cwd
    return ""


def _root_holding(folder: str, roots: list[str]) -> str:
    if not os.path.isabs(folder) or "\0" in folder:
        return ""
    # Both end in a separator, so that /shop does not hold /shopping.
    real_folder = os.path.join(os.path.realpath(folder), "")
    for root in roots:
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
