"""Importing a TOML context file.

Each table with `tags` and `content` becomes a trigger in the hook policy.
"""

import tomllib
from collections.abc import Iterator
from typing import Any

from scarlog.authoring.drafts import Drafts
from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.files import refuse_oversize
from scarlog.base.layout import RECORD_LIMIT
from scarlog.base.text import listing, one_line
from scarlog.credentials.scan import redact
from scarlog.importing.input_files import InputFile
from scarlog.importing.outcome import ImportOutcome
from scarlog.model.rules import RANKS
from scarlog.store.records.policy import read_policy, starter_policy
from scarlog.store.writing import load
from scarlog.store.yaml.edit import insert_items
from scarlog.store.yaml.fields import field_name

_Table = dict[str, Any]


def import_triggers(source: InputFile, drafts: Drafts, outcome: ImportOutcome) -> None:
    project = drafts.project
    triggers = _read_triggers(source, outcome)
    if not triggers:
        remedy = "write [rule_001], then those two keys"
        raise ScarlogError(f"{source.shown} has no table with `tags` and `content`", remedy)
    project.require_adoption()
    path = project.policy_path
    policy = load(project, path) or decode(starter_policy(), path)
    with naming_file(path):
        if new := _not_there_yet(triggers, path, policy):
            policy = policy._replace(text=insert_items(policy, "triggers", new))
            refuse_oversize(policy.encode(policy.text), RECORD_LIMIT)
            read_policy(path, policy.plain, [])  # never write what cannot be read back
            drafts.put(path, policy.text)
            outcome.imported.append(path)


def _read_triggers(source: InputFile, outcome: ImportOutcome) -> list[_Table]:
    try:
        tables = list(_tables("", tomllib.loads(source.text)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ScarlogError(
            f"{source.shown} is not valid TOML: {error}", "repair it, and import it again"
        ) from None
    # tomllib gives no positions, so a table's line is found by its header.
    line_numbers = {line.strip(): number for number, line in enumerate(source.text.split("\n"), 1)}
    triggers = []
    for name, table in tables:
        line = line_numbers.get(f"[{name}]", 1)
        content = table.get("content")
        if not _tags(table) or not isinstance(content, str) or not content.strip():
            outcome.leave_out(source, line, f"[{name}] needs `tags`, and text as its `content`")
            continue
        if lost := _lost_keys(table):
            outcome.leave_out(source, line, f"[{name}]: {listing(lost)} was not carried over")
        text = redact(content)
        if text != content:
            outcome.notes.append(f"[{name}]: a credential in its content was redacted")
        fields = {
            "id": name,
            "title": one_line(str(table.get("title", ""))),
            "tags": _tags(table),
            "rank": _known_rank(table),
            "text": text.strip(),
        }
        triggers.append({key: value for key, value in fields.items() if value})
    return triggers


def _tags(table: _Table) -> tuple[str, ...]:
    """`tags` is a text or a list of texts, and a text may hold several tags between commas."""
    given = table.get("tags") or []
    if not isinstance(given, list):
        given = [given]
    tags = []
    for text in given:
        tags += [one_line(tag) for tag in str(text).split(",")]
    return tuple(filter(None, tags))


def _known_rank(table: _Table) -> str:
    rank = str(table.get("rank", "")).lower()
    return rank if rank in RANKS else ""


def _lost_keys(table: _Table) -> list[str]:
    kept = ["title", "tags", "content"]
    if _known_rank(table):
        kept.append("rank")
    return [f"`{key}`" for key in table if key not in kept]


def _tables(name: str, value: object) -> Iterator[tuple[str, _Table]]:
    """Each table that has `content` or `tags`, at any depth, with its dotted name."""
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield from _tables(f"{name}_{number}", item)
    elif isinstance(value, dict):
        table = {field_name(key): item for key, item in value.items()}
        if "content" in table or "tags" in table:
            yield name or "context", table
        else:
            for key, item in value.items():
                yield from _tables(f"{name}.{key}" if name else key, item)


def _not_there_yet(triggers: list[_Table], path: str, policy: Decoded) -> list[_Table]:
    """The triggers that the policy lacks, each with an id that is free."""
    existing = read_policy(path, policy.plain, []).triggers
    ids = {trigger.id for trigger in existing}
    contents = {(trigger.tags, trigger.text) for trigger in existing}
    new = []
    for trigger in triggers:
        content = (trigger["tags"], trigger["text"])
        if content not in contents:
            trigger_id = _free_id(trigger["id"], ids)
            new.append({**trigger, "id": trigger_id})
            ids.add(trigger_id)
            contents.add(content)
    return new


def _free_id(wanted: str, taken: set[str]) -> str:
    """Every context file starts at `rule_001`, so an id that is taken gets a number."""
    candidate = wanted
    number = 1
    while candidate in taken:
        number += 1
        candidate = f"{wanted}-{number}"
    return candidate
