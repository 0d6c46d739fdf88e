"""The parser's PowerShell mode."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scarlog.agents.command_writes import writes_of_command
from scarlog.shell.command_line import CommandLine
from scarlog.shell.parser import parse

CHARACTERS = list(" \n\r'\"`\\$@(){}[]<>|&;#=-,.:*2a\0\u201c")
TOKENS = [
    "@'\n",
    "\n'@",
    "$(",
    "<#",
    "$env:",
    "--% ",
    "rm ",
    "iex ",
    "ren ",
    "ni ",
    "-Path ",
    "gci ",
]
TOKENS += ["[IO.File]::Delete", "Set-Content ", "start ", "cmd /c ", "pwsh -c ", "'' ", "set "]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(CHARACTERS + TOKENS)))
def test_any_text_parses(pieces):
    text = "".join(pieces)
    commands = parse(text, "/nowhere", "powershell")
    assert not CommandLine(text, commands).matches(r"push\|")
    assert not CommandLine(text, commands).matches(r"\b(?!);|a(?=push)")
    for command in commands:
        assert "\0" not in "".join([*command.words, command.stdin, *command.targets])
        assert all("\0" not in write.place for write in writes_of_command(command))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('app \'it\'\'s\' "say ""no"""', ["app", "it's", 'say "no"']),
        ('app "a`"b`n" \'`n\' C:\\a\\', ["app", 'a"b\n', "`n", "C:\\a\\"]),
        ("app \u201ca b\u201d \u2018c d\u2019", ["app", "a b", "c d"]),
        ("app a#b --x=1,2 # comment", ["app", "a#b", "--x=1,2"]),
        ("app $env:HOME ${env:A B}", ["app", "$HOME", "${A B}"]),
        ("app @'\r\n'a' $b\r\n'@ @'\n'@", ["app", "'a' $b", ""]),
        ("Remove-Item -Recurse:$false a,\n b", ["rm", "a", "b"]),
    ],
)
def test_words(text, words):
    assert [command.words for command in parse(text, shell="powershell")] == [words]


@pytest.mark.parametrize(("opener", "closer"), [("(", ")"), ("{", "}"), ("@{", "}"), ("iex ", "")])
def test_deep_nesting_parses(opener, closer):
    text = opener * 3000 + closer * 3000 + "\ngit push"
    assert CommandLine(text, parse(text, shell="powershell")).matches("^git push")
