"""Vendored and fixture instruction files are not the team's."""

import json

import pytest

from scarlog.store.instructions.foreign import ForeignFiles
from scarlog.vcs.repo import open_repo
from scarlog.vcs.work_tree import WorkTree

RULE = "- Never send without a subject.\n"
VENDORED = "vendor/example.com/mail/CLAUDE.md"
FOREIGN = [
    VENDORED,
    "web/node_modules/@scope/mail/AGENTS.md",
    "src/ThirdParty/zlib/.claude/rules/style.md",
    "third_party/zlib/.claude/rules/style.mdc",
    "deps/zlib/.cursorrules",
    "ios/Pods/Mail/CLAUDE.md",
    "pkg/parser/testdata/CLAUDE.md",
    "tests/fixtures/shop/.claude/CLAUDE.md",
    "src/__fixtures__/AGENTS.md",
]
OWN = [
    "tests/CLAUDE.md",
    "examples/shop/CLAUDE.md",
    "vendor/CLAUDE.md",
    "apps/vendor/.claude/rules/forms/style.md",
    "src/vendor_portal/api/CLAUDE.md",
    "src/external/stripe/CLAUDE.md",
    "operator/pods/restart/CLAUDE.md",
    ".claude/rules/fixtures/naming.md",
    ".cursor/rules/vendor/go/style.mdc",
    ".github/instructions/testdata/a.instructions.md",
]


def foreign_among(repo, paths):
    foreign = ForeignFiles(WorkTree(open_repo(repo.root)))
    return [path for path in paths if path in foreign]


def test_the_folders_names_decide(repo):
    assert foreign_among(repo, FOREIGN + OWN) == FOREIGN


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ({".gitattributes": "libs/** linguist-vendored\r\n"}, ["libs/z/CLAUDE.md", VENDORED]),
        ({".gitattributes": '"libs/*" linguist-vendored=true'}, ["libs/z/CLAUDE.md", VENDORED]),
        ({"libs/z/.gitattributes": "* text linguist-vendored"}, ["libs/z/CLAUDE.md", VENDORED]),
        ({".gitattributes": "#libs/** linguist-vendored\n*.md linguist-vendored"}, [VENDORED]),
        ({".gitattributes": "vendor/** -linguist-vendored"}, []),
        (
            {
                ".gitattributes": "libs/** linguist-vendored",
                "libs/.gitattributes": "z/** !linguist-vendored",
            },
            [VENDORED],
        ),
    ],
)
def test_the_attribute_wins(repo, attributes, expected):
    paths = ["CLAUDE.md", "libs/z/CLAUDE.md", "src/libs/CLAUDE.md", VENDORED]
    assert foreign_among(repo.write(attributes), paths) == expected


def test_the_attribute_is_read_from_what_is_checked(adopted):
    adopted.write({"libs/z/CLAUDE.md": RULE}).git("add", "-A")
    adopted.write({".gitattributes": "libs/** linguist-vendored\n"})
    assert adopted.found() == []
    assert adopted.found("--staged") == ["rule-form libs/z/CLAUDE.md:1"]


def test_init_takes_no_notice_of_them(repo):
    files = dict.fromkeys(FOREIGN, RULE) | {"testdata/latin/CLAUDE.md": b"caf\xe9"}
    repo.write({**files, "tests/AGENTS.md": "# Tests\n"})
    assert repo.found() == []
    assert "lets 0 existing findings pass" in repo.scarlog("init").stdout
    written = [path for path in repo.files() if path.endswith("/CLAUDE.md") and path not in files]
    assert written == ["tests/CLAUDE.md"]


def test_one_that_the_team_imports_or_links_to_counts(repo):
    repo.write({VENDORED: RULE, "CLAUDE.md": f"@{VENDORED}\n"})
    assert repo.found() == [f"rule-form {VENDORED}:1 W"]
    (repo / "CLAUDE.md").unlink()
    (repo / "src/CLAUDE.md").symlink_to(f"../{VENDORED}")
    assert repo.found() == [f"rule-form {VENDORED}:1 W"]


def test_context_shows_that_one_loads_for_the_files_beside_it(repo):
    repo.write({VENDORED: RULE, "testdata/CLAUDE.md": b"caf\xe9"})
    done = repo.scarlog("context", "vendor/example.com/mail/send.go", "--format", "json")
    context = json.loads(done.stdout)
    assert [source["path"] for source in context["on_demand"]["sources"]] == [VENDORED]
    assert context["unreadable"] == []


def test_import_leaves_them_alone(adopted):
    formed = "- Never send without a subject, always set one, because 3 mails bounced.\n"
    adopted.write({"src/vendor/mail/CLAUDE.md": formed, "src/notes.md": "# Notes\n"})
    before = adopted.files()
    adopted.scarlog("import", "src", code=None)
    for typed in ("src/vendor", "src/vendor/mail/CLAUDE.md"):
        assert "-linguist-vendored" in adopted.scarlog("import", typed, code=2).stderr
    assert adopted.files() == before
