"""What `context` reports, as the data of its JSON."""

from typing import Any

from scarlog.context.loading import changed_since, context_for, with_ignored_instructions
from scarlog.history.index import history_of
from scarlog.history.records import History, Progress
from scarlog.history.selection import about
from scarlog.model.defects import Defect
from scarlog.model.findings import unreadable_paths
from scarlog.model.rules import Rule
from scarlog.store.instructions.loading import InstructionFile
from scarlog.vcs.repo import Repo
from scarlog.vcs.work_tree import WorkTree

_MEASURES = ("lines", "bytes", "tokens")


def summarise_context(
    repo: Repo, paths: list[str], base: str | None, progress: Progress
) -> dict[str, Any]:
    """For these paths, and with `base` for every file that has changed since then."""
    tree = WorkTree(repo)
    if base is not None:
        paths = paths + changed_since(tree, base)
    project = with_ignored_instructions(tree, paths)
    context = context_for(project, paths)
    history = about(project, history_of(project, progress), paths) if paths else History()
    return {
        "launch": {**_sizes(context.launch, tree), "budget": project.settings.budget.launch_bytes},
        "files": paths,
        "on_demand": _sizes(context.on_demand, tree),
        "rules": list(map(_rule, context.rules)),
        "defects": list(map(_defect, context.defects)),
        "fixes": [
            {"commit": one.commit, "date": one.day, "subject": one.subject} for one in history.fixes
        ],
        "repeats": [
            {"topic": one.topic, "commits": one.commits, "files": one.files}
            for one in history.repeats
        ],
        "missing": history.gaps,
        "unreadable": unreadable_paths(project.record_faults + project.instructions.faults),
    }


def _sizes(files: list[InstructionFile], tree: WorkTree) -> dict[str, Any]:
    totals = dict.fromkeys(_MEASURES, 0)
    sources = []
    for file in files:
        source: dict[str, Any] = {"path": file.path}
        for measure in _MEASURES:
            source[measure] = getattr(file.document, measure)
            totals[measure] += source[measure]
        if file.path not in tree:
            source["ignored"] = True
        sources.append(source)
    return {**totals, "sources": sources}


def _rule(rule: Rule) -> dict[str, object]:
    return {"id": rule.id, "path": rule.path, "line": rule.line, "text": rule.sentence}


def _defect(defect: Defect) -> dict[str, object]:
    return {
        "id": defect.id,
        "path": defect.path,
        "title": defect.summary,
        "mechanism": defect.mechanism,
        "cause": defect.cause,
        "fix": defect.fix,
    }
