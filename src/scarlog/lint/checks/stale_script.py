import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.text import nearest
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.stale.hedges import NOT_TODAY, words_around
from scarlog.lint.texts import WrittenText, line_with, written_texts
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.model.findings import WARNING, Finding
from scarlog.store.manifests import Manifests

_RUNNER = r"\b(?:npm|pnpm|yarn|bun|make|just) "
_COMMAND = LazyRegex(
    r"(?:^|&& |; |\$ )(?:\w+=\S+ )*"
    r"(?P<runner>(?:npm|pnpm|yarn|bun) run|pnpm|yarn|bun|make|just) +"
    r"(?P<name>[a-z][\w:-]*\w)(?=\s|$)(?P<rest>[^#&;]*)"
)
_PLACEHOLDER = LazyRegex(r"(?:^|[:_-])(?:script|target|task|command|name|foo|xxx|recipe)$")
_SENTENCE = LazyRegex(r"(?:\s+[a-z]+){2}")  # "make sure that it works"
_FORBIDS = LazyRegex(r"(?i)\b(?:never|not|don't|no)\b")


@check("stale-script", WARNING)
def stale_script(run: Run) -> Iterator[Finding]:
    """A package script, make target or just recipe that no manifest defines.

    An agent that is told to run it gets an error, and then guesses. It counts as defined if any
    package.json, Makefile or justfile of the repository has it. Makefiles that are generated, or
    that include a file which is not there, are not judged.

    Bad:
        ==> CLAUDE.md <==
        Run `npm run typecheck` before you commit.
        ==> package.json <==
        {"scripts": {"check:types": "tsc"}}

    Good:
        ==> CLAUDE.md <==
        Run `npm run check:types` before you commit.
        ==> package.json <==
        {"scripts": {"check:types": "tsc"}}
    """
    for text in written_texts(run.project, reasons=False, prefilter=_RUNNER, code=True):
        for runner, name in _commands_in(text):
            known, where = _defined_for(runner, run.manifests)
            if not known or any(fnmatchcase(name, _as_pattern(one)) for one in known):
                continue
            command = f"{runner} {name}"
            around = words_around(text, command)
            if NOT_TODAY.search(around) or _FORBIDS.search(around):
                continue
            line = line_with(run.project, text, name)
            message = f"`{command}` is in no {where}"
            remedy = "correct the command, or remove the text"
            if near := nearest(name, known, cutoff=0.85):
                remedy = f"did you mean `{near}`?"
            yield Finding(
                "stale-script", text.path, line, message, remedy, WARNING, (), command, 0, text.span
            )


def _commands_in(text: WrittenText) -> Iterator[tuple[str, str]]:
    if text.rule and text.text == text.rule.never:
        return
    pieces = [text.text] if text.is_code else [span[2] for span in CODE_SPAN.finditer(text.text)]
    for piece in pieces:
        for runner, name, rest in _COMMAND.findall(piece):
            is_command = not _PLACEHOLDER.search(name) and not _SENTENCE.match(rest)
            if is_command and _must_be_defined(runner, name):
                yield runner, name


def _must_be_defined(runner: str, name: str) -> bool:
    """All but npm also run a dependency's program. No program has a colon in its name."""
    return runner in ("npm run", "pnpm run", "make", "just") or ":" in name


def _defined_for(runner: str, manifests: Manifests) -> tuple[set[str], str]:
    if runner == "make":
        return manifests.make_targets, "Makefile"
    if runner == "just":
        return manifests.just_recipes, "justfile"
    return manifests.scripts, "package.json"


def _as_pattern(target: str) -> str:
    """A make target may stand for many, as `test-%` and `$(TOOLS)` do."""
    return re.sub(r"%|\$[({].*[)}]|\$\S+", "*", target)
