"""Launch bytes before and after `split --apply`, for each repository of the corpus that is over a budget.

Run as `SCARLOG_DATA=FOLDER python -m bench.split_corpus`.
"""

import json
import os
import tempfile
from pathlib import Path

from tests.support.corpus import corpus_names, rebuild
from tests.support.scratch import SCRIPTS

with tempfile.TemporaryDirectory() as folder:
    path = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"
    os.environ.clear()
    os.environ.update(
        HOME=folder,
        PATH=path,
        EMAIL="dev@example.com",
        GIT_AUTHOR_NAME="Dev",
        GIT_COMMITTER_NAME="Dev",
    )
    print("| Repository | Sections moved | Before | After |\n|---|---|---|---|")
    for name in corpus_names():
        repo = rebuild(name, Path(folder) / name)
        if any(finding["check"] == "budget" for finding in repo.findings()):
            repo.scarlog("init")
            result = json.loads(repo.scarlog("split", "--apply", "--format", "json").stdout)
            sizes = f"{result['launch_bytes_before']:,} | {result['launch_bytes_after']:,}"
            print(f"| {name.replace('__', '/')} | {len(result['sections'])} | {sizes} |")
