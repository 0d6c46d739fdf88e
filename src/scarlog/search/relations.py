"""A record's relations: those that it states, and those that other records state about it."""

from scarlog.model.lessons import DECISION
from scarlog.search.index import Index, SearchRecord

RELATIONS = ("error", "file", "fix", "mechanism", "defect", "rule", "lesson", "decision", "outcome")


def relations_of(
    index: Index, record: SearchRecord, shapes: dict[str, str]
) -> dict[str, list[str]]:
    """Every relation, empty or not. `shapes` gives a mechanism's name for each of its aliases."""
    found = {name: list(record.relations.get(name, ())) for name in RELATIONS}
    is_rule = record.kind in ("rule", "library")
    if is_rule or record.kind == "defect":
        for other in index.citing("rule" if is_rule else "defect", record.id):
            if other.variety == DECISION:
                found["decision"].append(other.id)
                found["outcome"] += other.relations.get("outcome", [])[:1]
            else:
                found["rule" if other.kind == "library" else other.kind].append(other.id)
    for name in found["defect"]:
        for defect in index.defects_with_id(name):
            found["mechanism"] += defect.relations.get("mechanism", ())
            found["file"] += defect.relations.get("file", ())
    found["mechanism"] = [shapes.get(name, name) for name in found["mechanism"]]
    return {name: list(dict.fromkeys(values)) for name, values in found.items()}
