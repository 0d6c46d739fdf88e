"""Run `prove` on real fixes, with no setting.

    python -m bench.prove CASES CLONES

CASES is a JSON list of `{"repo": "owner/name", "commit", "test", "expected"}`. CLONES is a folder
with a throwaway clone of each repository, named `owner+name`, whose packages are installed. Each
commit is checked out there by force, and the project's tests are run.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

_ENTRY = """\
found_by: a public history
where: the code that the commit changes
mechanism: unknown
blast_radius: "unmeasured: it is a benchmark"
cause: see the commit
fix: see the commit
fixed_in: "{commit}"
pinned_by: {test}
"""


def result_of(case, clone):
    subprocess.run(["git", "checkout", "-q", "--force", case["commit"]], cwd=clone, check=True)
    (clone / "defects").mkdir(exist_ok=True)
    entry = _ENTRY.format(commit=case["commit"], test=json.dumps(case["test"]))
    (clone / "defects/case.yaml").write_text(entry)
    command = [sys.executable, "-m", "scarlog", "prove", "case", "--format=json"]
    done = subprocess.run(command, cwd=clone, stdout=subprocess.PIPE)
    return json.loads(done.stdout)["results"][0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("clones", type=Path)
    arguments = parser.parse_args()
    outcomes = []
    for case in json.loads(arguments.cases.read_text()):
        clone = arguments.clones / case["repo"].replace("/", "+")
        if not clone.is_dir():
            print(f"NOT RUN: there is no clone at {clone}")
            continue
        start = time.monotonic()
        result = result_of(case, clone)
        seconds = time.monotonic() - start
        outcomes.append(result["verdict"] == case["expected"])
        label = f"{case['repo']} {case['commit'][:8]}"
        print(f"{label:34} {seconds:4.0f} s  {result['verdict']:19} {case['test']}", flush=True)
        if not outcomes[-1]:
            print(f"  expected {case['expected']}: {result['reason']}\n{result['output']}")
    print(f"{sum(outcomes)} of {len(outcomes)} as expected")
    return 0 if outcomes and all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
