"""The file format of `lint/baseline.yaml`."""

from typing import NamedTuple

from scarlog.base.layout import FORMAT_VERSION
from scarlog.model.findings import Finding
from scarlog.store.yaml.fields import Fields, list_of, mapping_of
from scarlog.store.yaml.read import parse

_HEADER = """\
# Findings that predate scarlog here. They pass `scarlog check`; new ones fail.
# After repairing some, drop them with `scarlog check --update-baseline`.
"""


class Allowance(NamedTuple):
    """How often a finding may occur, and for a limit, how large it may be."""

    times: int = 1
    size: int = 0


Baseline = dict[tuple[str, str], Allowance]  # by check and text


def read_baseline(path: str, text: str, faults: list[Finding]) -> Baseline:
    fields = Fields(parse(text), "the baseline", path, "unreadable", faults)
    fields.refuse_newer()
    if "findings" not in fields.nodes:
        return {}
    baseline: Baseline = {}
    for check, group in mapping_of(fields.nodes["findings"], "`findings`").items():
        for node in list_of(group, f"`{check}`"):
            if isinstance(node.value, str):
                baseline[check, node.value] = Allowance()
            else:
                entry = Fields(node, "a baselined finding", path, "unreadable", faults)
                allowance = Allowance(times=entry.count("count", 1), size=entry.count("size", 0))
                baseline[check, entry.text("text")] = allowance
    return baseline


def baseline_text(baseline: Baseline) -> str:
    from scarlog.store.yaml.write import document  # `check` only reads

    groups: dict[str, list[object]] = {}
    for (check, text), allowance in sorted(baseline.items()):
        groups.setdefault(check, []).append(_as_item(text, allowance))
    return _HEADER + document({"version": FORMAT_VERSION, "findings": groups})


def _as_item(text: str, allowance: Allowance) -> object:
    """The text alone, or a mapping if there is a count or a size to record."""
    limits = {}
    if allowance.times > 1:
        limits["count"] = allowance.times
    if allowance.size:
        limits["size"] = allowance.size
    return {"text": text, **limits} if limits else text
