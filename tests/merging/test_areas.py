"""An area's YAML and the baseline, through `premerge` and git's own line merge."""

import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scarlog.merging.parts import Versions
from scarlog.merging.premerge import premerge
from scarlog.store.records.baseline import Allowance, baseline_text

HEAD = "title: Shop\nrules:\n"


def rule(name, never="guess", because="it broke", more=""):
    return (
        f"  - id: {name}\n    never: {never}\n    always: measure\n"
        f"    because: {because}\n    case: November\n{more}"
    )


A, B, C, M, N, Z = map(rule, "abcmnz")


@pytest.fixture(scope="module")
def merge(tmp_path_factory):
    """Gives the merged text, and whether it is free of conflicts."""
    folder = tmp_path_factory.mktemp("versions")
    places = Versions(*(str(folder / name) for name in Versions._fields))

    def run(*texts, path="rules/shop.yaml", ordinary=False, style=()):
        for name, text in zip(Versions._fields, texts, strict=True):
            (folder / name).write_bytes(text.encode())
        if not ordinary:
            premerge(places, path)
        command = ["git", "merge-file", "-p", *style, "ours", "base", "theirs"]
        done = subprocess.run(command, cwd=folder, capture_output=True)
        return done.stdout.decode(), done.returncode == 0

    return run


def unindented(text):
    return text.replace("\n  ", "\n")


