"""Facts: numbers and names that are stated once, in `rules/facts.yaml` or in the file that really holds them."""

import json
import re
from collections.abc import Mapping
from typing import Any

from scarlog.base.errors import Unreadable
from scarlog.base.layout import YAML_ENDINGS
from scarlog.base.text import did_you_mean, one_line
from scarlog.base.timed_regex import search
from scarlog.model.findings import ERROR, Finding
from scarlog.model.rules import Area, Fact, Rule
from scarlog.store.yaml.fields import Fields, mapping_of
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.tables import read_fields
from scarlog.vcs.snapshot import Snapshot

REFERENCE = re.compile(r"\{\{\s*facts\.([\w-]+)\s*\}\}")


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
    facts = []
    for name, node in mapping_of(parse(text), "the facts").items():
        fact = Fact(name, path, node.line)
        if isinstance(node.value, dict):
            source = Fields(node, f"the fact `{name}`", path, "rule-case", faults)
            source.span = (node.line, node.end)
            fact = fact._replace(**read_fields(source, Fact, unknown_keys=ERROR))
            if source.reported:
                facts.append(Fact(name, path, node.line))
                continue
        elif isinstance(node.value, str):
            fact = fact._replace(value=one_line(node.value))
        if not re.fullmatch(r"[\w-]+", name):
            faults.append(
                _fault(
                    fact, "cannot be referred to by that name", "use letters, digits, `_` and `-`"
                )
            )
        elif not fact.value and not (fact.file and (fact.key or fact.regex)):
            faults.append(
                _fault(fact, "has no value", "give it one, or a `file` with a `key` or a `regex`")
            )
            fact = Fact(name, path, node.line)
        facts.append(fact)
    return facts


def look_up(snapshot: Snapshot, fact: Fact, faults: list[Finding]) -> Fact:
    """The fact with its value, read from its file if it names one."""
    if not fact.file:
        return fact
    try:
        if snapshot.resolve(fact.file) not in snapshot:
            raise Unreadable(
                "there is no such file in the repository", "name a file that git does not ignore"
            )
        text = snapshot.searchable_text(fact.file)
        value = _select(_load(fact.file, text), fact.key) if fact.key else text
        if fact.regex:
            found = search(fact.regex, value, re.MULTILINE)
            value = (found.group(1 if found.re.groups else 0) or "") if found else ""
        if "\ufffd" in value or "\0" in value:
            snapshot.text(fact.file)  # raises, if these stand for bytes that are not UTF-8
        if not value.strip():
            raise Unreadable(
                f"`{fact.regex or fact.key}` gives no text", "correct it, or put the value back"
            )
        return fact._replace(value=one_line(value))
    except Unreadable as error:
        faults.append(
            _fault(fact, f"cannot be read from {fact.file}: {error.message}", error.remedy)
        )
        return fact


def _fault(fact: Fact, problem: str, remedy: str) -> Finding:
    return Finding("rule-case", fact.path, fact.line, f"the fact `{fact.name}` {problem}", remedy)


def _load(path: str, text: str) -> Any:
    """Numbers stay as they were typed: `3.10` is not 3.1."""
    import tomllib

    try:
        if path.endswith(".toml"):
            return tomllib.loads(text, parse_float=str)
        if path.endswith(".json"):
            return json.loads(text, parse_float=str, parse_int=str)
    except (ValueError, RecursionError) as error:
        raise Unreadable(
            f"it cannot be parsed ({error})", "repair it, or find the value with a `regex`"
        ) from None
    if not path.endswith(YAML_ENDINGS):
        raise Unreadable(
            "`key` works in TOML, JSON and YAML alone", "find the value with a `regex`"
        )
    return _plain(parse(text, ours=False))


def _plain(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: _plain(child) for key, child in node.value.items()}
    return [_plain(child) for child in node.value] if isinstance(node.value, list) else node.value


def _select(data: Any, key: str) -> str:
    """Follow a dotted key. A number picks from a list, and a key may itself hold dots."""
    parts = re.sub(r"\[(\d+)\]", r".\1", key).split(".")
    while parts:
        table = {str(n): item for n, item in enumerate(data)} if isinstance(data, list) else data
        table = table if isinstance(table, dict) else {}
        length = next((n for n in range(1, len(parts) + 1) if ".".join(parts[:n]) in table), None)
        if length is None:
            raise Unreadable(
                f"it has no key `{key}`", did_you_mean(parts[0], table, "correct the key")
            )
        data, parts = table[".".join(parts[:length])], parts[length:]
    items = data if isinstance(data, list) else [data]
    if any(item is None or isinstance(item, dict | list) for item in items):
        raise Unreadable(f"`{key}` is not a single value", "name one of the keys below it")
    return ", ".join(str(item).lower() if isinstance(item, bool) else str(item) for item in items)
