"""Searching the fixes in git's history. They have an index of their own, beside that of records."""

import contextlib
import heapq
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from scarlog.base.layout import SETTINGS_PATHS
from scarlog.base.private_files import make_private_file
from scarlog.base.stamps import path_stamp
from scarlog.search.freshness import stamps_of
from scarlog.search.index import Index, IndexFailure, SearchRecord, is_read_only
from scarlog.search.open_index import OLD_FIXES_FILE, Progress
from scarlog.search.ranking import word_scores
from scarlog.vcs.commit_stream import promised_packs
from scarlog.vcs.repo import Repo


class CommitHit(NamedTuple):
    commit: str
    day: str
    subject: str
    files: list[str]
    score: float
    root: str


def search_old_fixes(
    repos: Sequence[Repo], query: str, file: str | None, limit: int, progress: Progress
) -> tuple[list[CommitHit], list[str]]:
    """The best hits, and what the clones lack. With no query, the latest of the file."""
    with contextlib.ExitStack() as stack:
        indexes = [stack.enter_context(contextlib.closing(_open(repo, progress))) for repo in repos]
        hits = []
        for repo, index, scores in zip(repos, indexes, word_scores(indexes, query), strict=True):
            if file is not None:
                rows = index.rows_about(file)
                scores = {
                    row: scores.get(row, 1) for row in rows if row in scores or not query.strip()
                }
            best = (
                heapq.nlargest(limit, scores, key=scores.__getitem__) if query.strip() else scores
            )
            for row, record in index.records_at(best).items():
                files = record.relations.get("file", [])
                score = round(scores[row], 6)
                hits.append(
                    CommitHit(record.id, record.variety, record.title, files, score, repo.root)
                )
        hits.sort(key=lambda hit: (hit.score, hit.day, hit.commit), reverse=True)
        return hits[:limit], [gap for index in indexes for gap in index.get("gaps", [])]


def _open(repo: Repo, progress: Progress) -> Index:
    try:
        make_private_file(repo.private(OLD_FIXES_FILE))
        return _brought_up_to_date(Index(repo.private(OLD_FIXES_FILE)), repo, progress)
    except (OSError, IndexFailure) as error:
        if isinstance(error, IndexFailure) and not is_read_only(error):
            raise
        copy = Index(repo.private(OLD_FIXES_FILE), in_memory=True)
        return _brought_up_to_date(copy, repo, progress)


def _brought_up_to_date(index: Index, repo: Repo, progress: Progress) -> Index:
    settings = stamps_of(repo, list(SETTINGS_PATHS))
    stamp = [repo.commit_id("HEAD"), path_stamp(repo.shallow_file), promised_packs(repo), settings]
    if index.get("history") != stamp:
        _index_fixes(index, repo, stamp, progress)
    return index


def _index_fixes(index: Index, repo: Repo, stamp: object, progress: Progress) -> None:
    # Imported here, since a search with no new commit needs none of them.
    from scarlog.history.index import details_of, history_of
    from scarlog.store.project import working_project

    project = working_project(repo)
    history = history_of(project, progress)
    stamps = {fix.commit: zlib.crc32(ascii(fix.files).encode()) for fix in history.fixes}
    with index.writing():
        indexed = index.file_stamps()
        for commit in indexed.keys() - stamps.keys():
            index.drop(commit)
        stale = [fix for fix in history.fixes if indexed.get(fix.commit) != stamps[fix.commit]]
        details = details_of(project, [fix.commit for fix in stale])
        for done, fix in enumerate(stale, 1):
            body, functions, *_ = details[fix.commit]
            texts = [body, *fix.files, *(name for names in functions for name in names)]
            relations = {"file": list(fix.files)}
            record = SearchRecord(
                fix.commit, "commit", "", fix.subject, "\n".join(texts), relations, variety=fix.day
            )
            index.replace(fix.commit, stamps[fix.commit], [record])
            progress("indexing old fixes", done, len(stale))
        index.put("gaps", history.gaps)
        index.put("history", stamp)
