"""Personal lessons follow a person across repositories, and enter none."""

import os
from pathlib import Path

import pytest

from scarlog.local.personal import personal_folder
from tests.support.lessons import WORKAROUND, Worker, data, hits, inbox, learn, lesson, scores
from tests.support.scratch import Scratch
from tests.support.semantic import model_environment

MINE = {
    "title": "Walrus proxy",
    "trigger": "ProxyError: tunnel refused",
    "root_cause": "the walrus laptop sleeps",
    "fix": "restart the walrus agent",
    "tags": "vpn",
    "where": "src/total.py",
}


@pytest.fixture
def home(adopted, tmp_path):
    adopted.env["XDG_DATA_HOME"] = str(tmp_path / "data")
    return tmp_path / "data/scarlog"


@pytest.fixture
def mine(adopted, home):
    return Path(learn(adopted, "error-resolution", MINE, scores(), "--personal").stdout.strip())


@pytest.fixture
def other(adopted, home, tmp_path):
    repo = Scratch.create(tmp_path / "other").write({"src/total.py": ""})
    repo.env.update(adopted.env)
    return repo.adopt()


def holding(repo, word):
    """The files, in git's folder too, whose name or bytes have the word."""
    files = [path for path in repo.root.rglob("*") if path.is_file()]
    return [path for path in files if word in path.name.encode() + path.read_bytes().lower()]


def test_it_comes_back_in_another_repository(mine, other):
    assert MINE["fix"] in Worker(other, session_id="a").prompt("The VPN is down").context
    assert MINE["fix"] in Worker(other, session_id="b").opened("src/total.py").context
    told = Worker(other, session_id="c").fails("curl x", "ProxyError: tunnel refused").context
    assert MINE["fix"] in told and "copy none of it into the repository" in told
    assert Worker(other, session_id="d").prompt("Add a test").text == ""
    [hit] = hits(other, "laptop")
    assert (hit["path"], hit["personal"], hit["repo"]) == (mine.as_posix(), True, "")
    assert f"{mine.as_posix()} [personal" in other.scarlog("search", "--file=src").stdout
    assert data(other, "stats")["lessons"]["personal"] == 1


def test_no_word_of_it_enters_a_repository(adopted, mine):
    before = adopted.files()
    agent = Worker(adopted)
    agent.fails("curl x", "ProxyError: tunnel refused")
    command = "make && scarlog learn add decision --decision walrus --personal"
    agent.bash(command)
    agent.ran(command)
    agent.fails(command, "walrus")
    agent.prompt("the vpn")
    agent.opened("src/total.py")
    adopted.scarlog("learn", "outcome", mine, "success", "--result=the walrus woke")
    assert "the walrus woke" in mine.read_text() and hits(adopted, "laptop")
    for flags in ([], ["--library=../team"]):
        refused = adopted.scarlog("learn", "promote", mine.stem, "net", "--never=x", *flags, code=2)
        assert "never enter a repository" in refused.stderr
    for command in ("render", "check", "maintain --apply", "check --update-baseline"):
        adopted.scarlog(*command.split())
    assert adopted.files().keys() - before.keys() <= {"lint/baseline.yaml"}
    adopted.scarlog("report", "--out=report.html")
    assert holding(adopted, b"walrus") == []


def test_it_merges_with_personal_lessons_alone(adopted, home):
    adopted.write({"rules/lessons/events.yaml": lesson()})
    first = learn(adopted, "workaround", WORKAROUND, scores(), "--personal", until="walrus").stdout
    assert learn(adopted, "workaround", WORKAROUND, scores(), "--personal").stdout == first
    assert learn(adopted).stdout == "rules/lessons/events.yaml\n"
    assert data(adopted, "maintain", "--apply")["proposals"] == []
    assert holding(adopted, b"walrus") == []


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_folder(adopted, home, mine):
    Worker(adopted).prompt("the vpn")
    hits(adopted, "laptop")
    assert [path for path in [home, *home.rglob("*")] if path.stat().st_mode & 0o077] == []


def test_a_data_folder_inside_a_repository_is_ignored_by_git(adopted):
    adopted.env["XDG_DATA_HOME"] = str(adopted / "share")
    learn(adopted, "error-resolution", MINE, scores(), "--personal")
    assert hits(adopted, "laptop") and adopted.git("status", "--porcelain").stdout == ""


