"""The real formatters, linters and generators, for the tests that have them."""

import shutil
import subprocess

import pytest


def tool(name):
    path = shutil.which(name)
    if path is None:
        pytest.skip(f"{name} is not installed")
    return path


def rulesync():
    path = tool("rulesync")
    if subprocess.run([path, "--version"], capture_output=True).returncode:
        pytest.skip("rulesync does not start: it needs Node.js 22")
    return path
