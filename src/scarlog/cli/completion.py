"""Shell completion for values. Once a command has completion, the shell offers file names only where it is told to."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import click

from scarlog.base.errors import ScarlogError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from scarlog.store.project import Project

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def files(context: click.Context, parameter: click.Parameter, start: str) -> "list[CompletionItem]":
    return click.Path().shell_complete(context, parameter, start)


def _from_records(names: "Callable[[Project], Iterable[str]]") -> Completer:
    def complete(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
        from scarlog.store.project import working_project
        from scarlog.vcs.repo import open_repo

        try:
            return sorted(
                name
                for name in names(working_project(open_repo()))
                if name and name.startswith(start)
            )
        except ScarlogError:
            return []

    return complete


def _lesson_ids(project: "Project") -> Iterable[str]:
    from scarlog.base.layout import stem
    from scarlog.store.records.lessons import lesson_paths

    return map(stem, lesson_paths(project))


areas = _from_records(lambda project: (area.name for area in project.own_areas))
defects = _from_records(lambda project: project.entry_ids)
lessons = _from_records(_lesson_ids)
mechanisms = _from_records(lambda project: project.by_mechanism)
rules = _from_records(lambda project: (rule.id for rule in project.rules))
