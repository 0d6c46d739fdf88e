"""Reading the commits that the index lacks. An interrupted run keeps what it has read."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.history.database import Database
from scarlog.history.reading import noted
from scarlog.history.records import Details, Noted, Progress
from scarlog.store.project import Project
from scarlog.vcs.commit_stream import Node, ReadCommit, absent_objects, nodes_between, read_commits
from scarlog.vcs.edits import Edits
from scarlog.vcs.objects import Blobs

# What the clone has of a commit.
WHOLE, NO_CONTENT, NO_FOLDERS, MERGE = range(4)

_BATCH = 500


class Reachable(NamedTuple):
    """The commits that lead to one HEAD."""

    head: str
    noted: list[Any]  # the fields of each Noted, the oldest first
    counts: dict[int, int]  # of all the commits, by what the clone has of them


def reachable_from(project: Project, db: Database, head: str, progress: Progress) -> Reachable:
    """It starts from the last HEAD that it saw, so a rebase costs only its own commits."""
    repo = project.repo.offline
    last = Reachable(*db.get("reachable", ("", [], {})))
    if last.head == head:
        return last
    lost = nodes_between(repo, last.head, head) if last.head else None
    if lost is None:
        last = Reachable("", [], {})
    gained = nodes_between(repo, head, last.head)
    if gained is None:
        raise ScarlogError("git cannot list the commits of HEAD", "run `git fsck`")
    _read_new(project, db, gained, absent_objects(repo, head, last.head), progress)

    lost_ids = {node.id for node in lost or ()}
    gained_ids = [node.id for node in gained]
    counts = (
        Counter(last.counts) + Counter(db.lacks(gained_ids)) - Counter(db.lacks(list(lost_ids)))
    )
    rows = [row for row in last.noted if row[0] not in lost_ids] + db.noted(gained_ids)
    rows.sort(key=lambda row: (row[1], row[0]))
    found = Reachable(head, rows, dict(counts))
    db.put(reachable=tuple(found))
    return found


def _read_new(
    project: Project, db: Database, nodes: list[Node], absent: set[str], progress: Progress
) -> None:
    ranks = db.ranks(list({name for node in nodes for name in (node.id, *node.parents)}))
    new = [node for node in nodes if node.id not in ranks]
    for node in new:
        ranks[node.id] = max([node.time, *(ranks.get(parent, 0) + 1 for parent in node.parents)])
    blobs = Blobs(project.repo.offline, absent)

    def read_batch(start: int) -> list[ReadCommit]:
        """A commit without a parent adds every file, and so shows no fix."""
        ids = [node.id for node in new[start : start + _BATCH] if len(node.parents) == 1]
        return list(read_commits(project.repo.offline, ids))

    with ThreadPoolExecutor(1) as reader:  # git reads the next batch while this one is judged
        upcoming = reader.submit(read_batch, 0)
        for start in range(0, len(new), _BATCH):
            commits = upcoming.result()
            upcoming = reader.submit(read_batch, start + _BATCH)
            batch = new[start : start + _BATCH]
            db.add(list(_rows_of(project, blobs, batch, commits, ranks)))
            progress("reading commits", start + len(batch), len(new))


def _rows_of(
    project: Project,
    blobs: Blobs,
    nodes: list[Node],
    commits: list[ReadCommit],
    ranks: dict[str, int],
) -> Iterator[tuple[str, int, int, Noted | None, Details | None]]:
    unread = {node.id for node in nodes if len(node.parents) == 1}
    for read in commits:
        commit_id = read.commit.id
        unread.remove(commit_id)
        edits = Edits(blobs, read.files.copy)
        kept = noted(project, read, ranks[commit_id], edits)
        yield commit_id, ranks[commit_id], NO_CONTENT if edits.lacks_content else WHOLE, *kept
    for node in nodes:
        if node.id in unread:
            yield node.id, ranks[node.id], NO_FOLDERS, None, None
        elif len(node.parents) != 1:
            yield node.id, ranks[node.id], MERGE if node.parents else WHOLE, None, None
