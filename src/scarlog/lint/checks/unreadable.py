from collections.abc import Iterator

from scarlog.core.findings import ERROR, Finding
from scarlog.lint.context import Run
from scarlog.lint.registry import check
from scarlog.render.blocked import Blocked
from scarlog.render.index import index_output
from scarlog.render.outputs import instruction_outputs
from scarlog.store.policy import policy_of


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
    yield from policy_of(run.project)[1]
    if templates := run.project.snapshot.under(run.project.layout.templates):
        try:
            instruction_outputs(run.project)
            index_output(run.project)
        except Blocked as blocked:
            yield from (finding for finding in blocked.findings if finding.path in templates)
