"""What we say loads is what the client sends."""

import json

from tests.support.import_spellings import SPELLINGS
from tests.support.settings_exclusions import EXCLUSIONS, FILES


def test_imports(client):
    for number, (spelling, _) in enumerate(SPELLINGS):
        text = spelling.replace("FILE", f"part{number}.txt")
        client.repo.write({f".claude/rules/r{number}.md": f"{text}\n"})
        client.repo.write({f".claude/rules/part{number}.txt": f"MARK{number}END\n"})
    sent = client.run().sent()
    observed = [(text, f"MARK{number}END" in sent) for number, (text, _) in enumerate(SPELLINGS)]
    assert observed == SPELLINGS


def test_exclusions(client):
    client.repo.write(FILES)
    observed = []
    for pattern, _ in EXCLUSIONS:
        client.repo.write({".claude/settings.json": json.dumps({"claudeMdExcludes": [pattern]})})
        sent = client.run().sent()
        observed.append((pattern, [path for path in FILES if f"Text of {path} " not in sent]))
    assert observed == EXCLUSIONS
