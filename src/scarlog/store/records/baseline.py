"""The file format of `lint/baseline.yaml`."""

from typing import NamedTuple

from scarlog.base.layout import FORMAT_VERSION
from scarlog.model.findings import Finding
from scarlog.store.yaml.fields import Fields, list_of, mapping_of
from scarlog.store.yaml.read import parse
from scarlog.store.yaml.write import dump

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
    baseline: Baseline = {}
    groups = (
        mapping_of(fields.nodes["findings"], "`findings`") if "findings" in fields.nodes else {}
    )
    for check, group in groups.items():
        for node in list_of(group, f"`{check}`"):
            if isinstance(node.value, str):
                baseline[check, node.value] = Allowance()
            else:
                entry = Fields(node, "a baselined finding", path, "unreadable", faults)
                baseline[check, entry.text("text")] = Allowance(
                    entry.count("count", 1), entry.count("size", 0)
                )
    return baseline


def baseline_text(baseline: Baseline) -> str:
    groups: dict[str, list[object]] = {}
    for (check, text), (times, size) in sorted(baseline.items()):
        extras = {**({"count": times} if times > 1 else {}), **({"size": size} if size else {})}
        groups.setdefault(check, []).append({"text": text, **extras} if extras else text)
    return _HEADER + dump({"version": FORMAT_VERSION, "findings": groups})
