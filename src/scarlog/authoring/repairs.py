"""`check --fix`: apply the edits that findings carry, and render."""

from collections.abc import Iterator

from scarlog.base.errors import ScarlogError
from scarlog.credentials.scan import redact
from scarlog.lint.baseline import carried_over
from scarlog.lint.checking import findings_in
from scarlog.lint.engine import Fixed
from scarlog.model.findings import Finding, Removal, Rename, TextEdit
from scarlog.render.index import index_output
from scarlog.render.rendering import full_update
from scarlog.render.write import Update
from scarlog.store.edits import apply_removals, apply_renames
from scarlog.store.project import Project, working_project
from scarlog.store.records.baseline import baseline_text
from scarlog.store.writing import exclusive, load, real_path
from scarlog.vcs.repo import Repo
from scarlog.vcs.work_tree import WorkTree

_MOST_ROUNDS = 5  # one repair can bring another to light
_RENDERED = ("stale-output", "stale-index")


def repair(repo: Repo) -> tuple[list[Fixed], list[str]]:
    """What was done, and notes. No source is written before all of them are worked out."""
    with exclusive(repo):
        draft = _Draft(repo)
        for _ in range(_MOST_ROUNDS):
            # A removal shifts lines, so it waits until the renames are done.
            if not draft.apply(Rename) and not draft.apply(Removal):
                break
        draft.write()
        try:
            rendered, notes = _render(draft)
        except ScarlogError as error:
            return draft.fixed, [f"nothing was rendered: {error}"]
    return draft.fixed + rendered, notes


class _Draft:
    """The work tree as it will be."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._files: dict[str, bytes | None] = {}
        self.fixed: list[Fixed] = []
        tree = WorkTree(repo)
        self._unmerged = tree.unmerged
        self.project = Project(tree)
        self.findings = findings_in(self.project)
        self._baseline = self.project.baseline

    def apply(self, kind: type[TextEdit]) -> bool:
        """Whether any edit of this kind changed something."""
        by_path: dict[str, dict[TextEdit, Finding]] = {}
        for finding in self.findings:
            for edit in finding.edits:
                path = real_path(self.project, edit.path)
                if isinstance(edit, kind) and path not in self._unmerged:
                    by_path.setdefault(path, {})[edit] = finding
        fixed: list[Fixed] = []
        for path, edits in by_path.items():
            fixed += self._edit(path, edits)
        if not fixed:
            return False
        self.fixed += fixed
        earlier = self.findings
        self.project = working_project(self._repo, self._files)
        self.findings = findings_in(self.project)
        self._baseline = carried_over(self._baseline, earlier, self.findings)
        return True

    def _edit(self, path: str, edits: dict[TextEdit, Finding]) -> Iterator[Fixed]:
        file = load(self.project, path)
        if file is None:
            return
        applied: set[TextEdit] = set()
        if removals := [edit for edit in edits if isinstance(edit, Removal)]:
            rest = apply_removals(file, removals)
            self._files[path] = rest.encode(rest.text) if rest else None
            applied.update(removals)
        else:
            renames = [edit for edit in edits if isinstance(edit, Rename)]
            file, done = apply_renames(path, file, renames)
            self._files[path] = file.encode(file.text)
            applied.update(done)
        for edit, finding in edits.items():
            if edit in applied:
                yield Fixed(finding.check, path, finding.line, redact(_described(edit)))

    def write(self) -> None:
        """The baseline goes first: once a text is repaired, no later run knows its old finding."""
        files: dict[str, bytes | None] = {}
        if self._baseline != self.project.baseline:
            path = real_path(self.project, self.project.layout.baseline)
            files[path] = baseline_text(self._baseline).encode()
            self.fixed.append(Fixed("baseline", path, 1, "it follows these repairs"))
        files.update(self._files)
        self._repo.refuse_read_only(files)
        for path, data in files.items():
            if data is None:
                self._repo.remove(path)
            else:
                self._repo.write(path, data)


def _described(edit: TextEdit) -> str:
    if isinstance(edit, Removal):
        return f"removed {edit.why}"
    return f"`{edit.old}` is now `{edit.new}`"


def _render(draft: _Draft) -> tuple[list[Fixed], list[str]]:
    project = working_project(draft.project.repo) if draft.fixed else draft.project
    if any(finding.check in _RENDERED for finding in draft.findings):
        done = full_update(project).apply()
    elif draft.fixed and project.layout.adopted:
        done = Update(project, [index_output(project)]).apply()
    else:
        return [], []
    fixed = [Fixed("stale-output", path, 1, "rendered it") for path in done.written]
    fixed += [Fixed("stale-output", path, 1, "removed it") for path in done.removed]
    return fixed, [backup.text for backup in done.backups] + done.notes
