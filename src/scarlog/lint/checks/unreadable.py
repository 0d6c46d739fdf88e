import contextlib
import os
from collections.abc import Iterator

from scarlog.base.errors import Unreadable
from scarlog.base.layout import RECORD_LIMIT
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.findings import ERROR, WARNING, Finding
from scarlog.render.blocked import Blocked
from scarlog.render.index import index_output
from scarlog.render.outputs import instruction_outputs
from scarlog.render.templating import PACKAGED
from scarlog.store.project import Project


@check("unreadable", ERROR)
def unreadable(run: Run) -> Iterator[Finding]:
    """A file that cannot be parsed, is past a limit, or loses text as YAML.

    Nothing in such a file is checked or rendered, and silence is not a pass. In YAML, a space and a `#` start
    a comment, so an unquoted `see #123` is read as `see`. Mistakes in the settings and templates show here too.

    Bad:
        ==> rules/api.yaml <==
        rules:
          - id: time-outs
            never: call the gateway without a time-out
            always: pass timeout=10
            because: a worker hung for a day in #123
            case: the outage of 2 November

    Good:
        ==> rules/api.yaml <==
        rules:
          - id: time-outs
            never: call the gateway without a time-out
            always: pass timeout=10
            because: 'a worker hung for a day in #123'
            case: the outage of 2 November
    """
    yield from run.faults("unreadable")
    if templates := run.project.snapshot.under(run.project.layout.templates):
        yield from _misnamed(run.project, templates)
        try:
            instruction_outputs(run.project)
            index_output(run.project)
        except Blocked as blocked:
            yield from (finding for finding in blocked.findings if finding.path in templates)


def _misnamed(project: Project, paths: list[str]) -> Iterator[Finding]:
    known = {name.partition(".")[0]: name for name in os.listdir(PACKAGED)}
    for path in paths:
        folder, _, name = path.rpartition("/")
        meant = known.get(name.lower().partition(".")[0].removesuffix("s"))
        if meant and folder.endswith("templates") and f"{folder}/{meant}" not in paths:
            if any(_names(project, other, name) for other in paths if other != path):
                continue
            message = f"no template is named `{name}`, so this file overrides nothing"
            yield Finding(
                "unreadable", path, 1, message, f"rename it to `{meant}`", WARNING, key=path
            )


def _names(project: Project, template: str, name: str) -> bool:
    """As `include`, `import` and `extends` do."""
    with contextlib.suppress(Unreadable):
        text = project.snapshot.text(template, RECORD_LIMIT)
        return f"'{name}'" in text or f'"{name}"' in text
    return False