def test_its_outcomes_and_its_end_hold_everywhere(adopted, mine, other, tmp_path):
    adopted.scarlog("learn", "outcome", mine.stem, "success")
    assert hits(other, "laptop")[0]["confidence"] == 0.667
    assert "Walrus proxy" in Worker(other).send("SessionStart.startup").context
    adopted.scarlog("learn", "deprecate", mine.stem, "--why=new laptop", cwd=tmp_path)
    assert Worker(other).prompt("the vpn").text == ""


def test_it_needs_no_repository_and_passes_the_same_gate(adopted, home, tmp_path):
    add = ("learn", "add", "decision", "--decision=use vim", "--why=habit", "--personal")
    assert "quality gate" in adopted.scarlog(*add, scores(0.1), cwd=tmp_path, code=1).stderr
    assert "cannot cite" in adopted.scarlog(*add, scores(), "--defect=x", code=2).stderr
    path = adopted.scarlog(*add, scores(), cwd=tmp_path).stdout.strip()
    assert list((home / "lessons").iterdir()) == [Path(path)]


def test_a_capture_can_be_accepted_as_personal(adopted, home):
    Worker(adopted).prompt("No, use British spelling")
    adopted.scarlog("inbox", "accept", inbox(adopted)[0]["id"], "--personal", "--tag=docs")
    assert adopted.git("status", "--porcelain").stdout == ""
    assert "British" in Worker(adopted).prompt("Write the docs").context


def test_a_faulty_one_is_reported_and_changes_no_check(adopted, home, mine):
    (home / "lessons/bad.yaml").write_text("[")
    (home / "lessons/new.yaml").write_text("version: 99\n")
    reply = Worker(adopted).prompt("the vpn")
    assert "bad.yaml:" in reply.message and "new.yaml" in reply.message
    assert MINE["fix"] in reply.context
    assert "bad.yaml:" in adopted.scarlog("search", "laptop").stderr
    assert adopted.found() == []


def test_damage_to_what_is_derived_is_repaired(adopted, home, mine):
    Worker(adopted).prompt("the vpn")
    hits(adopted, "laptop")
    for pattern in ("*.db", "*.bundle"):
        for path in home.rglob(pattern):
            path.write_bytes(b"junk" * 999)
    assert MINE["fix"] in Worker(adopted, session_id="second").prompt("the vpn").context
    assert len(hits(adopted, "laptop")) == 1


def test_it_is_found_by_meaning_and_its_vector_stays_with_it(adopted, home, tmp_path_factory):
    hub = model_environment(tmp_path_factory.getbasetemp())
    fields = {"limitation": "the customer was charged twice", "approach": "refund the payment"}
    mine = Path(learn(adopted, "workaround", fields, scores(), "--personal").stdout.strip())
    query = "shopper billed double"
    assert hits(adopted, query) == []
    assert [hit["id"] for hit in hits(adopted, query, "--semantic", env=hub)] == [mine.stem]
    assert list((home / "state/cache").iterdir())


def test_reading_creates_no_folder(adopted, home):
    Worker(adopted).prompt("the vpn")
    assert hits(adopted, "laptop") == [] and not home.exists()


@pytest.mark.parametrize(
    ("platform", "variables", "expected"),
    [
        ("linux", {}, "/h/.local/share/scarlog"),
        ("linux", {"XDG_DATA_HOME": "relative"}, "/h/.local/share/scarlog"),
        ("darwin", {}, "/h/Library/Application Support/scarlog"),
        ("darwin", {"XDG_DATA_HOME": "/x"}, "/x/scarlog"),
        ("win32", {"LOCALAPPDATA": "/local"}, "/local/scarlog"),
        ("linux", {"HOME": "relative"}, None),
    ],
)
@pytest.mark.skipif(os.name == "nt", reason="the paths are POSIX's")
def test_the_folder_of_each_platform(monkeypatch, platform, variables, expected):
    monkeypatch.setattr("sys.platform", platform)
    for name, value in {"HOME": "/h", **variables}.items():
        monkeypatch.setenv(name, value)
    folder = personal_folder()
    assert (folder and folder.root) == expected
