"""Facts: numbers and names that are stated once.

A fact's value stands in `rules/facts.yaml`, or is read from the file that really holds it.
"""

import re
from collections.abc import Mapping

from scarlog.base.errors import Unreadable
from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.text import one_line
from scarlog.base.timed_regex import search
from scarlog.model.findings import ERROR, Finding
from scarlog.model.rules import Area, Fact, Rule
from scarlog.store.records.data_files import value_at_key
from scarlog.store.yaml.fields import Fields, mapping_of
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.tables import read_fields
from scarlog.vcs.snapshot import Snapshot

REFERENCE = LazyRegex(r"\{\{\s*facts\.([\w-]+)\s*\}\}")


def with_facts(area: Area, facts: Mapping[str, Fact]) -> Area:
    """The area with each `{{ facts.NAME }}` filled in. This is the only place that does so."""
    rules = tuple(_rule_with_facts(rule, facts) for rule in area.rules)
    return area._replace(title=_substitute(area.title, facts), rules=rules)


def _rule_with_facts(rule: Rule, facts: Mapping[str, Fact]) -> Rule:
    if "{{" not in "".join(rule.clauses):
        return rule
    return rule._replace(
        never=_substitute(rule.never, facts),
        always=_substitute(rule.always, facts),
        because=_substitute(rule.because, facts),
        with_references=rule.clauses,
    )


def _substitute(text: str, facts: Mapping[str, Fact]) -> str:
    def value(reference: re.Match[str]) -> str:
        name = reference[1]
        return facts[name].value if name in facts else reference[0]

    return REFERENCE.sub(value, text)


def read_facts(path: str, text: str, faults: list[Finding]) -> list[Fact]:
    nodes = mapping_of(parse(text), "the facts")
    return [_read_fact(name, node, path, faults) for name, node in nodes.items()]


def _read_fact(name: str, node: Node, path: str, faults: list[Finding]) -> Fact:
    """A fact is a value, or a mapping that says where to find the value."""
    empty = Fact(name, path, node.line)
    if isinstance(node.value, dict):
        source = Fields(node, f"the fact `{name}`", path, "rule-case", faults)
        source.span = (node.line, node.end)
        fact = empty._replace(**read_fields(source, Fact, unknown_keys=ERROR))
        if source.reported:
            return empty
    elif isinstance(node.value, str):
        fact = empty._replace(value=one_line(node.value))
    else:
        fact = empty

    if not re.fullmatch(r"[\w-]+", name):
        remedy = "use letters, digits, `_` and `-`"
        faults.append(_fault(fact, "cannot be referred to by that name", remedy))
        return fact
    has_source = fact.file and (fact.key or fact.regex)
    if not fact.value and not has_source:
        remedy = "give it one, or a `file` with a `key` or a `regex`"
        faults.append(_fault(fact, "has no value", remedy))
        return empty
    return fact


def look_up(snapshot: Snapshot, fact: Fact, faults: list[Finding]) -> Fact:
    """The fact with its value, read from its file if it names one."""
    if not fact.file:
        return fact
    try:
        return fact._replace(value=_value_in_file(snapshot, fact))
    except Unreadable as error:
        problem = f"cannot be read from {fact.file}: {error.message}"
        faults.append(_fault(fact, problem, error.remedy))
        return fact


def _value_in_file(snapshot: Snapshot, fact: Fact) -> str:
    if snapshot.resolve(fact.file) not in snapshot:
        remedy = "name a file that git does not ignore"
        raise Unreadable("there is no such file in the repository", remedy)
    value = snapshot.searchable_text(fact.file)
    if fact.key:
        value = value_at_key(fact.file, value, fact.key)
    if fact.regex:
        value = _first_match(fact.regex, value)
    if "\ufffd" in value or "\0" in value:
        snapshot.text(fact.file)  # raises, if these stand for bytes that are not UTF-8
    if not value.strip():
        remedy = "correct it, or put the value back"
        raise Unreadable(f"`{fact.regex or fact.key}` gives no text", remedy)
    return one_line(value)


def _first_match(regex: str, text: str) -> str:
    """The first group of the match, or all of it if the regex has no group."""
    found = search(regex, text, re.MULTILINE)
    if not found:
        return ""
    if found.re.groups:
        return found[1] or ""
    return found[0]


def _fault(fact: Fact, problem: str, remedy: str) -> Finding:
    return Finding("rule-case", fact.path, fact.line, f"the fact `{fact.name}` {problem}", remedy)
