"""Where scarlog's files live in a repository, and how large they may be."""

NESTED = ".scarlog/"
PREFIXES = (NESTED, "")  # in the order in which settings are looked for
FOLDERS = ("defects", "rules", "lint", "hooks")
LIBRARY_LOCK = "library.lock"
MOVED_DOCS = "agent-docs"  # `docs/` is often published, and its build would meet our pages

YAML_ENDINGS = (".yaml", ".yml")
SOURCE_ENDINGS = (*YAML_ENDINGS, ".md")  # records, and the prose of areas
BESIDE_ENDINGS = (".defect.yaml", ".defect.yml")  # entries that stand beside the code

MIB = 1024 * 1024
RECORD_LIMIT = MIB
AREA_SLUG_LENGTH = 30  # of a name that is made from a heading or from a file's name
INSTRUCTION_LIMIT = 4 * MIB
FORMAT_VERSION = 1

_LITTER_STARTS = (".#", "._", "~$", ".~lock.")
_LITTER_ENDS = ("~", "#", ".swp", ".swo", ".DS_Store", "Thumbs.db", "desktop.ini")


class Layout:
    """Paths from the root. `prefix` is empty or `.scarlog/`.

    `settings_file` is the path of the settings, once the repository has them.
    """

    def __init__(self, prefix: str = "", settings_file: str | None = None) -> None:
        self.prefix = prefix
        self.settings_file = settings_file
        self.adopted = settings_file is not None

        self.defects = f"{prefix}defects"
        self.mechanisms = f"{self.defects}/mechanisms"
        self.index_file = f"{self.defects}/INDEX.md"

        self.rules = f"{prefix}rules"
        self.library = f"{self.rules}/library"
        self.lessons = f"{self.rules}/lessons"
        self.templates = f"{self.rules}/templates"

        self.settings_names = _yaml_names(f"{prefix}lint/scarlog")
        self.settings = settings_file or self.settings_names[0]
        self.baseline = f"{prefix}lint/baseline.yaml"

        self.policy_names = _yaml_names(f"{prefix}hooks/policy")
        self.launcher = f"{prefix}hooks/run"

    def in_library(self, path: str) -> bool:
        return path.startswith(f"{self.library}/")

    def is_among_areas(self, path: str) -> bool:
        """Whether it is below `rules/`, and in none of the folders that hold something else."""
        others = (f"{self.library}/", f"{self.lessons}/", f"{self.templates}/")
        return path.startswith(f"{self.rules}/") and not path.startswith(others)

    def is_record(self, path: str) -> bool:
        """Whether this is one of scarlog's own data files, and so no part of the product's code."""
        if path.endswith(BESIDE_ENDINGS) or path in (self.settings, self.baseline):
            return True
        return path.startswith((f"{self.defects}/", f"{self.rules}/"))


def _yaml_names(start: str) -> tuple[str, ...]:
    return tuple(start + ending for ending in YAML_ENDINGS)


SETTINGS_PATHS = (*Layout(NESTED).settings_names, *Layout().settings_names)


def layout_with_settings(settings_file: str) -> Layout:
    if settings_file.startswith(NESTED):
        return Layout(NESTED, settings_file)
    return Layout("", settings_file)


def stem(path: str) -> str:
    """A record's id: its file name without the extension."""
    name = path.rpartition("/")[2]
    if name.endswith(BESIDE_ENDINGS):
        return name.rpartition(".defect.")[0]
    return name.rpartition(".")[0]


def area_name(path: str) -> str:
    """Of an area's file or its prose. That of `rules/backend/money.yaml` is `backend-money`."""
    layout = Layout(NESTED if path.startswith(NESTED) else "")
    if not layout.is_among_areas(path):
        return stem(path)
    return stem(path.removeprefix(f"{layout.rules}/").replace("/", "-"))


def is_litter(path: str) -> bool:
    """Whether an editor or a file manager left it there, as it does `.#api.yaml`."""
    name = path.rpartition("/")[2]
    return name.endswith(_LITTER_ENDS) or name.startswith(_LITTER_STARTS)


def folders_above(path: str) -> list[str]:
    """The outermost first, without the root."""
    parts = path.split("/")
    return ["/".join(parts[:length]) for length in range(1, len(parts))]
