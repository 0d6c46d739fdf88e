"""From transcripts to the figures that `usage` prints and `report` draws."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from heapq import nlargest
from typing import Any

from scarlog.agents.claude.transcripts import default_folder, transcripts_in
from scarlog.base.digests import digest
from scarlog.base.errors import ScarlogError
from scarlog.base.text import plural
from scarlog.store.project import Project
from scarlog.store.yaml.dates import read_date
from scarlog.usage.advice import STREAK, findings
from scarlog.usage.breaches import Rules
from scarlog.usage.ledger import Ledger
from scarlog.usage.reading import Reading
from scarlog.usage.tally import LARGE_CONTEXT, Repeats, Tally, Texts, quoted
from scarlog.usage.weeks import KINDS, weekly
from scarlog.vcs.origins import work_trees

_TOP = 10


def first_day(since: str) -> str:
    """The first day that counts, in UTC. Empty for all."""
    text = since.strip().lower()
    if text == "all":
        return ""
    if span := re.fullmatch(r"([1-9]\d{0,3})\s*([dw])", text):
        days = int(span[1]) * (7 if span[2] == "w" else 1)
        return (datetime.now(UTC).date() - timedelta(days - 1)).isoformat()
    try:
        return read_date(since).isoformat()
    except ValueError:
        raise ScarlogError(
            f"`--since` cannot be `{since}`", "write 7d, 4w, a date as YYYY-MM-DD, or all"
        ) from None


def measure(
    project: Project | None,
    folder: str | None,
    all_projects: bool,
    since: str,
    quote_prompts: bool = True,
) -> dict[str, Any]:
    """With a folder, all that it holds is read. Without a project there are no rules, and nothing is saved."""
    tally, ledger, top = Tally(first_day(since)), Ledger(), folder or default_folder()
    rules = Rules(project) if project else None
    for transcript in transcripts_in(top, work_trees(project.repo) if project else []):
        is_ours = bool(transcript.root) or (folder is not None and not all_projects)
        if is_ours or all_projects:
            Reading(
                tally, ledger, transcript, rules if is_ours and rules and rules.ids else None
            ).run()
    if not tally.files:
        whose = "" if folder or all_projects else " of this repository"
        tally.notes.append(f"no transcript{whose} is in {top}")
    for place, count in sorted(tally.skipped.items()):
        tally.notes.append(f"skipped {plural(count, 'line')} with no whole record in {place}")
    for name, reason in rules.too_slow.items() if rules else ():
        tally.notes.append(f"the rule `{name}` was not counted in full: {reason}")
    # Each source has summaries of its own, or one would pass for a fuller reading of another.
    source = digest(os.path.realpath(top))[:12] + "-all" * bool(all_projects or folder)
    weeks = weekly(tally, project.repo.local("usage", source) if project else None)
    data = _figures(tally, rules.ids if rules else [])
    if not quote_prompts:  # before the findings, which quote them too
        data["corrections"]["examples"] = []
        for conversation in data["by_conversation"]:
            conversation["title"] = ""
    known = {rule.id for rule in project.rules} if project else set()
    return {**data, "weeks": weeks, "findings": findings(data, known), "notes": tally.notes}


def _figures(tally: Tally, rule_ids: list[str]) -> dict[str, Any]:
    spent = {key: counts for key, counts in tally.spent.items() if key[0] >= tally.since}
    events: Counter[str] = Counter()
    for (day, event), count in tally.events.items():
        events[event] += count * (day >= tally.since)
    conversations = sorted(_grouped(spent, 1, "id"), key=lambda row: -row["total"])
    for row in conversations:
        known = tally.conversations[row["id"]]
        row.update(title=known.title, folder=quoted(known.folder), peak_context=known.peak)
    large = [row["total"] for row in conversations if row["peak_context"] > LARGE_CONTEXT]
    totals = _sum(spent.values())
    ids = sorted({*rule_ids, *(name for name, _ in tally.breaches)})
    repeated = _top(tally.commands, lambda one: (one.times > 1, one.streak >= STREAK, one.times))
    told = _top(tally.corrections, lambda one: (one.times,))
    return {
        "since": tally.since or None,
        "transcripts": tally.files,
        "messages": totals["messages"],
        "tokens": {kind: totals[kind] for kind in KINDS},
        "large_context_share": sum(large) / totals["total"] if large else 0.0,
        "large_conversations": len(large),
        "subagents": {name: events[name] for name in ("started", "without_model", "inherited")},
        "compactions": events["compactions"],
        "by_day": sorted(_grouped(spent, 0, "day"), key=lambda row: row["day"]),
        "by_model": sorted(_grouped(spent, 2, "model"), key=lambda row: -row["total"]),
        "by_conversation": conversations,
        "repeated_commands": list(map(_command, repeated)),
        "failing_commands": list(map(_command, _top(tally.commands, lambda one: (one.failures,)))),
        "corrections": {
            "count": events["corrections"],
            "interruptions": events["interruptions"],
            "examples": [{"text": quoted(one.text), "times": one.times} for one in told],
        },
        "rules": [
            {"id": name, **{key: tally.breaches[name, key] for key in ("broken", "blocked")}}
            for name in ids
        ],
        "skipped_lines": tally.skipped.total(),
    }


def _sum(rows: Iterable[list[int]]) -> dict[str, int]:
    sums = [sum(column) for column in zip([0] * 5, *rows, strict=True)]
    return {**dict(zip((*KINDS, "messages"), sums, strict=True)), "total": sum(sums[:4])}


def _grouped(
    spent: dict[tuple[str, str, str], list[int]], part: int, name: str
) -> list[dict[str, Any]]:
    groups: dict[str, list[list[int]]] = {}
    for key, counts in spent.items():
        groups.setdefault(key[part], []).append(counts)
    return [{name: value, **_sum(rows)} for value, rows in groups.items()]


def _top(texts: Texts, rank: Callable[[Repeats], tuple[int, ...]]) -> list[Repeats]:
    """The highest ranked, without those whose first mark is zero."""
    return [one for one in nlargest(_TOP, texts.all(), key=rank) if rank(one)[0]]


def _command(one: Repeats) -> dict[str, Any]:
    streak = min(one.streak, one.times)
    command = quoted(one.text, is_command=True)
    return {"command": command, "runs": one.times, "failures": one.failures, "in_a_row": streak}
