"""Adoption in real repositories."""

import pytest

from tests.support.corpus import corpus_names, rebuild


@pytest.mark.parametrize("name", corpus_names())
def test_adoption(name, tmp_path):
    repo = rebuild(name, tmp_path / "repo")
    before = repo.files()
    repo.findings()
    repo.scarlog("init")
    after = repo.files()
    assert [path for path, old in before.items() if not after[path].startswith(old)] == []
    assert repo.found() == []
    repo.commit("Adopt scarlog")
    repo.append("CLAUDE.md", "\n- Never water the office cactus.\n")
    assert [finding["check"] for finding in repo.findings() if finding["check"] != "budget"] == [
        "rule-form"
    ]
