"""The comparison, computed once for each state of the rules and instruction files."""

from typing import TYPE_CHECKING

from scarlog.base.digests import digest
from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.lint.compare.result import Comparison
from scarlog.lint.compare.statements import statements_of
from scarlog.store.project import Project
from scarlog.vcs.repo import Repo

if TYPE_CHECKING:
    from scarlog.semantic.embedder import Embedder


def comparison_of(project: Project, embedder: "Embedder | None") -> Comparison:
    def compute() -> Comparison:
        # Imported here, since it compiles many regexes that a warm run does not need.
        from scarlog.lint.compare.links import link_statements

        return link_statements(statements_of(project), embedder)

    model_stamp = embedder.stamp if embedder else ""
    return project.cache.get("comparison", digest(model_stamp, *_inputs(project)), compute)


def _inputs(project: Project) -> list[str]:
    """All that `statements_of` reads."""
    parts = [project.rules_stamp]
    for file in project.instructions.files:
        content = project.snapshot.content_id(file.path, INSTRUCTION_LIMIT)
        scope = (file.kind, file.base, file.globs, file.claude)
        parts.append(repr((file.path, file.name, scope, content)))
    return parts


def embedder_for(repo: Repo) -> "Embedder":
    from scarlog.semantic.embedder import Embedder

    return Embedder(repo.private("cache"))
