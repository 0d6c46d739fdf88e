"""Where scarlog's files live in a repository."""

from typing import NamedTuple

NESTED = ".scarlog/"
FOLDERS = ("defects", "rules", "lint", "hooks")
YAML_ENDINGS = (".yaml", ".yml")
BESIDE_ENDINGS = (".defect.yaml", ".defect.yml")
SETTINGS_PATHS = tuple(
    f"{prefix}lint/scarlog{ending}" for prefix in (NESTED, "") for ending in YAML_ENDINGS
)

MIB = 1024 * 1024
LIBRARY_LOCK = "library.lock"
RECORD_LIMIT = MIB
INSTRUCTION_LIMIT = 4 * MIB
FORMAT_VERSION = 1

_LITTER_STARTS = (".#", "._", "~$", ".~lock.")
_LITTER_ENDS = ("~", "#", ".swp", ".swo", ".DS_Store", "Thumbs.db", "desktop.ini")


class Layout(NamedTuple):
    """`prefix` is empty or `.scarlog/`. `settings_file` is the settings' path once the repository has them."""

    prefix: str = ""
    settings_file: str | None = None

    @property
    def adopted(self) -> bool:
        return self.settings_file is not None

    @property
    def defects(self) -> str:
        return self.prefix + "defects"

    @property
    def mechanisms(self) -> str:
        return self.prefix + "defects/mechanisms"

    @property
    def index_file(self) -> str:
        return self.prefix + "defects/INDEX.md"

    @property
    def rules(self) -> str:
        return self.prefix + "rules"

    @property
    def library(self) -> str:
        return self.prefix + "rules/library"

    def in_library(self, path: str) -> bool:
        return path.startswith(self.library + "/")

    @property
    def templates(self) -> str:
        return self.prefix + "rules/templates"

    @property
    def settings(self) -> str:
        return self.settings_file or self.prefix + "lint/scarlog.yaml"

    @property
    def baseline(self) -> str:
        return self.prefix + "lint/baseline.yaml"

    def is_record(self, path: str) -> bool:
        """Whether this is one of scarlog's own data files, and so no part of the product's code."""
        if path.endswith(BESIDE_ENDINGS) or path in (self.settings, self.baseline):
            return True
        return path.startswith((self.defects + "/", self.rules + "/"))


def stem(path: str) -> str:
    """A record's id: its file name without the extension."""
    name = path.rpartition("/")[2]
    return (
        name.rpartition(".defect.")[0] if name.endswith(BESIDE_ENDINGS) else name.rpartition(".")[0]
    )


def is_litter(path: str) -> bool:
    """Whether an editor or a file manager left it beside a real file: a lock such as `.#api.yaml`, or `._api.yaml`."""
    return path.endswith(_LITTER_ENDS) or path.rpartition("/")[2].startswith(_LITTER_STARTS)


def folders_above(path: str) -> list[str]:
    """The outermost first, without the root."""
    parts = path.split("/")
    return ["/".join(parts[:length]) for length in range(1, len(parts))]
