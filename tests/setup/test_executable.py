"""The git hooks, `make rules` and the agent's launcher choose the same scarlog."""

import os

import pytest


def fake_installation(folder):
    folder.mkdir()
    for name in ("scarlog", "scarlog-hook"):
        (folder / name).write_text(f"#!/bin/sh\necho 'ran the {folder.name} one'\n")
        (folder / name).chmod(0o755)
    return folder


@pytest.mark.parametrize("is_on_path", [True, False])
def test_path_comes_before_the_remembered_executable(adopted, tmp_path, is_on_path):
    adopted.scarlog("hooks", "install")
    remembered = fake_installation(tmp_path / "remembered")
    adopted.git("config", "scarlog.executable", remembered / "scarlog")
    folders = [folder for folder in os.get_exec_path() if not os.path.exists(f"{folder}/scarlog")]
    if is_on_path:
        folders.insert(0, str(fake_installation(tmp_path / "nearest")))
    adopted.env["PATH"] = os.pathsep.join(folders)
    outputs = [
        adopted.commit().output,
        adopted.run("make", "-s", "rules").output,
        adopted.run("sh", "hooks/run").output,
    ]
    expected = "ran the nearest one" if is_on_path else "ran the remembered one"
    assert [set(output.splitlines()) for output in outputs] == [{expected}] * 3
