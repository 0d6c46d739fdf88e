"""What a rule's own words name, and how a `command` or an `edit` guard fits them."""

import re
from collections.abc import Iterator

from scarlog.enforcing.examples import Examples
from scarlog.enforcing.from_fixes import ABANDONED_CALL, Candidate
from scarlog.enforcing.tokens import as_regex, escaped, tokens_of
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.matching.examples import forbids
from scarlog.matching.guards import COMMAND, CONTENT, EDIT, Guard
from scarlog.model.rules import Rule
from scarlog.store.project import Project

NAMED_BY_RULE = ABANDONED_CALL + 1

_COMMAND = r"[a-z./][\w./+-]*(?: [^\s(=][^\s(]*)*"
_PLACEHOLDER = r"<.+>|[A-Z_]{3,}|\.\.\.|…"
_RUNS = r"(?i)\b(?:run|running|execute|invoke|use|using|with|install|push|commit)\b"
_RUN_WITHOUT_QUOTES = (
    r"(?i:^(?:run|execute) )([a-z][\w.+-]*(?: [\w./=:+-]+)*?)"
    r"(?= (?:in|on|to|for|from|with|without|when|before|after|against|here|by|directly)\b|,|$)"
)
_NOT_A_PROGRAM = ("a", "an", "the", "any", "all", "it", "this", "that", "tests", "two")
_EDITS = r"(?i)\b(?:edit|change|modify|touch|alter|write|update|delete|remove|rewrite|patch)"
_PATH = r"[\w.*@-]*[./*][\w./*@{},-]*"
_EVERYDAY = ("ls", "git status", "git diff", "git log", "git commit -m x", "git push", "make test")


def candidates_from(project: Project, rule: Rule) -> Iterator[list[Candidate]]:
    """For each thing that the `never` names, the guards that it may mean."""
    for glob in _edited_paths(project, rule.never):
        yield [Candidate(EDIT, glob, NAMED_BY_RULE, ())]
    for command in commands_in(rule.never):
        yield [Candidate(COMMAND, regex, NAMED_BY_RULE, ()) for regex in _regexes_for(command)]
    for span in spans_in(rule.never):
        tokens = tokens_of([span.removesuffix(")") if span.endswith("()") else span])
        if tokens:
            yield [Candidate(CONTENT, as_regex(tokens), NAMED_BY_RULE, ())]


def spans_in(clause: str) -> list[str]:
    return [found[2].strip() for found in CODE_SPAN.finditer(clause)]


def commands_in(clause: str) -> list[str]:
    """A flag that stands alone goes with the command, as in "run `git push` with `--force`"."""
    spans = spans_in(clause)
    if not spans:
        bare = re.search(_RUN_WITHOUT_QUOTES, clause)
        return [bare[1]] if bare and bare[1].split()[0] not in _NOT_A_PROGRAM else []
    flags = [span for span in spans if span.startswith("-")]
    if flags and re.search(r"\bwithout\b", clause):  # then the flag is what makes it right
        return []
    commands = []
    for span in spans:
        is_one_word = " " not in span
        if not re.fullmatch(_COMMAND, span) or (is_one_word and not _is_run(clause, span)):
            continue
        words = [word for word in span.split() if not re.fullmatch(_PLACEHOLDER, word)]
        commands += [" ".join([*words, flag]) for flag in flags] or [" ".join(words)]
    return commands


def _is_run(clause: str, word: str) -> bool:
    """One word with a dot is more often a file or a function, unless it is said to be run."""
    if re.search(r"[._/]", word):
        return bool(re.search(r"(?i)\b(?:run|running|execute)\b", clause))
    return bool(re.search(_RUNS, clause))


def _regexes_for(command: str) -> Iterator[str]:
    """A flag may stand anywhere after the words before it."""
    first, *others = command.split()
    regex = f"^{escaped(first)}"
    for word in others:
        regex += f"( .*)? {escaped(word)}" if word.startswith("-") else f" {escaped(word)}"
    yield f"{regex}( |$)"
    yield f"{regex}$"


def _edited_paths(project: Project, clause: str) -> Iterator[str]:
    if not re.search(_EDITS, clause):
        return
    for text in spans_in(clause) or re.findall(_PATH, clause):
        path = text.removeprefix("./").rstrip("/.,")
        if not path or " " in path:
            continue
        yield f"{path}/**" if project.snapshot.is_folder(path) else path


def command_fault(guard: Guard, rule: Rule) -> str:
    """How the rule's words contradict the guard. Raises TooSlow."""
    forbidden = commands_in(rule.never)
    for command in commands_in(f"run {rule.always}" if "`" in rule.always else rule.always):
        if command not in forbidden and forbids(guard, command):
            return f"it blocks `{command}`, which the rule says to run"
    for command in _EVERYDAY:
        is_named = all(word in rule.never for word in command.split()[1:2] or [command])
        if forbids(guard, command) and not is_named and not _is_program_forbidden(rule, command):
            return f"it blocks `{command}`, which the rule does not forbid"
    names_a_program = any(command.split()[0] in guard.pattern for command in forbidden)
    if forbidden and not names_a_program and not command_examples(guard, rule).blocks:
        return f"it does not fire on `{forbidden[0]}`, which the rule forbids"
    return ""


def _is_program_forbidden(rule: Rule, command: str) -> bool:
    return command.split()[0] in commands_in(rule.never)


def command_examples(guard: Guard, rule: Rule) -> Examples:
    blocks = []
    for command in commands_in(rule.never):
        blocks += [text for text in (command, f"{command} x") if forbids(guard, text)][:1]
    allows = [span for span in spans_in(rule.always) if re.fullmatch(_COMMAND, span)]
    return Examples(tuple(blocks), tuple(span for span in allows if not forbids(guard, span)))


def edit_fault(project: Project, guard: Guard, rule: Rule) -> str:
    if not edit_examples(project, guard, rule).blocks:
        return "it does not fire on any file of the repository, or on one that the rule names"
    for path in _files_named(project, rule.always):
        if guard.covers(path) and path not in rule.never and re.search(_EDITS, rule.always):
            return f"it blocks {path}, which the rule says to change"
    return ""


def edit_examples(project: Project, guard: Guard, rule: Rule) -> Examples:
    named = [path for path in _edited_paths(project, f"edit {rule.never}") if "*" not in path]
    # A file that git ignores, such as `.env`, is not among the repository's.
    known = [path for path in named if re.search(r"[./]", path) or path in project.snapshot]
    blocks = [path for path in (*known, *project.snapshot.paths) if guard.covers(path)]
    allows = [path for path in _files_named(project, rule.always) if not guard.covers(path)]
    return Examples(tuple(blocks[:1]), tuple(allows[:1]))


def _files_named(project: Project, clause: str) -> list[str]:
    words = (text.removeprefix("./").rstrip(".,") for text in re.findall(_PATH, clause))
    return [word for word in words if word in project.snapshot]
