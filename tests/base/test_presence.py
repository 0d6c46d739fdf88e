import os
import shutil

import pytest

from scarlog.base.stamps import has_same_presence, presence_of

WATCHED = ["src/a.py", "src/gone.py", "lib/deep/b.py", "new/c.py", "top.py"]


def create(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("text")


@pytest.mark.parametrize(
    ("change", "is_same"),
    [
        (lambda root: create(root / "src/a.py"), True),
        (lambda root: create(root / "src/other.py"), True),
        (lambda root: create(root / "src/gone.py"), False),
        (lambda root: create(root / "new/c.py"), False),
        (lambda root: create(root / "top.py"), False),
        (lambda root: (root / "src/a.py").unlink(), False),
        (lambda root: (root / "lib").rename(root / "pkg"), False),
        (lambda root: shutil.rmtree(root / "src"), False),
    ],
)
def test_only_a_watched_path_that_comes_or_goes_is_a_change(tmp_path, change, is_same):
    create(tmp_path / "src/a.py")
    create(tmp_path / "lib/deep/b.py")
    for folder in ("", "src", "lib/deep"):  # file times are coarser than this test is quick
        os.utime(tmp_path / folder, (0, 0))
    presence = presence_of(str(tmp_path), WATCHED)
    change(tmp_path)
    assert has_same_presence(str(tmp_path), presence) == is_same
