"""Importing a TOML context file: each table with `tags` and `content` becomes a trigger in the hook policy."""

import tomllib
from collections.abc import Iterator
from typing import Any

from scarlog.authoring.drafts import Drafts
from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import ScarlogError, blaming
from scarlog.base.files import refuse_oversize
from scarlog.base.layout import RECORD_LIMIT
from scarlog.base.text import listing, one_line
from scarlog.credentials.scan import redact
from scarlog.importing.outcome import InputFile, Left, Outcome
from scarlog.model.rules import RANKS
from scarlog.store.records.policy import read_policy, starter_policy
from scarlog.store.writing import load
from scarlog.store.yaml.edit import insert_items
from scarlog.store.yaml.fields import field_name

_KEYS = ("title", "tags", "content", "rank")


def import_triggers(source: InputFile, drafts: Drafts, outcome: Outcome) -> None:
    triggers, project = list(_triggers(source, outcome)), drafts.project
    if not triggers:
        remedy = "write [rule_001], then those two keys"
        raise ScarlogError(f"{source.shown} has no table with `tags` and `content`", remedy)
    project.require_adoption()
    path = project.policy_path
    policy = load(project, path) or decode(starter_policy(), path)
    with blaming(path):
        if new := _not_there_yet(triggers, path, policy):
            policy = policy._replace(text=insert_items(policy, "triggers", new))
            refuse_oversize(policy.encode(policy.text), RECORD_LIMIT)
            read_policy(path, policy.plain, [])  # never write what cannot be read back
            drafts.put(path, policy.text)
            outcome.imported.append(path)


def _triggers(source: InputFile, outcome: Outcome) -> Iterator[dict[str, Any]]:
    try:
        tables = list(_tables("", tomllib.loads(source.text)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ScarlogError(
            f"{source.shown} is not valid TOML: {error}", "repair it, and import it again"
        ) from None
    lines = {line.strip(): number for number, line in enumerate(source.text.split("\n"), 1)}
    for name, table in tables:
        given, content, line = table.get("tags"), table.get("content"), lines.get(f"[{name}]", 1)
        parts = given if isinstance(given, list) else [given or ""]
        tags = tuple(tag for part in parts for tag in map(one_line, str(part).split(",")) if tag)
        if not tags or not isinstance(content, str) or not content.strip():
            outcome.left.append(
                Left(source.shown, line, f"[{name}] needs `tags`, and text as its `content`")
            )
            continue
        rank, title, text = (
            str(table.get("rank", "")).lower(),
            one_line(str(table.get("title", ""))),
            redact(content),
        )
        if lost := [
            f"`{key}`" for key in table if key not in _KEYS or (key == "rank" and rank not in RANKS)
        ]:
            outcome.left.append(
                Left(source.shown, line, f"[{name}]: {listing(lost)} was not carried over")
            )
        if text != content:
            outcome.notes.append(f"[{name}]: a credential in its content was redacted")
        fields = {
            "id": name,
            "title": title,
            "tags": tags,
            "rank": rank if rank in RANKS else "",
            "text": text.strip(),
        }
        yield {key: value for key, value in fields.items() if value}


def _tables(name: str, value: object) -> Iterator[tuple[str, dict[str, Any]]]:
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


def _not_there_yet(
    triggers: list[dict[str, Any]], path: str, policy: Decoded
) -> list[dict[str, Any]]:
    """Every such file starts at `rule_001`, so an id that is taken gets a number."""
    existing = read_policy(path, policy.plain, []).triggers
    ids, contents, new = {t.id for t in existing}, {(t.tags, t.text) for t in existing}, []
    for trigger in triggers:
        if (trigger["tags"], trigger["text"]) not in contents:
            names = (trigger["id"] + f"-{n}" * (n > 1) for n in range(1, len(ids) + 2))
            new.append({**trigger, "id": next(name for name in names if name not in ids)})
            ids.add(new[-1]["id"])
            contents.add((trigger["tags"], trigger["text"]))
    return new
