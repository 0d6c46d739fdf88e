"""Merging the baseline by finding, for two branches that each repair some."""

import re

from scarlog.base.encoding import Decoded
from scarlog.merging.parts import LeftToGit, Versions, changed_value
from scarlog.store.records.baseline import Allowance, Baseline, baseline_text, read_baseline

_LAYOUT = r"""[\s'"]"""  # what a formatter changes


def settle_baseline(files: Versions[Decoded]) -> Versions[str]:
    baselines = files.map(lambda file: read_baseline("", file.plain, []))
    for file, baseline in ((files.ours, baselines.ours), (files.theirs, baselines.theirs)):
        if re.sub(_LAYOUT, "", file.plain) != re.sub(_LAYOUT, "", baseline_text(baseline)):
            raise LeftToGit("a person wrote in the baseline, and writing it anew would lose that")
    merged: Baseline = {}
    for key in {*baselines.ours, *baselines.theirs}:
        if allowance := _merged(Versions(*(baseline.get(key) for baseline in baselines))):
            merged[key] = allowance
    text = baseline_text(merged)
    return files.map(lambda file: text.replace("\n", file.newline))


def _merged(versions: Versions[Allowance | None]) -> Allowance | None:
    base, ours, theirs = versions
    if base in (ours, theirs) or ours == theirs:
        return changed_value(versions)
    if base is None or _is_wider(ours, base) or _is_wider(theirs, base):
        raise LeftToGit("the two sides disagree on what to let pass")
    if ours is None or theirs is None:
        return None
    # They may have repaired the same places, so their gains cannot be added up.
    return Allowance(min(ours.times, theirs.times), min(ours.size, theirs.size))


def _is_wider(new: Allowance | None, old: Allowance) -> bool:
    return new is not None and (new.times > old.times or new.size > old.size)
