"""Paths and text in any script, where the locale is not UTF-8."""

import json
import shutil

import pytest

from tests.support.hook_events import FLOATS, NO_VENDOR, Agent
from tests.support.scratch import Scratch, area, entry


@pytest.fixture(params=["C", "de_DE.ISO-8859-1"])
def shop(request, tmp_path):
    repo = Scratch.create(tmp_path / "Läden 店")
    repo.env = {
        "LC_ALL": request.param,
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "LOCPATH": str(tmp_path),
    }
    if request.param != "C":
        build = ("localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / request.param)
        if not shutil.which("localedef") or repo.run(*build, code=None).returncode:
            pytest.skip("a Latin-1 locale cannot be built here")
    rules = area(
        FLOATS, {**NO_VENDOR, "enforce": [{"edit": ["外部/**"]}]}, paths=["請求/**", "外部/**"]
    )
    files = {"請求/合計.py": "", "外部/é.py": "", "rules/請求.yaml": rules}
    repo.write(
        {
            **files,
            "defects/合計.yaml": entry(
                title="合計 🎉", where="請求/合計.py", pinned_by="'none: a demo'"
            ),
        }
    )
    repo.commit()
    return repo.adopt()


def test_hooks_judge_paths_in_any_script(shop):
    shop.scarlog("hooks", "install")
    agent = Agent(shop)
    assert "money-in-cents" in agent.write("請求/合計.py", "x = float(price)  # é").denied
    assert "leave-vendor" in agent.bash("echo 1 > 外部/é.py").denied
    assert (
        "合計 🎉"
        in agent.send(
            "PostToolUse.Read", tool_input={"file_path": str(shop / "請求/合計.py")}
        ).context
    )
    assert not agent.write("請求/合計.py", "x = 1").text


def test_commands_take_paths_in_any_script(shop):
    shop.write(
        {"../古い/規則.md": "- Never log café names, always log ids, because names leaked.\n"}
    )
    shop.scarlog("import", "../古い")
    shop.scarlog("split", "--plan", "../計画.yaml")
    shop.scarlog("split", "--plan", "../計画.yaml", "--apply")
    shop.scarlog("report", "--out", "../報告.html")
    assert "Never log café names" in shop.read("../報告.html")
    found = json.loads(shop.scarlog("context", "合計.py", "--format=json", cwd="請求").stdout)
    assert [defect["id"] for defect in found["defects"]] == ["合計"]
    assert "合計 🎉" in shop.scarlog("search", "--file", "請求").stdout


@pytest.mark.parametrize("shop", ["de_DE.ISO-8859-1"], indirect=True)
def test_an_argument_may_be_typed_in_the_locales_encoding(shop):
    assert "title: Größe" in shop.read(shop.new(title="Gr\udcf6\udcdfe").stdout.strip())


def test_the_api_needs_no_restart(shop):
    code = (
        "from scarlog import api\n"
        "print(ascii([api.render('.'), [hit.path for hit in api.search('.', 'PDF')]]))"
    )
    (shop / ".claude/rules/請求.md").unlink()
    assert shop.run("python", "-c", code).stdout.strip() == ascii(
        [[".claude/rules/請求.md"], ["defects/合計.yaml"]]
    )
