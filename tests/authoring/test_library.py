"""The shared library."""

import shutil

import pytest

from scarlog.render.frame import without_frame
from tests.support.scratch import SENTENCE, Scratch, area

UTC = {"id": "utc", "never": "log local time", "always": "log UTC", "because": "clocks change"}


@pytest.fixture
def lessons(tmp_path):
    library = Scratch.create(tmp_path / "lessons")
    library.write(
        {
            "money.yaml": area(),
            "money.md": "About money.\n",
            "time.yaml": area(UTC),
            "mkdocs.yml": "site_name: x\n",
        }
    )
    library.commit()
    library.git("tag", "v1")
    library.replace("time.yaml", "log UTC", "log in UTC").commit()
    return library


def use(repo, library):
    return repo.write({"lint/scarlog.yaml": f"library: {library}\n"})


def test_a_project_takes_its_topics_and_needs_the_source_no_more(adopted, lessons):
    use(adopted, "{source: ../lessons, topics: {money: ['src/**']}}")
    assert "not loaded: time" in adopted.scarlog("library", "sync", cwd="src").stderr
    formatted = adopted.replace("rules/library/money.md", "About ", "About\n").files()
    adopted.scarlog("library", "sync")
    assert adopted.files() == formatted and "library-edited" not in str(adopted.found())
    shutil.rmtree(lessons.root)
    rendered = without_frame(adopted.read(".claude/rules/library-money.md"))
    assert f"About money.\n\n- {SENTENCE}" in rendered
    assert "UTC" not in adopted.read("CLAUDE.md")
    assert not (adopted / "rules/library/mkdocs.yml").exists()
    use(adopted, "{source: ../lessons, topics: [time]}").scarlog("render")
    assert "always log in UTC" in adopted.read("CLAUDE.md")
    assert adopted.found() == []


@pytest.mark.parametrize("form", ["../lessons", "{uri}"])
def test_a_revision_is_pinned(adopted, lessons, form):
    source = form.format(uri=lessons.root.as_uri())
    use(adopted, f"{{source: '{source}', rev: v1}}").scarlog(
        "library", "sync", env={"GIT_DIR": str(adopted / ".git")}
    )
    assert "log in UTC" not in adopted.read("rules/library/time.yaml")
    assert lessons.git("rev-parse", "v1").stdout.strip() in adopted.read(
        "rules/library/library.lock"
    )
    before = adopted.files()
    adopted.scarlog("library", "sync")
    assert adopted.files() == before
    lessons.git("rm", "-q", "money.yaml")
    lessons.commit()
    adopted.write({"rules/library/ours.yaml": "rules:\n"})
    use(adopted, f"{{source: '{source}', rev: main}}").scarlog("library", "sync")
    assert sorted(path.name for path in (adopted / "rules/library").iterdir()) == [
        "library.lock",
        "ours.yaml",
        "time.yaml",
    ]


def test_an_area_points_to_a_rule_without_repeating_it(adopted, lessons):
    use(adopted, "{source: ../lessons, topics: [money]}").scarlog("library", "sync")
    adopted.write(
        {"rules/billing.yaml": 'paths: ["src/**"]\nrules:\n  - use: money-in-cents\n  - use: utc\n'}
    ).scarlog("render")
    assert SENTENCE in adopted.read(".claude/rules/billing.md")
    assert SENTENCE not in adopted.read("CLAUDE.md")
    assert adopted.found() == []
    assert adopted.replace("rules/billing.yaml", "use: utc", "use: gone").found() == [
        "rule-case rules/billing.yaml:4"
    ]


def test_a_library_rule_is_not_written_again_even_if_its_topic_is_not_chosen(adopted, lessons):
    use(adopted, "{source: ../lessons}").scarlog("library", "sync")
    assert "rules/library/money.yaml:2" in adopted.add_rule(id="ours", code=1).stderr
    (finding,) = adopted.append("CLAUDE.md", f"- {SENTENCE}\n").findings()
    assert finding["help"] == "replace it with `- use: money-in-cents` in an area"


