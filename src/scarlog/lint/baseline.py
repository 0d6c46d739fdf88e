"""Letting findings that predate adoption pass, while new ones fail."""

from collections import Counter
from collections.abc import Iterable, Iterator

from scarlog.base.digests import digest
from scarlog.base.system_text import storable
from scarlog.credentials.scan import redact
from scarlog.lint.run import Run
from scarlog.lint.sizes import measure
from scarlog.matching.search_terms import terms_of
from scarlog.matching.words import fold, normalise, without_marks, word_stem, words
from scarlog.model.findings import WARNING, Finding
from scarlog.store.records.baseline import Allowance, Baseline

_TEXT_LIMIT = 200
_FILLER = {"never", "always", "must", "dont", "any", "use"}  # beside the stop words of a search


def key_of(finding: Finding) -> tuple[str, str]:
    return _key(finding.check, redact(finding.key))


def _key(check: str, said: str) -> tuple[str, str]:
    text = normalise(storable(said))
    return check, text if len(
        text
    ) <= _TEXT_LIMIT else f"{text[:_TEXT_LIMIT].rstrip()} {digest(text)[:8]}"


def baseline_of(findings: list[Finding]) -> Baseline:
    keyed = [(key_of(finding), finding.size) for finding in findings if finding.key]
    times = Counter(key for key, _ in keyed)
    return {key: Allowance(times[key], size) for key, size in keyed}


def apply_baseline(run: Run, findings: list[Finding]) -> tuple[list[Finding], int]:
    """The findings that the baseline does not cover, and how many of its entries were repaired."""
    baseline = run.project.baseline
    if not baseline:
        return findings, 0
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault(key_of(finding), []).append(finding)
    unused = Counter(
        {key: allowance.times - len(groups.get(key, ())) for key, allowance in baseline.items()}
    )
    remaining = []
    for key, group in groups.items():
        if key not in baseline or not group[0].key:
            remaining += [
                _if_reworded(finding, unused)
                for finding in group
                if not _has_other_key(finding, unused)
            ]
        elif baseline[key].size:
            remaining += _if_grown(run, group[0], key)
        elif unused[key] < 0:  # blame the copies in the files that this change touches
            remaining += sorted(group, key=lambda finding: finding.path in run.change.paths)[
                unused[key] :
            ]
    return remaining, sum((+unused).values())


def _has_other_key(finding: Finding, unused: Counter[tuple[str, str]]) -> bool:
    """Whether the baseline knows the finding by another key, whose allowance it then takes."""
    for key in _other_keys(finding, unused):
        if unused[key] > 0:
            unused[key] -= 1
            return True
    return False


def _other_keys(finding: Finding, stored: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    # Moving one of two like rules can put the finding on the other one.
    for other in finding.other_keys:
        yield key_of(finding._replace(key=other))
    if not finding.key:
        return
    # The rest are keys that format version 1 allows: unredacted, or under another check's name,
    for name in finding.names:
        yield _key(name, finding.key)
    # with a longer reason why a file is unreadable,
    check, text = key_of(finding)
    if check == "unreadable":
        yield from (key for key in stored if key[0] == check and key[1].startswith(f"{text} "))
    # or with words cut at their vowel signs, which also changes the order of sorted words.
    for said in (finding.key, *finding.other_keys):
        cut = without_marks(said)
        if cut != fold(said):
            yield _key(check, cut)
            pieces = set(words(cut))
            yield from (key for key in stored if key[0] == check and set(key[1].split()) == pieces)


def _if_grown(run: Run, finding: Finding, key: tuple[str, str]) -> list[Finding]:
    """A file that is over budget may not grow: neither past the baseline, nor back to it after shrinking."""
    allowed = run.project.baseline[key].size
    if (
        finding.size <= allowed
        and run.change.paths
        and run.before.baseline.get(key) == run.project.baseline[key]
    ):
        earlier = [size.amount for size in measure(run.before) if size.key == finding.key]
        allowed = min([allowed, *earlier])
    if finding.size <= allowed:
        return []
    return [finding._replace(message=f"{finding.message}; it was {allowed:,}, and may not grow")]


def _if_reworded(finding: Finding, unused: Counter[tuple[str, str]]) -> Finding:
    """Touching up an old formless rule warns. It takes that rule's place, so a second one fails."""
    if finding.check != "rule-form" or not finding.key or finding.path.endswith((".yaml", ".yml")):
        return finding
    new = _stems(key_of(finding)[1])
    scores = [(_overlap(new, _stems(key[1])), key) for key in +unused if key[0] == finding.check]
    if not scores or max(scores)[0] < 0.45:
        return finding
    unused[max(scores)[1]] -= 1
    return finding._replace(
        severity=WARNING, message=f"{finding.message} (it rewords a baselined rule)"
    )


def _stems(text: str) -> set[str]:
    return set(map(word_stem, set(terms_of(text)) - _FILLER))


def _overlap(one: set[str], other: set[str]) -> float:
    """Mostly the share of the shorter text that is kept, so that adding a reason is still a rewording."""
    shared, sizes = len(one & other), sorted((len(one), len(other)))
    return shared / (0.85 * sizes[0] + 0.15 * sizes[1]) if shared else 0
