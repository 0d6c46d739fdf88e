"""Shell completion for values. A command that has any offers file names only where told to."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import click

from scarlog.base.errors import ScarlogError
from scarlog.base.layout import stem

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from scarlog.store.project import Project

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def files(context: click.Context, parameter: click.Parameter, start: str) -> "list[CompletionItem]":
    return click.Path().shell_complete(context, parameter, start)


def _from_records(names_in: "Callable[[Project], Iterable[str]]") -> Completer:
    def complete(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
        from scarlog.store.project import working_project
        from scarlog.vcs.repo import open_repo

        try:
            names = names_in(working_project(open_repo()))
        except ScarlogError:
            return []
        return sorted(name for name in names if name and name.startswith(start))

    return complete


areas = _from_records(lambda project: [area.name for area in project.own_areas])
defects = _from_records(lambda project: project.entry_ids)
lessons = _from_records(lambda project: map(stem, project.lesson_paths))
mechanisms = _from_records(lambda project: project.by_mechanism)
rules = _from_records(lambda project: [rule.id for rule in project.rules])
