"""Build a small repository of invented records, from which the report's picture is made.

python -m bench.demo OUT && cd OUT && scarlog report --out report.html
"""

import json
import random
import sys
from datetime import date, timedelta
from pathlib import Path

from bench.fixtures import commit_all, write, yaml_fields

# Each mechanism: a title, its files, and how many days ago each defect was logged.
MECHANISMS = {
    "money-as-float": (
        "A total was a cent out",
        ["billing/total.py", "billing/refund.py"],
        [178, 171, 166, 158, 150, 149, 139, 131],
    ),
    "naive-datetime": (
        "A renewal ran a day early",
        ["billing/renew.py", "jobs/schedule.py"],
        [175, 160, 152, 128, 117, 104, 96, 61, 19, 4],
    ),
    "one-fact-two-places": (
        "The PDF and the screen disagreed",
        ["billing/total.py", "web/invoice.py"],
        [169, 163, 144, 137, 122, 110, 103, 88, 80, 45],
    ),
    "swallowed-error": (
        "A failed upload looked finished",
        ["jobs/upload.py", "web/api.py"],
        [156, 142, 135, 115, 108, 94, 82, 73],
    ),
    "retry-not-idempotent": (
        "A retry charged twice",
        ["billing/charge.py"],
        [124, 67, 52, 31, 11, 2],
    ),
    "stale-cache": ("An old price was shown", ["web/prices.py"], [146, 101, 87, 59, 38]),
    "off-by-one": ("The last page lost a row", ["web/api.py"], [164, 75]),
    "unescaped-input": ("A quote broke the search", ["web/search.py"], [129, 24]),
    "missing-index": ("The order list timed out", ["db/orders.py"], [54]),
    "locale-dependent-parse": ("1.000 was read as one", ["jobs/upload.py"], [16]),
    "order-of-migrations": ("A fresh database did not start", ["db/migrate.py"], [5]),
}
# Each rule: its mechanism, its age in days, never, always, because, and what it blocks.
RULES = {
    "money-in-cents": (
        "money-as-float",
        130,
        "store money as a float",
        "store cents",
        "totals drift",
        r"float\(price",
    ),
    "aware-datetimes": (
        "naive-datetime",
        95,
        "use a naive datetime",
        "pass a zone",
        "renewals ran early",
        "",
    ),
    "one-total": (
        "one-fact-two-places",
        79,
        "add up a total twice",
        "call invoice_total()",
        "copies differ",
        "",
    ),
    "no-bare-except": (
        "swallowed-error",
        72,
        "catch everything",
        "name the error",
        "failures hide",
        "except:",
    ),
    "keys-hold-version": (
        "stale-cache",
        37,
        "cache by id alone",
        "add the version",
        "old prices stayed",
        "",
    ),
}


def demo(root: Path) -> Path:
    rng, today = random.Random(1), date.today()
    files: dict[str, str | bytes] = {
        "lint/scarlog.yaml": "version: 1\n",
        "CLAUDE.md": "@docs/setup.md\n",
    }
    files["CLAUDE.md"] += (
        "An invented line of instructions, to give the file a size that is true to life.\n" * 110
    )
    files["docs/setup.md"] = "An invented line about setting up.\n" * 160
    for mechanism, (title, places, ages) in MECHANISMS.items():
        for age in ages:
            fields = {
                "title": title,
                "date": str(today - timedelta(age)),
                "found_by": rng.choice(["a customer", "code review", "an alert"]),
                "where": f"src/{rng.choice(places)}:{rng.randint(9, 200)}",
                "mechanism": mechanism,
                "blast_radius": f"{rng.randint(2, 40)} of {rng.randint(50, 900)} orders",
                "cause": "an invented cause",
                "fix": "an invented fix",
                "pinned_by": "tests/test_shop.py::test_it"
                if age % 9
                else "none: it needs the live gateway",
            }
            files[f"defects/{mechanism}-{age}.yaml"] = yaml_fields(fields)
    rules = [
        {
            "id": name,
            "never": never,
            "always": always,
            "because": because,
            "added": str(today - timedelta(age)),
        }
        | {
            "defects": [f"{mechanism}-{MECHANISMS[mechanism][2][0]}"],
            "enforce": [{"content": regex}] * bool(regex),
        }
        for name, (mechanism, age, never, always, because, regex) in RULES.items()
    ]
    files["rules/shop.yaml"] = json.dumps({"paths": ["src/**"], "rules": rules}, indent=1)
    write(root, files)
    return commit_all(root)


if __name__ == "__main__":
    print(demo(Path(sys.argv[1])))
