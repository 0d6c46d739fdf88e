"""Input that made one of our readers crash, or take time that grows with its square."""

import json

import pytest

from scarlog.agents.fields import mapping_in
from scarlog.agents.patches import writes_of_patch
from scarlog.agents.settings_text import read_client_settings
from scarlog.agents.wiring import wiring_of
from scarlog.base.encoding import decode
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.prove.reports import go_json, jest_json
from scarlog.store.foreign_json import read_json
from scarlog.store.pins.declared_tests import declarations_in

MANY = 300_000  # a search from each of so many places takes minutes
DEEP = '{"a":' * MANY


def test_a_patch_with_many_spaces_in_a_name():
    name = "a" + " " * MANY + "b"
    patch = f"*** Update File:  {name}\t\n*** Move to: {name}.py \n"
    places = []
    writes_of_patch(patch, lambda path: places.append(path) or path)
    assert places == [name, f"{name}.py"]


@pytest.mark.parametrize("opener", ['\\"', "/* "])
def test_json_with_many_openers_that_never_close(opener):
    text = "{}" + opener * MANY
    with pytest.raises(Unreadable):
        read_json(text)
    with pytest.raises(Unreadable):
        read_client_settings(wiring_of("gemini"), decode(text.encode(), "settings.json"))


@pytest.mark.parametrize(
    ("path", "test", "quote"),
    [
        ("a.rs", "#[test]\nfn adds() {}", '"'),
        *(("a.test.ts", "test('adds', () => {})", quote) for quote in "\"'`"),
    ],
)
def test_a_string_of_escaped_quotes_that_never_closes(path, test, quote):
    [declaration] = declarations_in(path, f"{test}\n{quote}" + f"\\{quote}" * MANY)
    assert declaration.names == ("adds",)


def test_a_go_test_that_prints_many_empty_lines():
    output = "\n" * MANY + "wrong total"
    [case] = go_json.read_cases(json.dumps({"Action": "fail", "Test": "TestA", "Output": output}))
    assert case.message == output


@pytest.mark.parametrize(
    "line",
    [DEEP, '{"Action": [], "Test": "a"}', '{"Action": "a", "Test": [], "Output": 1}'],
    ids=["deep", "action", "output"],
)
def test_other_json_among_the_events_of_go(line):
    output = line + '\n{"Action": "pass", "Test": "TestA", "Output": "ok"}'
    assert [case.name for case in go_json.read_cases(output)] == ["TestA"]
    assert "ok" in go_json.as_text(output)


def test_a_jest_report_that_nests_too_deep(tmp_path):
    (tmp_path / "report.json").write_text(DEEP)
    with pytest.raises(ScarlogError, match="cannot be read"):
        jest_json.read_cases(str(tmp_path / "report.json"), str(tmp_path))


def test_a_tools_result_that_nests_too_deep_is_no_mapping():
    assert mapping_in(DEEP) == {}
