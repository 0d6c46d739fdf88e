"""Score `scarlog.api.search` at finding the earlier report of a bug.

    python -m bench.recall FOLDER [--semantic]

FOLDER holds `docs.jsonl` (id, title, body) and `queries.jsonl` (title, body, and the `relevant`
ids).
"""

import json
import tempfile
from pathlib import Path

from bench.fixtures import commit_all, write, yaml_fields
from bench.timing import argument_parser
from scarlog import api

_OTHER_FIELDS = {
    "found_by": "tracker",
    "where": "unknown",
    "mechanism": "unclassified",
    "blast_radius": "unmeasured: imported",
    "fix": "unknown",
    "pinned_by": "none: imported",
}


def rows(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def ascii_only(text):
    return text.encode("ascii", "ignore").decode() or "-"


def rank_of_first_relevant(root, query, semantic):
    hits = api.search(root, f"{query['title']}\n{query['body']}", limit=100, semantic=semantic)
    for rank, hit in enumerate(hits, 1):
        if hit.id in query["relevant"]:
            return rank
    return float("inf")


def score(root, data, semantic):
    for report in rows(data / "docs.jsonl"):
        fields = {
            "title": ascii_only(report["title"]),
            "cause": ascii_only(report["body"] or report["title"]),
        }
        write(root, {f"defects/{report['id']}.yaml": yaml_fields(fields | _OTHER_FIELDS)})
    commit_all(root)
    queries = rows(data / "queries.jsonl")
    ranks = [rank_of_first_relevant(root, query, semantic) for query in queries]
    return {
        "recall@5": round(sum(rank <= 5 for rank in ranks) / len(ranks), 3),
        "mrr": round(sum(1 / rank for rank in ranks) / len(ranks), 3),
    }


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("data", type=Path, metavar="FOLDER")
    parser.add_argument("--semantic", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(score(Path(folder), options.data, options.semantic)))
