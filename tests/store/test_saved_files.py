"""Files as people save them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from scarlog import api
from scarlog.authoring.entries import entry_text
from scarlog.base.encoding import decode
from scarlog.base.errors import Unreadable
from scarlog.store.records.defects import read_defect
from scarlog.store.yaml.dates import read_date
from scarlog.store.yaml.read import parse
from tests.support.scratch import ENTRY, SENTENCE, area, entry

SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.mark.parametrize("form", SAVED_AS)
def test_each_way_of_saving_gives_the_clean_files_result_and_is_kept(repo, form):
    files = {
        "defects/a.yml": entry(title="Café “totals”", blast_radius="some"),
        "rules/billing.yml": "# Ours.\n" + area({"never": "pay in €"}),
        "CLAUDE.md": "# Café\n\n- Never push on Fridays.\n",
    }
    repo.write({name: SAVED_AS[form](text) for name, text in files.items()})
    assert repo.found() == [
        "stale-output CLAUDE.md:1",
        "rule-form CLAUDE.md:3 W",
        "blast-radius defects/a.yml:4",
    ]
    repo.add_rule(id="zone", never="log local time", always="log UTC")
    assert "Café “totals”" in repo.read("defects/INDEX.md")
    for name in ("CLAUDE.md", "rules/billing.yml"):
        data = (repo / name).read_bytes()
        text = decode(data, name).plain
        assert "pay in €" in text
        assert "log UTC" in text
        assert data.startswith(SAVED_AS[form](files[name]))
        assert data.rstrip(b"\n") == SAVED_AS[form](text).rstrip(b"\n")


def test_an_encoding_that_cannot_be_told_is_named(repo):
    repo.write({"defects/a.yaml": entry(title="合計が違う").encode("shift-jis")})
    (finding,) = repo.findings()
    assert (finding["check"], finding["line"]) == ("unreadable", 8)
    assert "UTF-8" in finding["message"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_yaml_may_be_utf_16_with_its_mark_and_stays_so(adopted, encoding):
    saved = ("\ufeff" + area()).replace("\n", "\r\n").encode(encoding)
    adopted.write({"rules/billing.yaml": saved}).add_rule(id="zone", never="書く", always="log UTC")
    assert SENTENCE in adopted.read("CLAUDE.md") and "Never 書く" in adopted.read("CLAUDE.md")
    assert (adopted / "rules/billing.yaml").read_bytes().startswith(saved)


def test_no_encoding_is_guessed(adopted):
    adopted.write({"rules/cas.yaml": area({"never": "měřit čas ručně"}).encode("cp1250")})
    assert adopted.found() == ["unreadable rules/cas.yaml:3"]
    assert "iconv" in adopted.scarlog("render", code=2).stderr


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_an_instruction_file_that_is_not_utf_8_is_unreadable(repo, encoding):
    assert repo.write({"CLAUDE.md": "# Café\n".encode(encoding)}).found() == [
        "unreadable CLAUDE.md:1"
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be", "utf-32"])
def test_the_suggested_command_converts_a_record_whole(repo, encoding):
    name, text = (
        "defects/the café's total.yaml",
        "# Ours – kept.\n" + entry(title="“Café” costs 5 €, not 4 £…"),
    )
    (finding,) = repo.write({name: text.replace("\n", "\r\n").encode(encoding)}).findings()
    repo.run("sh", "-c", re.search("`(iconv .*)`", finding["help"])[1])
    assert repo.found() == []
    assert decode((repo / name).read_bytes(), name).plain == text
    assert [path for path in repo.files() if path.startswith("defects/")] == [name]


@pytest.mark.parametrize("padding", [0, 70_000])
def test_a_file_reads_the_same_at_any_size(padding):
    text = (
        f"#{'.' * padding}\n"
        "a: [b.py:41, c::d]\n"
        'e: {"f":1, g: "\U0010fffd \\U0010FFFC:\u2028"}\n'
        "h: i:j\n"
    )
    a, e, h = parse(text).value.values()
    assert [item.value for item in a.value] == ["b.py:41", "c::d"]
    assert [node.value for node in e.value.values()] == ["1", "\U0010fffd \U0010fffc:\u2028"]
    assert (h.value, h.line) == ("i:j", 4)


def test_keys_as_people_type_them():
    text = (
        entry()
        .replace("found_by", "Found by")
        .replace("blast_radius", "blast-radius")
        .replace("pinned_by", "PINNED BY")
    )
    faults = []
    assert read_defect("a.yaml", text, faults) == read_defect("a.yaml", entry(), faults)
    assert faults == []


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-25",
        "25/12/2026",
        "12/25/2026",
        "25.12.2026",
        "25 Dec 2026",
        "December 25th, 2026",
        "2026/12/25",
        "2026-12-25 14:30",
        "2026-12-25T23:30:00-08:00",
        "Fri, 25 Dec 2026 2:30 PM",
        "20261225",
        "25/12/26",
        "2026年12月25日",
    ],
)
def test_dates(text):
    assert read_date(text).isoformat() == "2026-12-25"


@pytest.mark.parametrize(
    ("text", "problem"),
    [("03/04/2026", "ambiguous"), ("2026-02-30", "not a date"), ("soon", "not a date")],
)
def test_dates_that_are_not_guessed(repo, text, problem):
    (finding,) = repo.write({"defects/a.yaml": entry(date=text)}).findings()
    assert (finding["check"], finding["line"]) == ("defect-fields", 8)
    assert problem in finding["message"]


def test_any_script_under_an_ascii_locale(adopted):
    adopted.env = ASCII_LOCALE
    adopted.write({"請求/合計.py": "", "請求/CLAUDE.md": "- Never 捨てる 🎉\n"})
    assert "Never 捨てる 🎉" in adopted.scarlog("check", code=1).stdout
    (adopted / "請求/CLAUDE.md").unlink()
    done = adopted.add_rule(
        "請求", "--paths", "請求/**", id=None, never="浮動小数点 💸", always="整数を使う"
    )
    assert "Never 浮動小数点 💸" in done.stdout
    assert "Never 浮動小数点 💸, always 整数を使う" in adopted.read(".claude/rules/請求.md")
    assert "合計 🎉" in adopted.read(adopted.new(title="合計 🎉").stdout.strip())
    adopted.commit()
    assert adopted.found("--base", "HEAD^") == []


@pytest.mark.parametrize(
    ("line", "repair"),
    [
        ("fix: see #123", "fix: 'see #123'"),
        ("fix: #123", "fix: '#123'"),
        ("fix: count the # of rows", "fix: 'count the # of rows'"),
        ("fix: it's in issue # 12", "fix: 'it''s in issue # 12'"),
        ("fix: a.py: 12", "fix: 'a.py: 12'"),
        ("fix: `total()` is shared", "fix: '`total()` is shared'"),
        ("fix: @cache is gone", "fix: '@cache is gone'"),
        ("fix: *args are passed", "fix: '*args are passed'"),
        ("fix: &mut is dropped", "fix: '&mut is dropped'"),
        ("fix: !important is gone", "fix: '!important is gone'"),
        ('fix: "quoted" start', "fix: '\"quoted\" start'"),
        ("fix: [x] is done", "fix: '[x] is done'"),
        ("fix: 'never closed", "fix: '''never closed'"),
        ("fix: 'it's gone'", "fix: 'it''s gone'"),
        (r'fix: "float\(\"it\\s"  # why', r"""fix: 'float\("it\s'  # why"""),
        (
            r'fix: [{content: "a\(", action: "warn"}]',
            r"""fix: [{content: 'a\(', action: "warn"}]""",
        ),
        ("title: again", "line 1"),
        ("fix:\xa0pasted from a web page", "retype the space"),
        ("```", "remove the ``` lines"),
    ],
)
def test_a_value_that_yaml_would_misread_gets_its_line_and_repair(line, repair):
    with pytest.raises(Unreadable) as caught:
        parse(f"title: é 🎉\n{line}\ncause: c\n")
    assert caught.value.line == 2
    assert repair in caught.value.remedy


