"""Rules, the areas that hold them, and what enforces them. Lines count from 1."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.text import one_line
from scarlog.matching.globs import Globs, split_patterns
from scarlog.matching.guards import AST, BLOCK, COMMAND, CONTENT, EDIT, WARN, Guard
from scarlog.model.fields import (
    Date,
    Field,
    Form,
    Line,
    Model,
    Regex,
    Text,
    Value,
    Values,
    Words,
    keys_of,
    texts_of,
)
from scarlog.model.findings import Span

CLAUSES = ("never", "always", "because")
RANKS = ("best", "normal", "worst")  # a tag brings its rule up on the first, second or third match
Rank = Annotated[str, Field(Form.CHOICE, choices=RANKS)]

_NEGATION = LazyRegex(r"(?i)(?:(?:do|must|should) ?n[o'’]?t|not to)(?: ever)? ")


class Enforce(NamedTuple):
    """One item of a rule's `enforce`. It has exactly one of `content`, `ast`, `command`, `edit`."""

    path: str  # the library's file, where a rule with `use` takes it from there
    line: int
    content: Regex = ""
    ast: Text = ""
    command: Regex = ""
    edit: Values = ()
    excepted: Annotated[
        tuple[Value, ...], Field(Form.VALUES, "globs of files where it does not hold", key="except")
    ] = ()
    action: Annotated[str, Field(Form.CHOICE, choices=(BLOCK, WARN))] = BLOCK
    blocks: Values = ()
    allows: Values = ()

    @property
    def kind(self) -> str:
        if self.edit:
            return EDIT
        if self.ast:
            return AST
        return COMMAND if self.command else CONTENT


class Rule(NamedTuple):
    """In `Project.areas`, the clauses have their facts filled in."""

    path: str
    span: Span
    lines: dict[str, int]  # of each field
    id: Text
    use: Text  # the id of the library's rule whose clauses it takes
    never: Annotated[str, Field(Form.TEXT, "what must not be done")]
    always: Annotated[str, Field(Form.TEXT, "what to do instead")]
    because: Annotated[str, Field(Form.TEXT, "what went wrong, or would")]
    defects: Values
    case: Line
    tags: Words
    rank: Rank = ""  # empty for a rank that follows use
    added: Date = ""
    enforce: Annotated[tuple[Enforce, ...], Field(Form.RECORDS, record=Enforce)] = ()
    with_references: tuple[str, ...] = ()  # the clauses as they were written, if they name a fact

    @property
    def line(self) -> int:
        return self.span[0]

    @property
    def clauses(self) -> tuple[str, ...]:
        return self.never, self.always, self.because

    @property
    def written_clauses(self) -> dict[str, str]:
        """By name, with `{{ facts.NAME }}` where the file has it."""
        return dict(zip(CLAUSES, self.with_references or self.clauses, strict=True))

    @property
    def sentence(self) -> str:
        stop = "" if self.because.endswith(("!", "?", "。")) else "."
        return f"Never {self.never}, always {self.always}, because {self.because}{stop}"


CLAUSE_HELP = {name: keys_of(Rule)[name].help for name in CLAUSES}


class Area(NamedTuple):
    """The rules of one YAML file, which share a scope."""

    name: str
    path: str
    title: Line
    paths: Values
    rules: Annotated[tuple[Rule, ...], Field(Form.RECORDS, record=Rule)]
    reviewer: Model = ""  # the model of its reviewer agent, if it asks for one

    @property
    def globs(self) -> tuple[str, ...]:
        return texts_of(self.paths)

    @property
    def unscoped(self) -> bool:
        """Whether it applies to every file, and so loads at launch."""
        return Globs(self.globs).unscoped


class Enforced(NamedTuple):
    """An `enforce` item in force: its rule, the item as it was written, and the guard for it."""

    rule: Rule
    item: Enforce
    guard: Guard


def enforced_in(area: Area, layout_prefix: str) -> Iterator[Enforced]:
    for rule in area.rules:
        for item in rule.enforce:
            yield Enforced(rule, item, guard_of(area, rule, item, layout_prefix))


def guard_of(area: Area, rule: Rule, item: Enforce, layout_prefix: str) -> Guard:
    return Guard(
        rule_id=rule.id,
        sentence=rule.sentence,
        source=rule.path,
        kind=item.kind,
        action=item.action,
        pattern=item.content or item.ast or item.command,
        globs=texts_of(item.edit) or area.globs,
        excepted=texts_of(item.excepted),
        layout_prefix=layout_prefix,
    )


class Trigger(NamedTuple):
    """Text, or a file, that words in a prompt bring up."""

    line: int
    id: Line
    title: Line
    tags: Annotated[tuple[str, ...], Field(Form.WORDS, required=True)]
    text: Text
    file: Text
    rank: Rank = ""


class Fact(NamedTuple):
    """A value that is stated once. `value` is empty for a fact that could not be read."""

    name: str
    path: str
    line: int
    value: str = ""
    file: Annotated[str, Field(Form.TEXT, required=True)] = ""
    key: Text = ""
    regex: Regex = ""


def each_pattern(values: Iterable[Value]) -> tuple[Value, ...]:
    """One value may hold several globs, with commas between them."""
    patterns = []
    for value in values:
        patterns += [Value(part, value.line) for part in split_patterns(value.text)]
    return tuple(patterns)


def clause(name: str, text: str) -> str:
    """A clause as it stands in the sentence: on one line, without a leading word or a full stop."""
    text = one_line(text)
    keyword_end = len(name) + 1  # with the colon, comma or space after it
    if text[:keyword_end].lower().rstrip(":, ") == name:
        text = text[keyword_end:].lstrip()
    # "Never do not ..." would say the opposite.
    if name == "never" and (negation := _NEGATION.match(text)):
        text = text[negation.end() :]
    if text.endswith((".", ",", ";")):
        # The dot of `git add .` or `etc...` is part of the text.
        text = re.sub(r"(?<=[^\s./])[.,;]$", "", text)
    return text
