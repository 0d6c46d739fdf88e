"""The shell parser."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scarlog.shell.command_line import CommandLine
from scarlog.shell.filters import filtered
from scarlog.shell.parser import parse
from scarlog.shell.printing import files_shown, shown_pipelines, variables_shown

CHARACTERS = list(" \n'\"`\\$(){}<>|&;#=-*2a\0")
TOKENS = ["<<", "$(", "sh ", "-c ", "env ", "cat ", "git ", "cd ", "'' ", "-o "]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(CHARACTERS + TOKENS)))
def test_any_text_parses_as_shell(pieces):
    text = "".join(pieces)
    commands = parse(text, "/")
    assert not CommandLine(text, commands).matches(r"push\|")
    for pipeline in shown_pipelines(commands):
        command = pipeline[0]
        words = [*files_shown(command), *command.targets, *variables_shown(command)]
        words += filtered(pipeline, ["a=2"])
        assert all(isinstance(word, str) for word in words)


@pytest.mark.parametrize("program", ["bash", "env", "sudo", "xargs", "git", "sed", "cp", "find"])
@pytest.mark.parametrize("arguments", ["''", "-o '' x", "'' -c ''", "-exec '' \\;"])
def test_an_empty_word_hides_no_later_command(program, arguments):
    text = f"{program} {arguments}; git push -f"
    commands = parse(text, "/")
    assert CommandLine(text, commands).matches("^git push -f")
    assert all(isinstance(path, str) for command in commands for path in command.targets)


def test_deep_nesting_parses():
    text = "$(" * 5000 + ")" * 5000 + "\nls"
    assert CommandLine(text, parse(text)).matches("^ls")
