"""Letting findings that predate adoption pass, while new ones fail."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator

from scarlog.base.digests import digest
from scarlog.base.system_text import storable
from scarlog.credentials.scan import redact
from scarlog.lint.run import Run
from scarlog.lint.sizes import measure
from scarlog.matching.search_terms import terms_of
from scarlog.matching.words import fold, normalise, without_marks, word_stem, words
from scarlog.model.findings import WARNING, Finding
from scarlog.store.records.baseline import Allowance, Baseline

Key = tuple[str, str]  # a check's name and a text

_TEXT_LIMIT = 200  # a longer text is cut, and ends in a digest
_DIGEST_LENGTH = 8
_FILLER = {"never", "always", "must", "dont", "any", "use"}  # beside the stop words of a search
_MIN_REWORDING_OVERLAP = 0.45


def _key_of(finding: Finding) -> Key:
    return _make_key(finding.check, redact(finding.key))


def _make_key(check: str, text: str) -> Key:
    text = normalise(storable(text))
    if len(text) > _TEXT_LIMIT:
        text = f"{text[:_TEXT_LIMIT].rstrip()} {digest(text)[:_DIGEST_LENGTH]}"
    return check, text


def _by_key(findings: Iterable[Finding], stored: Container[Key] = ()) -> dict[Key, list[Finding]]:
    groups: dict[Key, list[Finding]] = {}
    for finding in findings:
        key = _make_key(finding.check, finding.key)
        if key not in stored:  # or else it has been redacted already, which is the slow part
            key = _key_of(finding)
        groups.setdefault(key, []).append(finding)
    return groups


def baseline_of(findings: list[Finding]) -> Baseline:
    groups = _by_key(finding for finding in findings if finding.key)
    return {key: Allowance(len(group), group[-1].size) for key, group in groups.items()}


def carried_over(baseline: Baseline, before: list[Finding], after: list[Finding]) -> Baseline:
    """The baseline after a repair that shifts no line of the findings whose text it changes.

    A rule in which a path was renamed stays covered, and what was repaired is dropped.
    """
    old_keys = _by_key(before)
    new_keys = _by_key(after)
    arrivals = {(one.check, one.path, one.line): _key_of(one) for one in after if one.key}
    carried = dict(baseline)
    for key in baseline.keys() & old_keys.keys():
        if baseline[key].size:
            continue
        staying = min(baseline[key].times, len(new_keys.get(key, ())))
        free = min(baseline[key].times, len(old_keys[key])) - staying
        if free <= 0:
            continue
        _allow(carried, key, -free)
        successors = [arrivals.get((one.check, one.path, one.line)) for one in old_keys[key]]
        for successor in [one for one in successors if one and one not in old_keys][:free]:
            _allow(carried, successor, 1)
    return carried


def _allow(baseline: Baseline, key: Key, more: int) -> None:
    times = baseline.pop(key, Allowance(0)).times + more
    if times > 0:
        baseline[key] = Allowance(times)


def apply_baseline(run: Run, findings: list[Finding]) -> tuple[list[Finding], int]:
    """The findings that the baseline does not cover, and how many of its entries were repaired."""
    baseline = run.project.baseline
    if not baseline:
        return findings, 0
    groups = _by_key(findings, baseline)
    unused: Counter[Key] = Counter()  # negative where there are more findings than are allowed
    for key, allowance in baseline.items():
        unused[key] = allowance.times - len(groups.get(key, ()))
    remaining = []
    for key, group in groups.items():
        if key not in baseline or not group[0].key:
            for finding in group:
                if not _take_other_allowance(finding, unused):
                    remaining.append(_warn_if_reworded(finding, unused))
        elif baseline[key].size:
            if grown := _report_if_grown(run, group[0], key):
                remaining.append(grown)
        elif unused[key] < 0:  # blame the copies in the files that this change touches
            excess = -unused[key]
            touched_last = sorted(group, key=lambda finding: finding.path in run.change.paths)
            remaining += touched_last[-excess:]
    repaired = sum(count for count in unused.values() if count > 0)
    return remaining, repaired


def _take_other_allowance(finding: Finding, unused: Counter[Key]) -> bool:
    """Whether the baseline knows the finding by another key, whose allowance it then takes."""
    for key in _other_keys(finding, unused):
        if unused[key] > 0:
            unused[key] -= 1
            return True
    return False


def _other_keys(finding: Finding, stored: Iterable[Key]) -> Iterator[Key]:
    # Moving one of two like rules can put the finding on the other one.
    for other in finding.other_keys:
        yield _key_of(finding._replace(key=other))
    if finding.key:
        yield from _version_1_keys(finding, stored)


def _version_1_keys(finding: Finding, stored: Iterable[Key]) -> Iterator[Key]:
    """The other keys under which a baseline of format version 1 may hold the finding."""
    # Unredacted, or under another check's name.
    for name in finding.names:
        yield _make_key(name, finding.key)
    # With a longer reason why a file is unreadable.
    check, text = _key_of(finding)
    if check == "unreadable":
        for stored_check, stored_text in stored:
            if stored_check == check and stored_text.startswith(f"{text} "):
                yield check, stored_text
    # With words cut at their vowel signs, which also changes the order of sorted words.
    for uncut in (finding.key, *finding.other_keys):
        cut = without_marks(uncut)
        if cut == fold(uncut):
            continue
        yield _make_key(check, cut)
        pieces = set(words(cut))
        for stored_check, stored_text in stored:
            if stored_check == check and set(stored_text.split()) == pieces:
                yield check, stored_text


def _report_if_grown(run: Run, finding: Finding, key: Key) -> Finding | None:
    """A file that is over budget may not grow past the baseline, nor back to it after shrinking."""
    allowance = run.project.baseline[key]
    allowed = allowance.size
    if finding.size <= allowed and run.change.paths and run.before.baseline.get(key) == allowance:
        for earlier in measure(run.before):
            if earlier.key == finding.key:
                allowed = min(allowed, earlier.amount)
    if finding.size <= allowed:
        return None
    return finding._replace(message=f"{finding.message}; it was {allowed:,}, and may not grow")


def _warn_if_reworded(finding: Finding, unused: Counter[Key]) -> Finding:
    """Rewording a baselined hand-written rule only warns.

    The new wording takes that rule's allowance, so a second one fails.
    """
    if finding.check != "rule-form" or not finding.key or finding.path.endswith((".yaml", ".yml")):
        return finding
    _, new_text = _key_of(finding)
    new_stems = _stems(new_text)
    scored = []
    for (check, text), count in unused.items():
        if check == finding.check and count > 0:
            scored.append((_overlap(new_stems, _stems(text)), text))
    overlap, closest_text = max(scored, default=(0, ""))
    if overlap < _MIN_REWORDING_OVERLAP:
        return finding
    unused[finding.check, closest_text] -= 1
    message = f"{finding.message} (it rewords a baselined rule)"
    return finding._replace(severity=WARNING, message=message)


def _stems(text: str) -> set[str]:
    return {word_stem(term) for term in terms_of(text) if term not in _FILLER}


def _overlap(one: set[str], other: set[str]) -> float:
    """Mostly the share of the shorter text that is kept, so that adding a reason is a rewording."""
    shared = len(one & other)
    if not shared:
        return 0
    shorter, longer = sorted((len(one), len(other)))
    return shared / (0.85 * shorter + 0.15 * longer)
