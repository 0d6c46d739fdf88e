"""`rule enforce`: try a guard and write it, or propose some."""

from collections.abc import Sequence
from typing import NamedTuple

from scarlog.authoring.drafts import Drafts
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.text import did_you_mean
from scarlog.enforcing.proposals import Proposal, proposals
from scarlog.enforcing.replay import Replay, recent_commits, replay
from scarlog.enforcing.siblings import Sibling
from scarlog.enforcing.trial import Pattern, Ruling, Trial
from scarlog.matching.guards import AST, CODE_KINDS
from scarlog.model.defects import Defect
from scarlog.model.rules import guard_of
from scarlog.render.blocked import refuse_broken_sources
from scarlog.render.write import Rendered
from scarlog.store.project import Project, working_project
from scarlog.store.records.guard_edit import insert_guard
from scarlog.store.writing import exclusive, load
from scarlog.syntax.patterns import NoAstGrep, has_ast_grep
from scarlog.vcs.repo import Repo


class Outcome(NamedTuple):
    ruling: Ruling
    siblings: Sequence[Sibling] = ()
    replay: Replay = Replay(0, [])
    proposals: Sequence[Proposal] = ()
    bringing_bugs: frozenset[str] = frozenset()  # of the blocked commits
    missed: Sequence[Defect] = ()  # the rule's bugs that it would not have stopped
    gaps: Sequence[str] = ()  # why a cited entry gave no evidence
    rendered: Rendered | None = None  # if the guard was written


def propose(repo: Repo, rule_id: str, excepted: tuple[str, ...]) -> Outcome:
    trial = _trial_of(working_project(repo), rule_id)
    found = proposals(trial, excepted)
    if found:
        reason = "no pattern was given, so nothing was written"
    elif trial.cited.files:
        reason = "no pattern was found that tells the bug from its fix and from other code"
    else:
        reason = "the rule cites no fix to learn from, and its `never` quotes no command or file"
    remedy = "write a pattern yourself, or leave this rule to a test"
    gaps = trial.cited.gaps
    if not found:
        for path in dict.fromkeys(file.defect.path for file in trial.repeats.files):
            gaps.append(f"{path} is a repeat: cite it under `defects`, and its fix is read too")
    return Outcome(Ruling(False, reason, remedy), proposals=found, gaps=gaps)


def enforce(repo: Repo, rule_id: str, pattern: Pattern, is_dry_run: bool) -> Outcome:
    if pattern.kind == AST and not has_ast_grep():
        raise NoAstGrep
    trial = _trial_of(working_project(repo), rule_id)
    trial.refuse_malformed(pattern)
    ruling = trial.ruling(pattern)
    guard = trial.guard(pattern)
    [past] = replay(repo, [guard], recent_commits(repo))
    outcome = Outcome(ruling, trial.todays_code.matches(guard), past)
    if ruling.accepted and pattern.kind in CODE_KINDS:
        outcome = outcome._replace(
            bringing_bugs=trial.bringing_bugs(guard, past),
            missed=trial.missed(guard),
            gaps=trial.cited.gaps,
        )
    if ruling.accepted and not is_dry_run:
        return outcome._replace(rendered=_write(repo, rule_id, pattern, ruling))
    return outcome


def _trial_of(project: Project, rule_id: str) -> Trial:
    refuse_broken_sources(project)
    for area in project.areas:
        for rule in area.rules:
            if rule.id.casefold() == rule_id.casefold():
                return Trial(project, area, rule)
    known = [rule.id for rule in project.rules]
    remedy = did_you_mean(rule_id, known, "`scarlog search --kind rule` lists them")
    raise ScarlogError(f"there is no rule `{rule_id}`", remedy)


def _write(repo: Repo, rule_id: str, pattern: Pattern, ruling: Ruling) -> Rendered:
    with exclusive(repo):
        project = working_project(repo)
        trial = _trial_of(project, rule_id)
        if _has_guard(trial, pattern):
            return Rendered([], [], [])
        _refuse_library_rule(trial)
        item = _item_of(pattern, ruling)
        path = trial.rule.path
        file = load(project, path)
        assert file is not None
        drafts = Drafts(project)
        with naming_file(path):
            drafts.put(path, insert_guard(file, trial.rule.line, item))
        return drafts.write()


def _item_of(pattern: Pattern, ruling: Ruling) -> dict[str, object]:
    item: dict[str, object] = {pattern.kind: pattern.text}
    for key, texts in {"except": pattern.excepted, **ruling.examples._asdict()}.items():
        if any("\n" in text for text in texts):
            item[key] = list(texts)  # a tuple would be written in brackets, with `\n`
        elif texts:
            item[key] = texts
    return item


def _has_guard(trial: Trial, pattern: Pattern) -> bool:
    prefix = trial.project.layout.prefix
    written = (guard_of(trial.area, trial.rule, item, prefix) for item in trial.rule.enforce)
    return vars(trial.guard(pattern)) in map(vars, written)


def _refuse_library_rule(trial: Trial) -> None:
    rule = trial.rule
    is_in_library = rule.path.startswith(f"{trial.project.layout.library}/")
    # A rule with `use` that gets an `enforce` of its own would lose the library's.
    if is_in_library or any(item.path != rule.path for item in rule.enforce):
        raise ScarlogError(
            f"`{rule.id}` comes from the library, so nothing was written",
            f"add the guard there, or give an area `use: {rule.id}` with an `enforce` of its own",
        )
