"""A history together with what the log has made of it, for a person to read."""

from typing import NamedTuple

from scarlog.base.text import shell_word
from scarlog.history.logged import entries_by_fix
from scarlog.history.records import History, OldFix, Repeat
from scarlog.model.fields import texts_of
from scarlog.store.project import Project

SHORT_ID = 8


class NextStep(NamedTuple):
    text: str
    command: str = ""


class Overview:
    def __init__(self, project: Project, history: History, whole: History | None = None) -> None:
        """`whole` is the history before any filter."""
        self._project = project
        self.history = history
        self.by_commit = {fix.commit: fix for fix in (whole or history).fixes}
        self.entries = entries_by_fix(project, whole or history)
        self.reverted = {link.of for link in (whole or history).reverts}

    @property
    def with_test(self) -> int:
        return sum(1 for fix in self.history.fixes if fix.tests)

    @property
    def logged(self) -> int:
        return sum(1 for fix in self.history.fixes if fix.commit in self.entries)

    def fixes_of(self, repeat: Repeat) -> list[OldFix]:
        return [self.by_commit[commit] for commit in repeat.commits]

    def next_step(self, repeat: Repeat) -> NextStep:
        """Log the latest fix that stands, and then write the rule."""
        defects = [entry for commit in repeat.commits for entry in self.entries.get(commit, ())]
        if not defects:
            standing = [commit for commit in repeat.commits if commit not in self.reverted]
            commit = (standing or repeat.commits)[0]
            return NextStep("log it", f"scarlog new --from {commit[:SHORT_ID]}")
        ids = {defect.id for defect in defects}
        for rule in self._project.rules:
            if not ids.isdisjoint(texts_of(rule.defects)):
                return NextStep(f"it has the rule `{rule.id}`")
        glob = repeat.files[0].replace("[", r"\[").replace("]", r"\]")
        flags = f"--paths {shell_word(glob)} --defect {shell_word(defects[0].id)}"
        return NextStep(
            "write the rule", f"scarlog rule add AREA {flags} --never .. --always .. --because .."
        )

    def chains(self) -> list[list[OldFix]]:
        """Fixes that each change the one before, the longest first. Each has the latest first."""
        earlier = {link.commit: link.of for link in self.history.refixes}
        redone = set(earlier.values())
        found = []
        for commit in earlier:
            if commit in redone:
                continue
            chain = [commit]
            while chain[-1] in earlier:
                chain.append(earlier[chain[-1]])
            found.append([self.by_commit[one] for one in chain])
        return sorted(found, key=lambda chain: -len({fix.day for fix in chain}))
