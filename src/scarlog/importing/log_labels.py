"""The labels that people give the parts of a bug, and the field that each means."""

import re

from scarlog.model.defects import DEFECT_KEYS

SYMPTOM = "symptom"  # an entry has no field for it

_SPELLINGS = {"root_cause": "cause", "pinned": "pinned_by", "found": "found_by"}
_OTHER_WORDS = {
    SYMPTOM: "symptom symptoms issue problem bug error description what_happened",
    "cause": "reason why root_causes",
    "fix": "solution resolution fix_applied the_fix remedy",
    "where": "file files location affected_files files_affected files_changed",
    "pinned_by": "test tests regression_test",
    "blast_radius": "impact",
    "found_by": "discovered_by detected_by reported_by caught_by",
}
_FIELDS = {name: name for name in DEFECT_KEYS}
for _name, _words in _OTHER_WORDS.items():
    _FIELDS.update(dict.fromkeys(_words.split(), _name))


def label_of(text: str) -> str:
    """`**Root Cause:**` and `root-cause` are one label."""
    label = "_".join(re.findall(r"[^\W_]+", text.lower().replace("(s)", "")))
    return _SPELLINGS.get(label, label)


def field_for(label: str) -> str:
    """Empty if the label means none."""
    return _FIELDS.get(label, "")
