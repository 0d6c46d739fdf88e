import re
from collections.abc import Iterator

from scarlog.base.lazy_regex import LazyRegex
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.texts import WrittenText, line_with, rule_texts, written_texts
from scarlog.matching.cited_paths import FILE_ENDING, citations
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.matching.words import words
from scarlog.model.findings import ERROR, WARNING, Finding, Place
from scarlog.model.rules import Fact, Rule
from scarlog.store.path_lookup import PathLookup
from scarlog.store.project import Project
from scarlog.store.records.facts import REFERENCE

_NUMBER_OR_WORD = LazyRegex(r"[\d.,]+|[^\d\s]+")
_PREFIX_LENGTH = 5  # two words that share this much count as forms of one

# Names that mean the same in every project.
_COMMON_FILE = LazyRegex(
    r"^(?:[/~]|\.[\w-]+(?:/|$)"  # outside the repository, or a tool's hidden file or folder
    r"|(?:src|tests?|docs?|lib|build|dist|node_modules|scripts|vendor)/?$)"
    r"|[*<]|path/to"  # a pattern or a placeholder
    r"|^(?:readme|changelog|claude|agents|contributing|package|package-lock|pnpm-lock|tsconfig"
    r"|pyproject|setup|conftest|requirements|cargo|pom|build|__\w+__|index|main|mod|lib"
    r"|docker-compose|compose|node|next|vue)\.\w+$",
    re.IGNORECASE,
)
# A task runner with a task other than those that every project has.
_SCRIPT = LazyRegex(
    r"(?:(?:`|\brun )(?:make|just)|\b(?:npm|pnpm|yarn|bun) run) +"
    r"(?!(?:test|lint|build|check|clean|install|format|fmt|start|dev|all|rules)(?![\w:-]))"
    r"[a-z][\w:-]*"
)
_LIMIT = LazyRegex(
    r"\b(?:at (?:least|most)|(?:more|less|fewer|longer|larger) than"
    r"|above|below|under|over|past|within|exceed"
    r"|(?:budget|floor|limit|threshold|maximum|minimum|coverage)(?: (?:of|is|at|to))?)"
    r" (?:[3-9]|\d[\d,.]*\d)\b",  # any number but a single 0, 1 or 2
    re.IGNORECASE,
)


@check("restated-fact", WARNING)
def restated_fact(run: Run) -> Iterator[Finding]:
    """A fact's value typed out where a reference belongs.

    The typed copy stays behind when the fact changes. A bare number counts only beside a word of
    the fact's name.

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
    facts = _facts_with_values(run.project)
    if not facts:
        return
    for text in written_texts(run.project):
        for fact in facts:
            if _restates(text, fact):
                yield _restated(run.project, text, fact)


def _facts_with_values(project: Project) -> list[Fact]:
    return [fact for fact in project.facts.values() if fact.value]


def _restated(project: Project, text: WrittenText, fact: Fact) -> Finding:
    reference = "`{{ facts." + fact.name + " }}`"
    if text.rule:
        remedy = f"write {reference}"
    else:
        remedy = f"move this into a YAML rule that says {reference}"
    return Finding(
        "restated-fact",
        text.path,
        line_with(project, text, fact.value.split()[0]),
        f"`{fact.value}` is the fact `{fact.name}`",
        remedy,
        WARNING,
        related=(Place(fact.path, fact.line),),
        key=f"{fact.name}: {text.text}",
        span=text.span,
    )


def _restates(text: WrittenText, fact: Fact) -> bool:
    parts = _NUMBER_OR_WORD.findall(fact.value)
    if parts[0].lower() not in text.text.lower():
        return False
    value = r"\s*".join(map(re.escape, parts))  # "25MB" restates "25 MB"
    value_alone = rf"(?i)(?<![\w./#-]){value}(?![\w/]|[.,-]\w)"
    if not re.search(value_alone, REFERENCE.sub(" ", text.text)):
        return False
    # "25 MB" or "eu-west-1" speaks for itself. "40" or "main" could be about anything.
    has_letter = re.search(r"[^\W\d]", fact.value)
    if has_letter and len(words(" ".join(parts))) > 1:
        return True
    return _mentions_name(text, fact)


def _mentions_name(text: WrittenText, fact: Fact) -> bool:
    context = text.rule.sentence if text.rule else f"{text.lead_in} {text.text}"
    prefixes = {word[:_PREFIX_LENGTH] for word in words(context)}
    return any(word[:_PREFIX_LENGTH] in prefixes for word in words(fact.name) if len(word) > 2)


@check("library-scope", ERROR)
def library_scope(run: Run) -> Iterator[Finding]:
    """A library rule that names a project's file, script or number.

    Every project that takes the topic loads the rule, and in all but one of them it would be false.
    Names that every project shares, such as `package.json` or `make test`, are fine, and a rule's
    `case` may tell its story.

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
    facts = _facts_with_values(run.project)
    for topic in run.project.library:
        for rule in topic.rules:
            for defect in rule.defects:
                yield _out_of_scope(rule, defect.line, f"the defect `{defect.text}`")
            for text in rule_texts(rule):
                if detail := _project_detail(text, lookup, facts):
                    yield _out_of_scope(rule, text.line, detail)


def _out_of_scope(rule: Rule, line: int, detail: str) -> Finding:
    message = f"the library rule `{rule.id}` names {detail}"
    remedy = (
        "say it in general terms in the library and sync again; "
        "keep the particulars in a rule of the project"
    )
    return Finding("library-scope", rule.path, line, message, remedy, key=message, span=rule.span)


def _project_detail(text: WrittenText, lookup: PathLookup, facts: list[Fact]) -> str | None:
    """The first thing in the text that belongs to one project."""
    if names := REFERENCE.findall(text.text):
        return f"the project's fact `{names[0]}`"
    for fact in facts:
        if _restates(text, fact):
            return f"the project's number `{fact.value}`"
    if script := _SCRIPT.search(text.text):
        command = script[0].removeprefix("run ").strip("`")
        return f"the script `{command}`"
    for cited in citations(text.text):
        if _is_project_file(cited.path, lookup):
            return f"the file `{cited.path}`"
    is_order = text.rule and text.text != text.rule.because
    if is_order and (limit := _LIMIT.search(CODE_SPAN.sub(" ", text.text))):
        return f"a project's limit (`{limit[0]}`)"
    return None


def _is_project_file(path: str, lookup: PathLookup) -> bool:
    if _COMMON_FILE.search(path):
        return False
    is_file = FILE_ENDING.search(path) is not None
    if is_file and ("/" in path or path.endswith(".sh")):
        return True
    return (is_file or "/" in path) and bool(lookup.ending_in(path))
