"""The comparison of a project's statements, computed once for each state of its rules and instruction files."""

import pickle
import zlib
from typing import TYPE_CHECKING, NamedTuple, cast

from scarlog.base.cache import digest
from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.store.project import Project

if TYPE_CHECKING:
    from scarlog.lint.compare.copies import Copy
    from scarlog.lint.compare.statements import Statement
    from scarlog.semantic.embedder import Embedder

DUPLICATE, SAME, NUMBER, POLARITY = "duplicate", "same", "number", "polarity"


class Link(NamedTuple):
    """Two statements that say the same or disagree, whatever their scopes."""

    first: int  # the better home
    second: int
    kind: str
    exact: bool  # they have the same terms, apart from the point at issue
    subject: str = ""
    values: tuple[str, ...] = ()


class Comparison(NamedTuple):
    statements: "dict[int, Statement]"  # those that have a link
    links: list[Link]
    copies: "list[Copy]"


def comparison_of(project: Project, embedder: "Embedder | None") -> Comparison:
    def compute() -> bytes:
        from scarlog.lint.compare.links import link
        from scarlog.lint.compare.statements import statements_of

        # Packed, since the shelf keeps the results of earlier states too, and only one is wanted.
        return zlib.compress(pickle.dumps(link(statements_of(project), embedder)))

    key = digest(embedder.stamp if embedder else "", *_inputs(project))
    return cast(
        Comparison, pickle.loads(zlib.decompress(project.cache.get("comparison", key, compute)))
    )


def _inputs(project: Project) -> list[str]:
    """All that `statements_of` reads."""
    parts = [project.rules_stamp]
    for file in project.instructions.files:
        content = project.snapshot.content_id(file.path, INSTRUCTION_LIMIT)
        parts.append(
            repr((file.path, file.name, file.kind, file.base, file.globs, file.claude, content))
        )
    return parts
