import pytest

from tests.support.scratch import Scratch


@pytest.fixture(autouse=True)
def installed_commands(monkeypatch):
    """These tests are about the process itself, so they start the installed commands."""
    monkeypatch.setattr(Scratch, "starts_processes", True)
