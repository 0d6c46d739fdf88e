"""Launch bytes before and after `split --apply`, for each public repository over a budget.

SCARLOG_DATA=FOLDER python -m bench.split_corpus
"""

import json

from bench.timing import scratch_home
from tests.support.corpus import corpus_names, rebuild

with scratch_home() as home:
    print("| Repository | Sections moved | Before | After |\n|---|---|---|---|")
    for name in corpus_names():
        repo = rebuild(name, home / name)
        if any(finding["check"] == "budget" for finding in repo.findings()):
            repo.scarlog("init")
            result = json.loads(repo.scarlog("split", "--apply", "--format", "json").stdout)
            sizes = f"{result['launch_bytes_before']:,} | {result['launch_bytes_after']:,}"
            print(f"| {name.replace('__', '/')} | {len(result['sections'])} | {sizes} |")