def test_an_unknown_topic_and_a_dead_path_point_at_the_settings(adopted, lessons):
    use(adopted, "{source: ../lessons, topics: {money: gone/**}}").scarlog("library", "sync")
    assert adopted.found() == ["dead-glob lint/scarlog.yaml:1"]
    assert use(adopted, "{topics: [mony]}").found() == ["rule-case lint/scarlog.yaml:1"]


def test_an_edit_of_the_pinned_copy_is_not_lost(adopted, lessons):
    use(adopted, "{source: ../lessons}").scarlog("library", "sync")
    adopted.append("rules/library/time.yaml", "# Mine.\n")
    assert "rules/library/time.yaml" in adopted.scarlog("library", "sync", code=2).stderr
    backup = (
        adopted.scarlog("library", "sync", "--force").stdout.split(".yaml in ")[1].split("\n")[0]
    )
    assert "# Mine." in adopted.read(backup)


def test_check_warns_of_an_edit_of_the_pinned_copy(adopted, lessons):
    lessons.write({"password.yaml": "rules:\n"})
    use(adopted, "{source: ../lessons}").scarlog("library", "sync")
    adopted.replace("rules/library/time.yaml", "\n", "\r\n").commit()
    assert adopted.found() == []
    adopted.replace("rules/library/time.yaml", "clocks", "our clocks").append(
        "rules/library/money.md", "Mine.\n"
    )
    assert adopted.found() == [
        "library-edited rules/library/money.md:1 W",
        "library-edited rules/library/time.yaml:1 W",
    ]
    assert adopted.found("--staged") == []
    adopted.scarlog("library", "sync", "--force")
    assert adopted.found() == []


def test_a_broken_lock_is_reported_and_sync_mends_it(adopted, lessons):
    use(adopted, "{source: ../lessons}").scarlog("library", "sync")
    (finding,) = adopted.write({"rules/library/library.lock": "files: [\n"}).findings()
    assert (finding["check"], finding["path"]) == ("unreadable", "rules/library/library.lock")
    adopted.scarlog("library", "sync")
    assert adopted.found() == []


@pytest.mark.parametrize(
    ("library", "problem"),
    [
        ("{}", "no library is set"),
        ("{source: ../nowhere}", "does not exist"),
        ("{source: 'file:///nowhere'}", "cannot be fetched"),
        ("{source: ../lessons, rev: v9}", "no revision `v9`"),
        ("{source: src}", "holds no topic"),
        ("{source: ../lessons}", "broken.yaml:2"),
    ],
)
def test_a_bad_source_changes_nothing(adopted, lessons, library, problem):
    lessons.write({"broken.yaml": area({"because": None})})
    before = use(adopted, library).files()
    assert problem in adopted.scarlog("library", "sync", code=2).stderr
    assert adopted.files() == before


@pytest.mark.parametrize(
    ("always", "particular"),
    [
        *[
            (text, True)
            for text in (
                "call `total.py`",
                "edit app/models/user.rb",
                "run ./deploy.sh",
                "run `make seed-db`",
                "use npm run gen:api",
                "keep coverage above 85%",
                "stop at 25 MB",
                "stop at {{ facts.upload_limit }}",
            )
        ],
        *[
            (text, False)
            for text in (
                "pin it in package.json",
                "run `make test`",
                "make sure of it",
                "use UTF-8, SHA-256 and HTTP 404",
                "exit 0 and/or 1",
                "keep tests in `tests/`",
                "ignore `.env`",
                "have at least 1 test",
                "match `**/*.py`",
            )
        ],
    ],
)
def test_library_scope(adopted, always, particular):
    topic = area({"always": always, "case": "src/total.py was out by more than 17 cents"})
    adopted.write({"rules/library/a.yaml": topic, "rules/facts.yaml": "upload_limit: 25 MB\n"})
    assert adopted.found() == ["library-scope rules/library/a.yaml:4"] * particular


def test_a_linked_work_tree_finds_the_folder_beside_the_main_one(adopted):
    adopted.write(
        {"lint/scarlog.yaml": "library: {source: ../team}\n", "../team/money.yaml": area()}
    ).commit()
    adopted.git("worktree", "add", "-q", "../far/away")
    adopted.scarlog("library", "sync", cwd="../far/away")
    assert adopted.read("../far/away/rules/library/money.yaml") == area()
