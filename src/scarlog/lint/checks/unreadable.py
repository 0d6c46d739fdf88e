import os
from collections.abc import Iterator

from scarlog.base.errors import Unreadable
from scarlog.base.layout import RECORD_LIMIT
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.findings import ERROR, WARNING, Finding
from scarlog.render.blocked import BrokenSources
from scarlog.render.index import index_output
from scarlog.render.outputs import instruction_outputs
from scarlog.render.templating import PACKAGED_TEMPLATES
from scarlog.store.following.citations import with_files_followed
from scarlog.store.project import Project


@check("unreadable", ERROR)
def unreadable(run: Run) -> Iterator[Finding]:
    """A file that cannot be parsed, is past a limit, or loses text as YAML.

    Nothing in such a file is checked or rendered, and silence is not a pass. In YAML, a space and a
    `#` start a comment, so an unquoted `see #123` is read as `see`. Mistakes in the settings and
    templates show here too.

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
    project = run.project
    triggers = project.declared_policy.triggers
    files = {(project.policy_path, one.line): one.file for one in triggers if one.file}
    yield from with_files_followed(project, run.faults("unreadable"), files)
    templates = project.snapshot.under(project.layout.templates)
    if not templates:
        return
    yield from _misnamed_templates(project, templates)
    try:
        instruction_outputs(project)
        index_output(project)
    except BrokenSources as blocked:
        for finding in blocked.findings:
            if finding.path in templates:
                yield finding


def _misnamed_templates(project: Project, paths: list[str]) -> Iterator[Finding]:
    packaged_by_stem = {name.partition(".")[0]: name for name in os.listdir(PACKAGED_TEMPLATES)}
    for path in paths:
        folder, _, name = path.rpartition("/")
        stem = name.lower().partition(".")[0].removesuffix("s")
        meant = packaged_by_stem.get(stem)
        if not meant or not folder.endswith("templates") or f"{folder}/{meant}" in paths:
            continue
        if any(_refers_to(project, other, name) for other in paths if other != path):
            continue
        message = f"no template is named `{name}`, so this file overrides nothing"
        remedy = f"rename it to `{meant}`"
        yield Finding("unreadable", path, 1, message, remedy, WARNING, key=path)


def _refers_to(project: Project, template: str, name: str) -> bool:
    """Whether the template has the name in quotes, as `include`, `import` and `extends` do."""
    try:
        text = project.snapshot.text(template, RECORD_LIMIT)
    except Unreadable:
        return False
    return f"'{name}'" in text or f'"{name}"' in text
