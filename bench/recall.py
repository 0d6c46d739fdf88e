"""Score `scarlog.api.search` at finding the earlier report of a bug.

    python bench/recall.py FOLDER [--semantic]

FOLDER holds `docs.jsonl` (id, title, body) and `queries.jsonl` (title, body, and the `relevant` ids).
"""

import argparse
import json
import tempfile
from pathlib import Path

from fixtures import commit_all, write, yaml_fields

from scarlog import api

_FILLER = {
    "found_by": "tracker",
    "where": "unknown",
    "mechanism": "unclassified",
    "blast_radius": "unmeasured: imported",
}
_FILLER |= {"fix": "unknown", "pinned_by": "none: imported"}


def rows(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def score(root: Path, data: Path, semantic: bool) -> dict[str, float]:
    for report in rows(data / "docs.jsonl"):
        texts = {"title": report["title"], "cause": report["body"] or report["title"]}
        fields = {
            key: text.encode("ascii", "ignore").decode() or "-" for key, text in texts.items()
        }
        write(root, {f"defects/{report['id']}.yaml": yaml_fields(fields | _FILLER)})
    commit_all(root)
    ranks = []
    for query in rows(data / "queries.jsonl"):
        hits = api.search(root, f"{query['title']}\n{query['body']}", limit=100, semantic=semantic)
        ranks.append(
            next((n for n, hit in enumerate(hits, 1) if hit.id in query["relevant"]), float("inf"))
        )
    return {
        "recall@5": round(sum(rank <= 5 for rank in ranks) / len(ranks), 3),
        "mrr": round(sum(1 / rank for rank in ranks) / len(ranks), 3),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path, metavar="FOLDER")
    parser.add_argument("--semantic", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(score(Path(folder), options.data, options.semantic)))
