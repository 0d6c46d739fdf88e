"""The history as a screen of text that can be pasted to a colleague."""

from collections.abc import Iterator
from itertools import islice

from scarlog.base.printable import printable_line
from scarlog.base.text import plural, shorten
from scarlog.cli.printing import fix_line
from scarlog.history.links import RECENT_DAYS
from scarlog.history.overview import Overview
from scarlog.history.records import OldFix, Repeat

_REPEATS_SHOWN = 5
_FIXES_SHOWN = 3
_CHAINS_SHOWN = 2
_LONGEST_CHAIN = 4


def _line(fix: OldFix) -> str:
    return fix_line(fix.commit, fix.day, fix.subject)


def repeat_heading(overview: Overview, repeat: Repeat) -> str:
    days = sorted(fix.day for fix in overview.fixes_of(repeat))
    months = " to ".join(dict.fromkeys(day[: len("YYYY-MM")] for day in (days[0], days[-1])))
    place = repeat.files[0] + (f" ({repeat.function})" if repeat.function else "")
    return printable_line(f"{repeat.topic}: {len(days)} fixes in {place}, {months}")


def history_lines(overview: Overview, scope: str, show_all: bool) -> Iterator[str]:
    """`scope` says which commits were looked at."""
    history = overview.history
    if not history.fixes:
        yield f"No fix was found {scope}."
        return
    count = len(history.fixes)
    tested = f"{overview.with_test:,} ({overview.with_test / count:.0%}) came with a test"
    logged = (
        f"{plural(overview.logged, 'has', 'have')} an entry"
        if overview.logged
        else "none has an entry"
    )
    yield f"{plural(count, 'fix', 'fixes')} {scope}. {tested}, and {logged}."
    most = count if show_all else 0
    yield from _repeats(overview, most)
    yield from _refixes(overview, most)
    yield from _reverts(overview, most)
    if not (history.repeats or history.refixes or history.reverts):
        yield "\nThe latest"
        yield from (f"  {_line(fix)}" for fix in islice(history.fixes, most or _REPEATS_SHOWN))


def _repeats(overview: Overview, most: int) -> Iterator[str]:
    repeats = overview.history.repeats
    if not repeats:
        yield "\nNo one thing was fixed three times in one place."
        return
    yield "\nFixed again and again"
    shown = repeats[: most or _REPEATS_SHOWN]
    for number, repeat in enumerate(shown, 1):
        yield f"{number:>2}. {repeat_heading(overview, repeat)}"
        fixes = overview.fixes_of(repeat)
        for fix in fixes[: most or _FIXES_SHOWN]:
            yield f"      {_line(fix)}{' (reverted)' * (fix.commit in overview.reverted)}"
        step = overview.next_step(repeat)
        yield printable_line(f"      {step.text}{': ' * bool(step.command)}{step.command}")
    if rest := repeats[len(shown) :]:
        topics = "; ".join(repeat.topic for repeat in rest[:_REPEATS_SHOWN])
        yield f"    And {len(rest):,} more, which `--all` lists: {shorten(topics, 60)}"


def _refixes(overview: Overview, most: int) -> Iterator[str]:
    count = len(overview.history.refixes)
    if not count:
        return
    share = count / len(overview.history.fixes)
    yield (
        f"\nFixes of fixes: {count:,} ({share:.0%}) changed lines that a fix had written "
        f"in the {RECENT_DAYS} days before"
    )
    for latest, *earlier in overview.chains()[: most or _CHAINS_SHOWN]:
        yield f"  {_line(latest)}"
        yield from (f"    after {_line(fix)}" for fix in earlier[: most or _LONGEST_CHAIN - 1])


def _reverts(overview: Overview, most: int) -> Iterator[str]:
    reverted = list(dict.fromkeys(link.of for link in overview.history.reverts))
    if reverted:
        yield f"\nReverted: {plural(len(reverted), 'fix', 'fixes')}"
        for commit in reverted[: most or _FIXES_SHOWN]:
            yield f"  {_line(overview.by_commit[commit])}"
