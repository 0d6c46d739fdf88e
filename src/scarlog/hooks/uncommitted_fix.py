"""Signs that the work which an agent leaves uncommitted fixes a bug."""

import re

from scarlog.hooks.hook import Hook
from scarlog.lint.checking import unlogged_work
from scarlog.local.captures import EPISODE, captures_of_session
from scarlog.local.mark_kinds import ASKED_TO_FIX
from scarlog.matching.fix_wording import has_fix_wording
from scarlog.vcs.repo import Repo

_SENTENCES_READ = 20
_BETWEEN_SENTENCES = r"(?<=[.!:])\s+|\n+"
_SPEAKER = r"(?i)^\W*(?:I(?:'ve|’ve| have)? )?"
_IS_FIXED = r"(?i)\b(?:is|are|been) (?:now )?fixed\b"
_ANY_FIX = "Fix a bug"


def unlogged_fix(repo: Repo, hook: Hook, paths: list[str]) -> list[str]:
    """Those of the uncommitted paths that hold a fix for which the gate would ask an entry."""
    subject = _own_words(hook)
    if not subject and _mended_a_failure(repo, hook, paths):
        subject = _ANY_FIX
    subject = subject or next(iter(hook.state.marks(ASKED_TO_FIX, hook.session)), "")
    return unlogged_work(repo, subject) if subject else []


def _own_words(hook: Hook) -> str:
    """The sentence in which the agent says that it has fixed something, as a commit's subject."""
    for sentence in re.split(_BETWEEN_SENTENCES, hook.last_message)[:_SENTENCES_READ]:
        subject = re.sub(_SPEAKER, "", sentence)[:200]
        if has_fix_wording(subject):
            return subject
        if re.search(_IS_FIXED, subject):
            return f"Fix {re.sub(_IS_FIXED, '', subject)}"
    return ""


def _mended_a_failure(repo: Repo, hook: Hook, paths: list[str]) -> bool:
    """A command failed, and passed after an edit. In a new file, that is how code gets written."""
    edited = set()
    for capture in captures_of_session(hook.state, hook.session):
        if capture.kind == EPISODE and capture.resolved:
            edited.update(capture.files.split("\n"))
    old_files = edited.intersection(paths)
    return any(repo.try_git("cat-file", "-e", f"HEAD:{path}") is not None for path in old_files)