CLEAN = {
    "in one place": (HEAD + A, HEAD + A + N, HEAD + A + M, HEAD + A + M + N),
    "in turns": (HEAD, HEAD + A + M, HEAD + B + Z, HEAD + A + B + M + Z),
    "a new area": ("", HEAD + N, HEAD + M, HEAD + M + N),
    "a new area with a comment": ("", "# Why.\n" + HEAD + N, HEAD + M, "# Why.\n" + HEAD + M + N),
    "no list yet": ("title: Shop\n", HEAD + N, HEAD + M, HEAD + M + N),
    "an empty list": ("title: Shop\nrules: []\n", HEAD + N, HEAD + M, HEAD + M + N),
    "an emptied list": (HEAD + A, "title: Shop\nrules: []\n", HEAD + A + M, HEAD + M),
    "the same rule twice": (HEAD + A, HEAD + M + A, HEAD + A + M + N, HEAD + M + N + A),
    "a person's order": (HEAD + Z + A, HEAD + Z + A + N, HEAD + Z + A + B, HEAD + Z + A + B + N),
    "one side sorts": (HEAD + Z + A, HEAD + Z + A + B, HEAD + A + Z, HEAD + A + B + Z),
    "no last line end": (HEAD + A[:-1], HEAD + A + N[:-1], HEAD + A + M, HEAD + A + M + N),
    "blank lines": (
        f"{HEAD}{A}\n{Z}",
        f"{HEAD}{A}\n{N}\n{Z}",
        f"{HEAD}{A}\n{M}\n{Z}",
        f"{HEAD}{A}\n{M}\n{N}\n{Z}",
    ),
    "comments": (
        f"{HEAD}{A}\n  # Later ones.\n\n  # On z.\n{Z}# The end.\n",
        f"{HEAD}{A}\n  # Later ones.\n\n  # On n.\n{N}  # On z.\n{Z}# The end.\n",
        f"{HEAD}{A}\n  # Later ones.\n\n{M}# The end.\n",
        f"{HEAD}{A}\n  # Later ones.\n\n{M}  # On n.\n{N}# The end.\n",
    ),
    "keys after the list": (
        f"rules:\n{A}title: Shop\n",
        f"rules:\n{A}{N}title: Store\n",
        f"rules:\n{A}{M}title: Shop\n",
        f"rules:\n{A}{M}{N}title: Store\n",
    ),
    "another indent": (
        HEAD + A,
        HEAD + A + N,
        unindented(HEAD + A + M),
        unindented(HEAD + A + M + N),
    ),
    "a rewording and a tag": (
        HEAD + A,
        HEAD + rule("a", never="hope"),
        HEAD + rule("a", more="    tags: [x]\n") + B,
        HEAD + rule("a", never="hope", more="    tags: [x]\n") + B,
    ),
    "the library's rules": (
        HEAD,
        HEAD + "  - use: n\n",
        HEAD + "  - {use: m}\n",
        HEAD + "  - {use: m}\n  - use: n\n",
    ),
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", CLEAN)
def test_changes_to_different_rules_merge(merge, name, newline):
    *versions, expected = (text.replace("\n", newline) for text in CLEAN[name])
    assert merge(*versions) == (expected, True)


@pytest.mark.parametrize(
    ("base", "ours", "theirs"),
    [
        (A + C, rule("b", "hope") + A + C, A + rule("b", "pray") + C),
        (A, rule("a", "hope"), rule("a", "pray")),
        (A, rule("a", "hope"), rule("a", because="pray")),
        (A + B, rule("a", "hope") + B, B + rule("c", "pray")),
    ],
    ids=["one id twice", "one clause", "two clauses", "an edit and a deletion"],
)
def test_a_dispute_over_one_rule_is_a_conflict_that_leaves_the_others_out(
    merge, base, ours, theirs
):
    text, is_clean = merge(HEAD + base, HEAD + ours + N, HEAD + theirs + Z)
    assert not is_clean
    assert "hope" in text
    assert "pray" in text
    assert text.endswith(N + Z)


def test_a_conflict_shows_its_base_to_those_who_ask(merge):
    versions = (HEAD + rule("a", never) for never in ("guess", "hope", "pray"))
    assert "||||||| base\n    never: guess\n" in merge(*versions, style=["--diff3"])[0]


@pytest.mark.parametrize("theirs", ["paths: [web/**]\n", ""])
def test_one_new_area_with_two_scopes_is_a_conflict(merge, theirs):
    text, is_clean = merge("", "paths: [src/**]\n" + HEAD + N, theirs + HEAD + M)
    assert not is_clean
    assert text.endswith(HEAD + M + N)


@pytest.mark.parametrize(
    "theirs",
    [
        HEAD + A + M + M,
        HEAD + A + "  - never: guess\n",
        HEAD + A + "  - [\n",
        "title: Shop\nrules: [{id: a}, {id: m}]\n",
        "title: Shop\n",
        "- a list\n",
    ],
)
def test_what_cannot_be_read_rule_by_rule_gets_the_ordinary_merge(merge, theirs):
    versions = (HEAD + A, HEAD + A + N, theirs)
    assert merge(*versions) == merge(*versions, ordinary=True)


# Most lines are alike in all rules, which is what leads a line merge astray.
_RULES = st.builds(
    lambda comment, never, more: f"{comment}{rule('ID', never, more=more)}",
    st.sampled_from(["", "", "  # On ID.\n"]),
    st.sampled_from(["guess", "hope", "|\n      one\n\n      # two\n      - id: three"]),
    st.sampled_from(["", "", "    enforce:\n      - content: x\n"]),
)
_IDS = st.sampled_from("abcdef")
_CHANGES = st.dictionaries(_IDS, st.none() | _RULES, max_size=3)


@settings(max_examples=200)
@given(st.dictionaries(_IDS, _RULES), _CHANGES, _CHANGES, st.sampled_from(["", "\n"]))
def test_no_rule_is_lost_or_mixed(merge, base, our_changes, their_changes, gap):
    def text_of(rules):
        texts = [text.replace("ID", name) for name, text in sorted(rules.items()) if text]
        return HEAD + gap.join(texts)

    our_changes = {name: text for name, text in our_changes.items() if text != base.get(name)}
    their_changes = {name: text for name, text in their_changes.items() if text != base.get(name)}
    both = our_changes.keys() & their_changes.keys()
    disputed = {name for name in both if our_changes[name] != their_changes[name]}
    text, is_clean = merge(*map(text_of, (base, base | our_changes, base | their_changes)))

    merged = base | our_changes | their_changes
    if not disputed:
        assert is_clean
        assert text.replace("\n\n", "\n") == text_of(merged).replace("\n\n", "\n")
    for name in disputed:
        if not (name in base and our_changes[name] and their_changes[name]):
            assert not is_clean
    # Whichever side of each conflict one takes, the other rules stay whole.
    versions = [text_of(rules) for rules in (base, base | our_changes, base | their_changes)]
    for side in ("--ours", "--theirs"):
        resolved, _ = merge(*versions, style=[side])
        for name in merged.keys() - disputed:
            assert resolved.count(f"- id: {name}\n") == bool(merged[name])
            assert (merged[name] or "").replace("ID", name) in resolved


def baseline(**counts):
    return baseline_text({("rule-form", text): Allowance(count) for text, count in counts.items()})


def test_two_repairs_of_old_findings_merge(merge):
    versions = (baseline(a=1, b=1, c=3, d=1), baseline(b=1, c=2, d=1), baseline(a=1, c=1, d=1))
    assert merge(*versions, path=".scarlog/lint/baseline.yaml") == (baseline(c=1, d=1), True)


def test_the_last_two_findings_can_be_repaired_apart(merge):
    versions = (baseline(a=1, b=1), baseline(b=1), baseline(a=1))
    assert merge(*versions, path="lint/baseline.yaml") == (baseline(), True)


@pytest.mark.parametrize("theirs", [baseline(a=1) + "# Ask Kim.\n", baseline(a=2, b=1)])
def test_a_comment_or_a_disputed_allowance_in_the_baseline_is_left_to_git(merge, theirs):
    versions = (baseline(a=1, b=1), baseline(b=1), theirs)
    assert merge(*versions, path="lint/baseline.yaml") == merge(*versions, ordinary=True)