def test_keys_that_differ_only_in_spelling_are_repeated(repo):
    assert repo.write({"defects/a.yaml": entry() + "Found-By: me\n"}).found() == [
        "unreadable defects/a.yaml:8"
    ]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        *[
            (value, value)
            for value in (
                "1.10",
                "0123",
                "1234e56",
                "no",
                "null",
                "C# and a#b",
                "12:30",
                "a\u2028b",
            )
        ],
        ("shared   # an ordinary comment", "shared"),
        ("shared # see the PR", "shared"),
        ("'a #1'  #glued, after quotes", "a #1"),
        ("|\n  a #1\n  b", "a #1\nb\n"),
    ],
)
def test_a_value_is_the_text_as_typed(typed, text):
    assert read_defect("a.yaml", entry(fix=typed), []).fix == text


@settings(max_examples=400)
@given(
    st.text(min_size=1) | st.text(" \t\r\n\x85\u2028\ufeff#:-'\"\\|>&*!%@`[]{},?~a1.", min_size=1)
)
def test_any_text_given_to_new_reads_back(text):
    written = entry_text(
        {**{name: [value] for name, value in ENTRY.items()}, "cause": [text], "title": [text]}
    )
    defect = read_defect("a.yaml", decode(written.encode(), "a.yaml").plain, [])
    assert (defect.cause, defect.title, defect.fix) == (text, text, ENTRY["fix"])
    assert YAML(typ="safe").load(written)["cause"] == text


@pytest.mark.parametrize(
    "content",
    [
        "fix: " + "[" * 100_000 + "]" * 100_000,
        "".join(" " * depth + "a:\n" for depth in range(40)),
        "a: &a [x, x]\n" + "".join(f"k{n}: &k{n} [*a, *a]\n" for n in range(50)),
        "fix: " + "x" * 20_000_000,
        "fix: a\n---\nfix: b\n",
        "- a list\n",
        "fix: a\x07b\n",
        'fix: "\\UFFFFFFFF"\n',
        b"\x89PNG\r\n\x1a\n\0\0",
    ],
    ids=[
        "brackets",
        "indents",
        "aliases",
        "20 MB",
        "two documents",
        "list",
        "control",
        "escape",
        "binary",
    ],
)
def test_a_hostile_file_is_a_finding_and_the_others_are_still_checked(repo, content):
    repo.write({"defects/a.yaml": content, "defects/b.yaml": entry(fix=None)}).git("add", "-A")
    expected = [("unreadable", "defects/a.yaml"), ("defect-fields", "defects/b.yaml")]
    assert [
        (finding["check"], finding["path"]) for finding in repo.findings("--staged")
    ] == expected
    assert [(finding.check, finding.path) for finding in api.check(repo.root)] == expected


@pytest.mark.parametrize("name", ["defects/a.yaml", "CLAUDE.md", ".claude/rules/a.md"])
def test_a_symlink_loop_is_a_finding(repo, name):
    (repo / name).parent.mkdir(parents=True, exist_ok=True)
    (repo / name).symlink_to((repo / name).name)
    repo.git("add", "-A")
    assert repo.found() == repo.found("--staged") == [f"unreadable {name}:1"]


def test_an_instruction_file_past_its_limit_is_a_finding(repo):
    assert repo.write({"CLAUDE.md": "x" * 5_000_000}).found() == ["unreadable CLAUDE.md:1"]
