"""A small history with one repeat, and reading it."""

import json

DAY = 86_400
CART = "src/cart.py"
ROUNDING = (
    "Fix rounding of refunds",
    "Fix rounding when the basket has a coupon",
    "Fix rounding for yen",
)


def cart(rounding=0, shipping=0):
    return (
        f"def total(order):\n    return round_half_even(order.amount, digits={rounding})\n\n\n"
        f"def shipping(order):\n    return courier_rate(order.weight, zone={shipping})\n"
    )


def commit(repo, message, files, days_later=3):
    """Returns its hash."""
    repo._clock += days_later * DAY
    repo.write(files).commit_unchecked(message)
    return repo.git("rev-parse", "HEAD").stdout.strip()


def with_repeat(repo):
    """The hashes of the three fixes of rounding are in `repo.rounding`, the latest first."""
    commit(repo, "Add a cart", {CART: cart()})
    repo.rounding = []
    for number, subject in enumerate(ROUNDING, 1):
        test = f"def test_rounding_{number}():\n    assert total(order) == {number}\n"
        files = {CART: cart(number), f"tests/test_cart_{number}.py": test}
        repo.rounding.insert(0, commit(repo, subject, files))
    repo.shipping = commit(repo, "Fix the zone of Ireland", {CART: cart(3, shipping=1)})
    return repo


def history(repo, *args, **options):
    return json.loads(repo.scarlog("history", "--format=json", *args, **options).stdout)


def subjects(repo, *args):
    return [fix["subject"] for fix in history(repo, *args)["fixes"]]
