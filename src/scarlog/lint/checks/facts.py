import re
from collections.abc import Iterator

from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.texts import Text, line_with, rule_texts, written_texts
from scarlog.matching.cited_paths import FILE_ENDING, citations
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.matching.words import words
from scarlog.model.findings import ERROR, WARNING, Finding, Place
from scarlog.model.rules import Fact
from scarlog.store.path_lookup import PathLookup
from scarlog.store.records.facts import REFERENCE

# Names that mean the same in every project.
_COMMON_FILE = re.compile(
    r"^(?:[/~]|\.[\w-]+(?:/|$)|(?:src|tests?|docs?|lib|build|dist|node_modules|scripts|vendor)/?$)|[*<]|path/to|"
    r"^(?:readme|changelog|claude|agents|contributing|package|package-lock|pnpm-lock|tsconfig|pyproject|setup|conftest|"
    r"requirements|cargo|pom|build|__\w+__|index|main|mod|lib|docker-compose|compose|node|next|vue)\.\w+$",
    re.IGNORECASE,
)
_SCRIPT = re.compile(
    r"(?:(?:`|\brun )(?:make|just)|\b(?:npm|pnpm|yarn|bun) run) +"
    r"(?!(?:test|lint|build|check|clean|install|format|fmt|start|dev|all|rules)(?![\w:-]))[a-z][\w:-]*"
)
_LIMIT = re.compile(
    r"\b(?:at (?:least|most)|(?:more|less|fewer|longer|larger) than|above|below|under|over|past|within|exceed|"
    r"(?:budget|floor|limit|threshold|maximum|minimum|coverage)(?: (?:of|is|at|to))?) (?:[3-9]|\d[\d,.]*\d)\b",
    re.IGNORECASE,
)


@check("restated-fact", WARNING)
def restated_fact(run: Run) -> Iterator[Finding]:
    """A fact's value typed out where a reference belongs.

    The typed copy stays behind when the fact changes. A bare number counts only beside a word of the fact's name.

    Bad:
        ==> rules/facts.yaml <==
        upload_limit: 25 MB
        ==> rules/uploads.yaml <==
        rules:
          - id: stream-uploads
            never: accept a file over 25 MB
            always: answer 413
            because: a worker ran out of memory
            case: the outage of 2 November

    Good:
        ==> rules/facts.yaml <==
        upload_limit: 25 MB
        ==> rules/uploads.yaml <==
        rules:
          - id: stream-uploads
            never: accept a file over {{ facts.upload_limit }}
            always: answer 413
            because: a worker ran out of memory
            case: the outage of 2 November
    """
    facts = [fact for fact in run.project.facts.values() if fact.value]
    for text in written_texts(run.project) if facts else ():
        for fact in _restated(text, facts):
            reference = f"`{{{{ facts.{fact.name} }}}}`"
            remedy = (
                f"write {reference}"
                if text.rule
                else f"move this into a YAML rule that says {reference}"
            )
            line = line_with(run.project, text, fact.value.split()[0])
            message, related = (
                f"`{fact.value}` is the fact `{fact.name}`",
                (Place(fact.path, fact.line),),
            )
            key = f"{fact.name}: {text.text}"
            yield Finding(
                "restated-fact",
                text.path,
                line,
                message,
                remedy,
                WARNING,
                related,
                key,
                span=text.span,
            )


def _restated(text: Text, facts: list[Fact]) -> Iterator[Fact]:
    for fact in facts:
        parts = re.findall(r"[\d.,]+|[^\d\s]+", fact.value)
        if parts[0].lower() not in text.text.lower():
            continue
        value = r"\s*".join(map(re.escape, parts))
        if not re.search(
            rf"(?i)(?<![\w./#-]){value}(?![\w/]|[.,-]\w)", REFERENCE.sub(" ", text.text)
        ):
            continue
        # "25 MB" or "eu-west-1" speaks for itself. "40" or "main" could be about anything.
        distinctive = len(words(" ".join(parts))) > 1 and re.search(r"[^\W\d]", fact.value)
        around = {
            word[:5]
            for word in words(text.rule.sentence if text.rule else f"{text.lead_in} {text.text}")
        }
        if distinctive or any(word[:5] in around for word in words(fact.name) if len(word) > 2):
            yield fact


@check("library-scope", ERROR)
def library_scope(run: Run) -> Iterator[Finding]:
    """A library rule that names a project's file, script or number.

    Every project that takes the topic loads the rule, and in all but one of them it would be false. Names that
    every project shares, such as `package.json` or `make test`, are fine, and a rule's `case` may tell its story.

    Bad:
        ==> rules/library/releases.yaml <==
        rules:
          - id: scripted-releases
            never: release by hand
            always: run scripts/release.sh
            because: a step was skipped
            case: a release went out without its migration

    Good:
        ==> rules/library/releases.yaml <==
        rules:
          - id: scripted-releases
            never: release by hand
            always: run the project's release script
            because: a step was skipped
            case: a release went out without its migration
    """
    lookup = PathLookup(run.project.snapshot)
    facts = [fact for fact in run.project.facts.values() if fact.value]
    remedy = "say it in general terms in the library and sync again; keep the particulars in a rule of the project"
    for rule in [rule for topic in run.project.library for rule in topic.rules]:
        named = [(value.line, f"the defect `{value.text}`") for value in rule.defects]
        for text in rule_texts(rule):
            named += [(text.line, thing) for thing in _particulars(text, lookup, facts)][:1]
        for line, thing in named:
            message = f"the library rule `{rule.id}` names {thing}"
            yield Finding(
                "library-scope", rule.path, line, message, remedy, key=message, span=rule.span
            )


def _particulars(text: Text, lookup: PathLookup, facts: list[Fact]) -> Iterator[str]:
    yield from (f"the project's fact `{name}`" for name in REFERENCE.findall(text.text))
    yield from (f"the project's number `{fact.value}`" for fact in _restated(text, facts))
    yield from (
        f"the script `{found.removeprefix('run ').strip('`')}`"
        for found in _SCRIPT.findall(text.text)
    )
    for path, _ in citations(text.text):
        is_file = FILE_ENDING.search(path) is not None
        here = (is_file or "/" in path) and lookup.ending_in(path)
        if not _COMMON_FILE.search(path) and (
            here or (is_file and ("/" in path or path.endswith(".sh")))
        ):
            yield f"the file `{path}`"
    if text.rule and text.text != text.rule.because:
        yield from (
            f"a project's limit (`{found}`)"
            for found in _LIMIT.findall(CODE_SPAN.sub(" ", text.text))
        )
