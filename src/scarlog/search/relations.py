"""A record's relations: those that it states, and those that other records state about it."""

from scarlog.model.lessons import DECISION
from scarlog.search.index import Index, SearchRecord

RELATIONS = ("error", "file", "fix", "mechanism", "defect", "rule", "lesson", "decision", "outcome")


def relations_of(
    index: Index, record: SearchRecord, shapes: dict[str, str]
) -> dict[str, list[str]]:
    """Every relation, empty or not. `shapes` gives a mechanism's name for each of its aliases."""
    found = {name: list(record.relations.get(name, ())) for name in RELATIONS}
    for other in _records_citing(index, record):
        if other.variety == DECISION:
            found["decision"].append(other.id)
            found["outcome"] += other.relations.get("outcome", [])[:1]  # without the result's text
        elif other.kind == "library":
            found["rule"].append(other.id)
        else:
            found[other.kind].append(other.id)
    for name in found["defect"]:
        for defect in index.defects_with_id(name):
            found["mechanism"] += defect.relations.get("mechanism", ())
            found["file"] += defect.relations.get("file", ())
    found["mechanism"] = [shapes.get(name, name) for name in found["mechanism"]]
    return {name: list(dict.fromkeys(values)) for name, values in found.items()}


def _records_citing(index: Index, record: SearchRecord) -> list[SearchRecord]:
    if record.kind in ("rule", "library"):
        return index.citing("rule", record.id)
    if record.kind == "defect":
        return index.citing("defect", record.id)
    return []
