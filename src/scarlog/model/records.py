"""The records that people keep in the repository. Text is held as typed; lines count from 1."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from scarlog.base.patterns import regex
from scarlog.base.text import one_line
from scarlog.matching.field_text import excuse, file_of, files_in, places_in
from scarlog.matching.globs import Globs, split_patterns
from scarlog.model.findings import Span

_NEGATION = regex(r"(?i)(?:(?:do|must|should) ?n[o'’]?t|not to)(?: ever)? ")
DEFECT_FIELDS = ("found_by", "where", "mechanism", "blast_radius", "cause", "fix", "pinned_by")
DEFECT_OPTIONAL = ("title", "date", "trigger", "tags", "broke")
CLAUSES = ("never", "always", "because")
ENFORCE_KINDS = ("content", "command", "edit")
RANKS = ("best", "normal", "worst")  # a tag brings its rule up on the first, second or third match


class Value(NamedTuple):
    """One piece of text and its line."""

    text: str
    line: int


def each_pattern(values: Iterable[Value]) -> tuple[Value, ...]:
    """One value may hold several globs, with commas between them."""
    return tuple(Value(part, value.line) for value in values for part in split_patterns(value.text))


class Defect(NamedTuple):
    """One bug. A field that is missing or malformed is empty here, and reported by the reader."""

    id: str
    path: str
    title: str
    date: str  # ISO 8601
    found_by: str
    where: tuple[Value, ...]
    mechanism: str  # in its one spelling
    blast_radius: str
    cause: str
    fix: str
    pinned_by: tuple[Value, ...]
    trigger: tuple[Value, ...]
    tags: tuple[str, ...]
    broke: tuple[Value, ...]
    lines: dict[str, int]

    @property
    def summary(self) -> str:
        return one_line(self.title or self.cause)

    @property
    def places(self) -> list[str]:
        return places_in(value.text for value in self.where)

    @property
    def files(self) -> list[str]:
        return files_in(value.text for value in self.where)

    @property
    def blamed(self) -> list[str]:
        """For looking a path up: its files, and each text taken whole, since a file's name may hold a comma."""
        return list(dict.fromkeys([*self.files, *(file_of(value.text) for value in self.where)]))

    @property
    def tests(self) -> list[Value]:
        """What `pinned_by` names, without its excuses."""
        return [pin for pin in self.pinned_by if excuse(pin.text, "none") is None]


class Mechanism(NamedTuple):
    """What a team has written down about one shape of bug."""

    name: str
    path: str
    shape: str
    aliases: tuple[str, ...]


class Enforce(NamedTuple):
    """One item of a rule's `enforce`."""

    kind: str  # one of ENFORCE_KINDS
    patterns: tuple[str, ...]  # one regex, or for `edit` the globs
    action: str  # block or warn
    blocks: tuple[Value, ...]
    allows: tuple[Value, ...]
    path: str  # the library's file, where a rule with `use` takes it from there
    line: int


class Trigger(NamedTuple):
    """Text, or a file, that words in a prompt bring up."""

    id: str
    title: str
    tags: tuple[str, ...]
    text: str
    file: str
    rank: str
    line: int


class Rule(NamedTuple):
    id: str
    path: str
    span: Span
    never: str
    always: str
    because: str
    defects: tuple[Value, ...]
    case: str
    tags: tuple[str, ...]
    added: str  # ISO 8601
    lines: dict[str, int]
    pointer: bool = False  # `use: ID`: the clauses are those of the library's rule
    enforce: tuple[Enforce, ...] = ()
    rank: str = ""  # one of RANKS, or empty for a rank that follows use

    @property
    def line(self) -> int:
        return self.span[0]

    @property
    def sentence(self) -> str:
        stop = "" if self.because.endswith(("!", "?", "。")) else "."
        return f"Never {self.never}, always {self.always}, because {self.because}{stop}"


class Area(NamedTuple):
    """The rules of one YAML file, which share a scope."""

    name: str
    path: str
    title: str
    paths: tuple[Value, ...]
    rules: tuple[Rule, ...]
    reviewer: str = ""  # the model of its reviewer agent, if it asks for one

    @property
    def globs(self) -> tuple[str, ...]:
        return tuple(value.text for value in self.paths)

    @property
    def unscoped(self) -> bool:
        """Whether it applies to every file, and so loads at launch."""
        return Globs(self.globs).unscoped


def clause(name: str, text: str) -> str:
    """A clause as it stands in the sentence: on one line, without its own leading word or closing stop."""
    text = one_line(text)
    if text[: len(name) + 1].lower().rstrip(":, ") == name:
        text = text[len(name) + 1 :].lstrip()
    if name == "never" and (
        negation := _NEGATION.match(text)
    ):  # "Never do not ..." would say the opposite
        text = text[negation.end() :]
    # The dot of `git add .` or `etc...` is part of the text.
    return re.sub(r"(?<=[^\s./])[.,;]$", "", text) if text.endswith((".", ",", ";")) else text
