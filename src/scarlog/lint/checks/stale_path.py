import posixpath
from collections.abc import Iterator

from scarlog.base.text import listing
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.stale.paths import missing_paths
from scarlog.lint.texts import line_with
from scarlog.model.findings import WARNING, Finding, Rename
from scarlog.store.path_lookup import PathLookup


@check("stale-path", WARNING)
def stale_path(run: Run) -> Iterator[Finding]:
    """A cited path that no longer exists, or a file that now has another name or extension.

    An agent that is sent to a missing file searches for it, or makes one up. A path counts as
    present if it resolves from the citing file, from any folder above it, or as the end of some
    path in the repository. A bare name, or a path in a listing, is reported only if git once had
    that file or it has another extension now. Left alone are placeholders, branch names, examples
    in a programming language, git-ignored and build paths, and files that are to be created.

    Bad:
        ==> CLAUDE.md <==
        Totals are worked out in `src/billing/sum.py`.
        ==> src/billing/total.py <==
        TAX = 20

    Good:
        ==> CLAUDE.md <==
        Totals are worked out in `src/billing/total.py`.
        ==> src/billing/total.py <==
        TAX = 20
    """
    project = run.project
    lookup = PathLookup(project.snapshot)
    for text, path, successor in missing_paths(project, lookup):
        likely = successor.names or lookup.ending_in(posixpath.basename(path))
        if 0 < len(likely) <= max(len(successor.names), 1):
            remedy = f"did it move to {listing([f'`{name}`' for name in likely[:3]], 'or')}?"
        else:
            remedy = "correct the path, or remove the text"
        line = line_with(project, text, path)
        message = f"`{path}` does not exist"
        finding = Finding(
            "stale-path", text.path, line, message, remedy, WARNING, key=path, span=text.span
        )
        if len(successor.names) == 1:
            new = successor.names[0]
            span = (text.line, text.line) if text.rule else text.span
            edit = Rename(text.path, span, path.rstrip("/"), new)
            finding = finding.repaired_by(f"it has moved: write `{new}`", edit)
        yield finding
