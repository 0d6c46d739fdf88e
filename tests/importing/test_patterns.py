"""`import` of pattern files in YAML."""

import pytest

from tests.support.lessons import data, hits, ids

PATTERNS = """\
type: error_resolution
trigger: "ImportError: libGL.so.1: cannot open shared object file"
symptoms: [only in the container]
root_cause: the slim image has no graphics library
solution:
  steps: [install the headless wheel, rebuild the image]
  code_example: |
    pip install opencv-python-headless
context: {framework: OpenCV, version: 4.10, environment: Docker}
confidence: 0.9
times_applied: 4
---
patterns:
  - type: user_correction
    original_approach: a default export
    corrected_approach: a named export
    reasoning: renames reach every caller
  - type: workaround
    limitation: the runner has no IPv6
    workaround: {approach: bind to 127.0.0.1}
    better_alternative: a dual-stack runner
  - type: debugging_technique
    problem_class: tests that pass alone
    indicators: [the order matters]
    technique: {name: Bisect the suite, steps: [halve the list, run it]}
  - type: project_specific
    pattern:
      {name: One handler a file, description: handlers live apart, rationale: fewer conflicts}
    examples: [{file: src/pay.py, description: the smallest}]
  - {kind: Decision, decision: stay on Postgres, why: we know it, outcome: Good, date: 3 Nov 2026}
  - {type: error_resolution, trigger: it broke, solution: restart}
  - {type: hunch, text: Fridays}
"""


def lessons(repo):
    return "".join(
        text.decode() for path, text in repo.files().items() if path.startswith("rules/lessons/")
    )


def test_every_kind_is_imported_once_and_no_text_is_lost(adopted):
    outcome = data(adopted.write({"old.yaml": PATTERNS}), "import", "old.yaml")
    assert len(outcome["imported"]) == 6 and adopted.found() == []
    assert [(left["line"], left["reason"]) for left in outcome["left"]] == [
        (31, "a lesson of the kind error-resolution needs `root_cause`"),
        (32, "`hunch` is not a kind of lesson"),
    ]
    text = lessons(adopted)
    facts = [
        "only in the container",
        "opencv-python-headless",
        "4.10",
        "times applied: 4",
        "until: a dual-stack runner",
    ]
    facts += [
        "title: Bisect the suite",
        "handlers live apart",
        "src/pay.py",
        "the smallest",
        "date: 2026-11-03",
    ]
    assert [fact for fact in facts if fact not in text] == []
    assert (
        hits(adopted, "libGL")[0]["confidence"] == 0.9
        and len(ids(adopted, "--outcome=success")) == 1
    )
    assert data(adopted, "import", "old.yaml")["imported"] == [] and lessons(adopted) == text


@pytest.mark.parametrize(
    "text",
    [
        "- {type: workarounds, limitation: no IPv6, approach: use IPv4}\n",
        "pattern:\n  Pattern Type: workaround\n  limitation: no IPv6\n  solution: use IPv4\n",
        "workarounds:\n  ipv6: {limitation: no IPv6, approach: use IPv4}\n",
    ],
)
def test_shapes_of_file_in_a_folder(adopted, text):
    adopted.write(
        {"old/a.yml": text, "old/b.yaml": text, "old/c.yaml": "name: CI\n", "old/d.yaml": "a: [\n"}
    )
    outcome = data(adopted, "import", "old")
    assert [left["path"] for left in outcome["left"]] == ["old/c.yaml", "old/d.yaml"]
    assert len(outcome["imported"]) == 1 and "approach: use IPv4" in lessons(adopted)
