"""What an `enforce` pattern forbids. The hook, `rule-broken` and `enforce-example` all judge by these functions."""

from scarlog.base.timed_regex import find_all, required_text
from scarlog.shell.command import SEARCHERS, Command

CHECK = "rule-broken"
_TAKE_PROSE = (
    "-m",
    "-am",
    "--message",
    "-b",
    "--body",
    "-t",
    "--title",
    "--grep",
    "-S",
    "-G",
    "--notes",
)
_JOINERS = ("&&", ";", r"\|", "[|]")
_INSTRUCTIONS = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "copilot-instructions.md")
_OURS = ("defects/", "rules/", "lint/baseline.y", "lint/scarlog.y", "hooks/policy.y")
_AGENTS_FOLDERS = (
    "/.claude/rules/",
    "/.claude/agents/",
    "/.claude/skills/",
    "/.cursor/rules/",
    "/.github/instructions/",
)
_MARKDOWN = (".md", ".mdc")
_RECORDS = (".yaml", ".yml", ".md", ".j2")


def quotes_rules(prefix: str, path: str) -> bool:
    """Whether this is a record or an instruction file. Those name what is forbidden, so `content` skips them.

    A script is code in whichever folder it stands.
    """
    return (
        (path.endswith(_RECORDS) and path.startswith(tuple(prefix + name for name in _OURS)))
        or (path.endswith(_MARKDOWN) and any(folder in f"/{path}" for folder in _AGENTS_FOLDERS))
        or path.endswith((".defect.yaml", ".defect.yml"))
        or path.rpartition("/")[2] in _INSTRUCTIONS
    )


def required_words(pattern: str) -> list[str]:
    """Words that any text which the pattern forbids has to hold, in lower case, however a shell would quote it."""
    return [word for word in required_text(pattern).split() if not set(word) & set("'\"\\;<>|&")]


def forbidden_lines(pattern: str, lines: dict[int, str]) -> list[int]:
    """The numbers of the lines that match. Raises TooSlow."""
    numbers = list(lines)
    return sorted({numbers[index] for index, _ in find_all(pattern, list(lines.values()))})


def waived(rule_id: str, lines: list[str]) -> set[int]:
    if not any("scarlog:" in line for line in lines):
        return set()
    from scarlog.matching.waivers import waived_lines

    return waived_lines(lines, (rule_id, CHECK))


def forbids_command(pattern: str, commands: list[Command]) -> bool:
    """Whether the regex matches one of the commands. Raises TooSlow.

    A match does not count if it starts in mere text, such as a commit message. A regex that itself holds `&&`, `;`
    or an escaped `|` is also tried on the whole line.
    """
    spellings = [(command, *spelling) for command in commands for spelling in command.spellings()]
    forms = [_form(*spelling) for spelling in spellings]
    forms += [
        _form(*spelling, streams=True)
        for spelling in spellings
        if spelling[0].outputs or spelling[0].stdin
    ]
    if len(commands) > 1 and any(joiner in pattern for joiner in _JOINERS):
        forms.append(_whole(commands))
    return any(
        not any(start <= found.start() < end for start, end in forms[index][1])
        for index, found in find_all(pattern, [text for text, _ in forms])
    )


Form = tuple[
    str, list[tuple[int, int]]
]  # a command on one line, and the spans of it that are mere text


def _form(command: Command, start: int, words: list[str], streams: bool = False) -> Form:
    """With `streams`, its redirections and its here-document follow the words."""
    prose = {position - start for position in _prose(command)}
    words = [*words, *(part for output in command.outputs for part in output if streams)]
    if streams and command.stdin:
        if command.program in ("cat", "tee", "git", "gh", *SEARCHERS):
            prose.add(len(words))
        words.append(command.stdin)
    spans, at = [], 0
    for position, word in enumerate(words):
        if position in prose:
            spans.append((at - 1, at + len(word)))
        at += len(word) + 1
    return " ".join(words).replace("\n", " "), spans


def _whole(commands: list[Command]) -> Form:
    text, spans = "", []
    for command in commands:
        part, prose = _form(command, *(command.spellings() or [(0, [])])[0])
        spans += [(start + len(text), end + len(text)) for start, end in prose]
        text += f"{part} {command.then.strip() or ';'} "
    return text.removesuffix(" ; "), spans


def _prose(command: Command) -> set[int]:
    words, first = command.words, len(command.words) - len(command.arguments)
    positions = range(first, len(words))
    if command.program in ("echo", "printf", "scarlog", "which", "type", "man", "command"):
        return command.prose | set(positions)
    if command.program in SEARCHERS or command.git_arguments[:1] == ["grep"]:
        return command.prose | {
            n for n in positions if words[n][:1] != "-" or words[n - 1] in ("-e", "--")
        }
    if command.program in ("git", "gh", "glab"):
        given = [
            n for n in positions if words[n - 1] in _TAKE_PROSE or words[n].startswith(_TAKE_PROSE)
        ]
        return command.prose | {n for n in given if " " in words[n]}
    return command.prose
