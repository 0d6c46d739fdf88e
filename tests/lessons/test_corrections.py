"""A user's correction: through the quality gate, and on to a rule."""

import pytest

from scarlog.lessons.clauses import always_clause, because_clause, never_clause
from tests.support.lessons import WORKAROUND, Worker, inbox, learn, lesson, scores

PNPM = {
    "original": "I will use npm.",
    "corrected": "No, use pnpm here.",
    "why": "The lock is ours.",
}
HONEST = scores(0.7, non_obvious=0.2, time_spent=0.1, root_cause_depth=0.3, recurrence=0.6)


@pytest.mark.parametrize("given", [HONEST, "--scores=recurrence=0.8", "--tag=npm"])
def test_an_ordinary_correction_passes_the_gate(adopted, given):
    path = learn(adopted, "user-correction", PNPM, given).stdout.strip()
    assert "corrected: No, use pnpm here." in adopted.read(path)


def test_other_kinds_are_still_scored_in_full(adopted):
    assert "scores 0.41" in learn(adopted, "workaround", WORKAROUND, HONEST, code=1).stderr


@pytest.mark.parametrize(
    "corrected",
    ["no", "No, that's wrong", "Try again!", "Undo that", "Wrong file.", "x", "i will use NPM"],
)
def test_junk_does_not_pass_whatever_its_scores(adopted, corrected):
    refusal = learn(adopted, "user-correction", PNPM, scores(1), corrected=corrected, code=1)
    assert "--corrected" in refusal.stderr


def test_a_reproach_and_stray_words_do_not_pass(adopted):
    add = (adopted, "user-correction", PNPM, "--tag=npm")
    assert "what to do" in learn(*add, corrected="Why did you edit app.py?", code=1).stderr
    assert "too little" in learn(*add, corrected="asdf", why="qwer", code=1).stderr
    learn(*add, corrected="Why did you use npm? Use pnpm.")


def test_a_correction_that_will_not_come_again_does_not_pass(adopted):
    one_off = scores(0.5, recurrence=0, transferability=0)
    assert "quality gate" in learn(adopted, "user-correction", PNPM, one_off, code=1).stderr


def test_a_captured_correction_is_accepted_as_it_is_and_promotion_asks(adopted):
    agent = Worker(adopted)
    agent.send("Stop", last_assistant_message="I will use npm.")
    agent.prompt("No, use pnpm here. Remember this for next time.")
    path = adopted.scarlog("inbox", "accept", inbox(adopted)[0]["id"]).stdout.strip()
    assert "title: use pnpm here.\n" in adopted.read(path)
    before = adopted.files()
    asked = adopted.scarlog("learn", "promote", path, "tools", code=2).stderr
    assert "never ..., always use pnpm, because ..." in asked
    assert "add --never" in asked and "--because" in asked and "--always" not in asked
    assert adopted.files() == before
    adopted.scarlog("learn", "promote", path, "tools", "--never=use npm", "--because=CI does")
    assert "Never use npm, always use pnpm, because CI does." in adopted.read("CLAUDE.md")


def test_a_correction_that_says_it_all_becomes_a_rule_unaided(adopted):
    Worker(adopted).prompt("No, use pnpm instead of npm, because the lock file is pnpm's.")
    path = adopted.scarlog("inbox", "accept", inbox(adopted)[0]["id"]).stdout.strip()
    adopted.scarlog("learn", "promote", path, "tools")
    sentence = "Never use npm, always use pnpm, because the lock file is pnpm's."
    assert sentence in adopted.read("CLAUDE.md")


def test_the_library_gets_no_garbled_rule_either(adopted, tmp_path):
    adopted.write({"rules/lessons/a.yaml": lesson("user-correction", PNPM), "../team/rules/.x": ""})
    asked = adopted.scarlog("learn", "promote", "a", "tools", "--library=../team", code=2)
    assert "add --never" in asked.stderr
    assert not (tmp_path / "team/rules/tools.yaml").exists()


@pytest.mark.parametrize(
    ("original", "corrected", "never", "always"),
    [
        ("Mock the database.", "Use a real one.", "mock the database", "use a real one"),
        ("run `git add .`", "Please add by name!", "run `git add .`", "add by name"),
        ("I will use npm.", "No, use pnpm here", "", "use pnpm"),
        ("I'll run the tests.", "No, run the linter first", "", "run the linter first"),
        ("Installed it with npm", "Actually, we use pnpm", "", "use pnpm"),
        ("Done.", "Don't use mocks, use the test server", "use mocks", "use the test server"),
        ("Done.", "Do not use mocks.", "use mocks", ""),
        ("Done.", "Don't use mocks, they hide bugs", "use mocks", ""),
        ("Done.", "Never use mocks, stubs or fakes", "", ""),
        ("Done.", "Don't mock clocks, sleep or retry", "", ""),
        ("Done.", "Use tabs, not spaces", "use spaces", "use tabs"),
        ("do not run the tests", "you should run the tests", "", "run the tests"),
        ("Test failures were ignored", "pnpm is what we use", "", ""),
        ("run it with npm", "Use pnpm. Then tell me.", "", ""),
        (
            "retry if it is busy",
            "wait until it is free",
            "retry if it is busy",
            "wait until it is free",
        ),
        ("not stated", "Why did you use npm?", "", ""),
        ("npm を使う", "pnpm を使う", "", ""),
    ],
)
def test_a_clause_is_an_order_or_nothing(original, corrected, never, always):
    assert (never_clause(original, corrected), always_clause(corrected)) == (never, always)


@pytest.mark.parametrize(
    ("cause", "because"),
    [("Because the lock is ours.", "the lock is ours"), ("Redis drops it", "Redis drops it")],
)
def test_a_reason_keeps_the_capitals_of_names(cause, because):
    assert because_clause(cause) == because
