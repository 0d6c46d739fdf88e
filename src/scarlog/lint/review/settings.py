"""The settings, the hooks' policy and the baseline, where a change loosens them."""

from collections import Counter
from collections.abc import Iterator

from scarlog.base.text import listing, plural
from scarlog.lint.registry import all_checks
from scarlog.lint.review.item import REMOVED, WEAKENED, ReviewItem
from scarlog.lint.run import Run
from scarlog.local.policy import DEFAULTS
from scarlog.matching.words import words
from scarlog.model.findings import ERROR, OFF, WARNING
from scarlog.model.settings import OBSERVE, Settings
from scarlog.store.records.baseline import Allowance

_STRICTNESS = (OFF, WARNING, "error or warning", ERROR)
_GUARD_SWITCHES = ("enforce.", "secrets.", "gate_guard.", "loop.", "stop.")
_ALLOW_LISTS = ("secrets.allow", "loop.ignore")


def setting_items(run: Run) -> Iterator[ReviewItem]:
    if run.before.layout.adopted and not run.project.layout.adopted:
        yield ReviewItem(REMOVED, "setting", run.before.layout.settings, "the file is gone")
    loosened = list(_loosened_settings(run.before.settings, run.project.settings))
    loosened += _loosened_policy(run)
    if run.before.layout.adopted:  # the first baseline is part of the adoption
        loosened += _grown_baseline(run)
    for name, detail in loosened:
        yield ReviewItem(WEAKENED, "setting", name, detail)


def _loosened_settings(old: Settings, new: Settings) -> Iterator[tuple[str, str]]:
    if new.gate == OBSERVE != old.gate:
        yield "gate", "it is `observe` now, so nothing is refused"
    for name in sorted((old.checks.keys() | new.checks.keys()) & all_checks().keys()):
        was, now = (_severity(settings, name) for settings in (old, new))
        if _STRICTNESS.index(now) < _STRICTNESS.index(was):
            yield f"checks.{name}", f"it was `{was}`, and is `{now}`"
    for name, limit, new_limit in zip(old.budget._fields, old.budget, new.budget, strict=True):
        if new_limit > limit:
            yield f"budget.{name}", f"it grew from {limit:,} to {new_limit:,}"
    if new.fix_pattern != old.fix_pattern:
        pattern = f"`{new.fix_pattern}`" if new.fix_pattern else "the default wording"
        yield "fix_pattern", f"a fix is now told by {pattern}"
    if lost := [target for target in old.targets if target not in new.targets]:
        yield "targets", f"rules are no longer rendered for {listing(lost)}"


def _severity(settings: Settings, name: str) -> str:
    return (
        settings.checks[name].severity if name in settings.checks else all_checks()[name].severity
    )


def _loosened_policy(run: Run) -> Iterator[tuple[str, str]]:
    old = {**DEFAULTS, **run.before.declared_policy.settings}
    new = {**DEFAULTS, **run.project.declared_policy.settings}
    for name in DEFAULTS:
        if name.startswith(_GUARD_SWITCHES) and old[name] is True and new[name] is False:
            yield name, "the hooks' policy switches it off"
    for name in _ALLOW_LISTS:
        if added := [f"`{value}`" for value in new[name] if value not in old[name]]:
            yield name, f"the hooks' policy adds {listing(added)}"


def _grown_baseline(run: Run) -> Iterator[tuple[str, str]]:
    old = run.before.baseline
    new = run.project.baseline
    if old == new:
        return
    # A finding in a file that has moved comes back under another text.
    added_or_removed = run.before.snapshot.entries.keys() ^ run.project.snapshot.entries.keys()
    path_words = set(words(" ".join(added_or_removed)))

    def without_paths(check: str, text: str) -> tuple[str, frozenset[str]]:
        return check, frozenset(words(text)) - path_words

    growth: Counter[tuple[str, frozenset[str]]] = Counter()
    for key, allowance in old.items():
        growth[without_paths(*key)] -= allowance.times
    for key, allowance in new.items():
        growth[without_paths(*key)] += allowance.times
    by_check: Counter[str] = Counter()
    for (check, _), count in (+growth).items():
        by_check[check] += count
    details = [f"{plural(count, 'more finding')} of `{name}`" for name, count in by_check.items()]
    for (check, text), allowance in new.items():
        if 0 < (size := old.get((check, text), Allowance()).size) < allowance.size:
            details.append(f"{allowance.size:,} {text}, up from {size:,}")
    if details:
        yield "baseline", f"it covers {listing(details)}"
