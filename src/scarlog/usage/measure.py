"""From transcripts to the figures that `usage` prints and `report` draws."""

import math
import os
import re
from datetime import date, timedelta

from scarlog.agents.claude.transcripts import default_transcript_folder, transcripts_in
from scarlog.base.digests import digest
from scarlog.base.errors import ScarlogError
from scarlog.base.text import plural
from scarlog.store.project import Project
from scarlog.store.yaml.dates import read_date
from scarlog.usage.advice import findings
from scarlog.usage.breaches import EnforcedRules
from scarlog.usage.figures import Figures, figures_of
from scarlog.usage.ledger import Ledger
from scarlog.usage.reading import TranscriptCounter
from scarlog.usage.tally import Tally
from scarlog.usage.weeks import weekly_totals
from scarlog.vcs.known_trees import remember_work_tree, remembered_work_trees
from scarlog.vcs.origins import work_trees
from scarlog.vcs.repo import Repo

_PERIOD = r"(?P<count>[1-9]\d{0,3})\s*(?P<unit>[dw])"
_DAYS_IN_UNIT = {"d": 1, "w": 7}
_SOURCE_DIGEST_LENGTH = 12


def measure(
    project: Project | None,
    folder: str | None,
    all_projects: bool,
    since: str,
    quote_prompts: bool = True,
) -> Figures:
    """With a folder, all that it holds is read.

    Without a project there are no rules, and nothing is saved.
    """
    tally = Tally(_first_day(since))
    enforced_ids = _count_transcripts(tally, project, folder, all_projects)
    summaries = None
    rule_ids = set()
    if project:
        summaries = project.repo.local("usage", _source_name(folder, all_projects))
        rule_ids = {rule.id for rule in project.rules}
    weeks = weekly_totals(tally, summaries)
    figures = figures_of(tally, enforced_ids)
    if not quote_prompts:  # before the findings, which quote them too
        figures["corrections"]["examples"] = []
        for conversation in figures["by_conversation"]:
            conversation["title"] = ""
    figures["weeks"] = weeks
    figures["findings"] = findings(figures, rule_ids)
    figures["notes"] = tally.notes
    return figures


def _first_day(since: str) -> str:
    """The first day that counts, on the user's clock. Empty for all."""
    text = since.strip().lower()
    if text == "all":
        return ""
    if period := re.fullmatch(_PERIOD, text):
        days = int(period["count"]) * _DAYS_IN_UNIT[period["unit"]]
        return (date.today() - timedelta(days - 1)).isoformat()
    try:
        return read_date(since).isoformat()
    except ValueError:
        remedy = "write 7d, 4w, a date as YYYY-MM-DD, or all"
        raise ScarlogError(f"`--since` cannot be `{since}`", remedy) from None


def _count_transcripts(
    tally: Tally, project: Project | None, folder: str | None, all_projects: bool
) -> list[str]:
    """Returns the ids of the enforced rules that the tool calls were tried against."""
    top = folder or default_transcript_folder()
    rules = EnforcedRules(project) if project else None
    if rules and not rules.ids:
        rules = None
    roots = _roots_of(project.repo) if project else {}
    all_are_ours = folder is not None and not all_projects
    ledger = Ledger()
    for transcript in transcripts_in(top, roots):
        if transcript.root or all_are_ours:
            TranscriptCounter(tally, ledger, transcript, rules).count()
        elif all_projects:
            TranscriptCounter(tally, ledger, transcript, rules=None).count()

    if not tally.files:
        whose = "" if folder or all_projects else " of this repository"
        tally.notes.append(f"no transcript{whose} is in {top}")
    for place, count in sorted(tally.skipped.items()):
        tally.notes.append(f"skipped {plural(count, 'line')} with no whole record in {place}")
    if rules is None:
        return []
    for rule_id, reason in rules.not_tried.items():
        tally.notes.append(f"the rule `{rule_id}` was not counted in full: {reason}")
    return rules.ids


def _roots_of(repo: Repo) -> dict[str, float]:
    """The root of each work tree, past or present, and the time up to which it was one."""
    roots = {}
    for root, last_seen in remembered_work_trees(repo).items():
        is_reused = os.path.lexists(os.path.join(root, ".git"))  # by another repository
        roots[root] = last_seen if is_reused else math.inf
    for root in work_trees(repo):
        remember_work_tree(repo, root)
        roots[root] = math.inf
    return roots


def _source_name(folder: str | None, all_projects: bool) -> str:
    """Each set of transcripts has its own summaries, or a larger one would replace another's."""
    top = os.path.realpath(folder or default_transcript_folder())
    name = digest(top)[:_SOURCE_DIGEST_LENGTH]
    if all_projects or folder:
        return f"{name}-all"
    return name
