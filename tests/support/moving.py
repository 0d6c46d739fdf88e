"""Source files that are long enough to be told apart, and moving them."""

import json


def function(name):
    return (
        f"def {name}(order):\n"
        f"    {name}_rate = look_up_the_rate(order.country, kind='{name}')\n"
        f"    {name}_base = sum(line.price for line in order.lines if line.has_{name})\n"
        f"    return round_half_even({name}_base * {name}_rate)\n\n\n"
    )


def module(*names):
    return "import decimal\n\n\n" + "".join(map(function, names))


def move(repo, old, new):
    (repo / new).parent.mkdir(parents=True, exist_ok=True)
    repo.git("mv", old, new)
    return repo


def defects_of(repo, path):
    context = json.loads(repo.scarlog("context", path, "--format=json").stdout)
    return [defect["id"] for defect in context["defects"]]


def fix(repo, code=0):
    """What `check --fix` did to the sources, as `path: message`."""
    done = json.loads(repo.scarlog("check", "--fix", "--format=json", code=code).stdout)["fixed"]
    return [f"{one['path']}: {one['message']}" for one in done if one["check"] != "stale-output"]
