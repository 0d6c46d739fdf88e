import pytest

from scarlog.store.foreign_json import read_json, with_member, without_member


@pytest.mark.parametrize(
    "text",
    [
        '{"a": {}}',
        '{\n  "a": {},\n  "z": [1, {"a": "}"}]\n}\n',
        '{\r\n\t"a": {\r\n\t\t"url": "http://x/*", // why\r\n\t},\r\n}',
        '/* { */ {\n  "a": { "b": "\\"," /* , */ }\n}',
    ],
)
def test_a_member_comes_and_goes_and_no_other_byte_changes(text):
    expected = read_json(text)
    expected["a"]["new"] = {"run": 'say "x"'}
    changed = with_member(text, ("a", "new"), {"run": 'say "x"'})
    assert read_json(changed) == expected
    assert without_member(changed, ("a", "new")) == text


def test_the_first_member_goes_with_its_comma():
    text = '{\n  "a": 1,\n  // why\n  "b": 2\n}'
    assert without_member(text, ("a",)) == '{\n  // why\n  "b": 2\n}'
