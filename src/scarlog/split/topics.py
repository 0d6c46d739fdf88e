"""What a heading says about the text below it."""

import re
from collections.abc import Iterable

from scarlog.matching.code_spans import CODE_SPAN

STANDING = "standing"  # how to behave, in any task: nothing moves
ORIENTING = "orienting"  # what an agent needs first, such as commands
CONVENTION = "convention"  # how code is written: it may move only to where it applies
PROCEDURE = "procedure"
REFERENCE = "reference"
UNKNOWN = "unknown"


def _pattern(words: str, unspaced: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![a-z])(?:{words})(?![a-z])|{unspaced}")


# These count in a heading's remark too, as in "Releases (MANDATORY)".
_STRESSED = _pattern(
    r"critical|important|mandatory|non-negotiable|must\S*|never|always|do not|don'?ts?|forbidden"
    r"|required|bans?|banned|every time|read (?:this )?first"
    r"|wichtig\w*|importante?s?|obligatori\w+|obrigat\w+",
    "必读|必讀|必须|必須|禁止|重要|厳守|필수|금지|중요|[Вв]ажн|[Оо]бязательн",
)
_STANDING = _pattern(
    r"prohibited|safety|hard rules?|golden rules?|guardrails|boundaries|philosophy|principles?"
    r"|discipline|behaviou?r(?:al)? (?:rules|guidelines)|^communication|personality|tone|ethos"
    r"|autonom\w+ operation|escalation|sessions? (?:start|end)|definition of done"
    r"|before (?:you|\w+ing|every|any)|after (?:each|every|any)|git$|git (?:flow|usage|hygiene)"
    r"|git (?:and|&|\w+s$)|commits?|committing|branch(?:es|ing)?|pull requests?|prs?|code review"
    r"|secrets?|(?:dev\w*|daily|git|required) workflows?$|^workflows?$|persistent memory"
    r"|pre-(?:push|commit)|asking|clarif\w+|issue (?:track\w+|labels)|triage|labels$"
    r"|(?<!release )(?<!deployment )checklists?",
    "原则|原則|工作流|提交|版本控制|语言|語言|言語|ワークフロー|コミット|원칙|커밋",
)
_PROCEDURE = _pattern(
    r"^(?:how[ -]to|adding|add an?|creating|create an?|implementing an?|writing an?|releasing"
    r"|publishing|deploying|cutting a|upgrading|migrating|regenerating|setting up|verifying"
    r"|(?:updating|handling|debugging|profiling|configuring|extending|generating|resolving)(?= \w))"
    r"|(?:release|deploy\w*|publish\w*) (?:process|procedure|steps|checklist|flow)"
    r"|runbook|playbook",
    "如何|手順|追加方法|发布流程|發布流程",
)
_RULES = _pattern(
    r"rules?|conventions?|guidelines?|guidance|standards?|styles?|practices|polic(?:y|ies)|gotchas?"
    r"|pitfalls?|caveats?|invariants?|lessons?|learnings?|mistakes|instructions|preferences|regeln?"
    r"|konventionen|reglas|regras|règles|convenciones",
    "规[则范约]|規[則範約]|约定|約定|注意|标准|標準|ルール|方針|규칙|주의|[Пп]равил",
)
_HABITS = _pattern(
    r"patterns?|constraints?|requirements?|notes?|tips|naming|formatting|comments|imports|typing"
    r"|logging|i18n|error handling|internationali[sz]ation|accessibility|design system|styling"
    r"|security|tests?|testing|coverage|^(?:code )?quality$|dependencies|versioning"
    r"|^docs$|working (?:on|with|in)|cross-platform|budgets?|terminology|vocabulary"
    r"|vernacular|import paths|not",
    "要求|测试|テスト",
)
_ORIENTING = _pattern(
    r"^(?:project |repo\w* )?overview|about|what (?:this|it) is|what is|purpose|mission|^summary"
    r"|introduction|quick ?(?:start|reference|command)|getting started"
    r"|prerequisites?|(?:tech\w* )?stack"
    r"|(?<!cli )(?<!slash )commands|^build(?:ing)?(?! stat)|lint\w*"
    r"|^running|^development$|befehle|comandos"
    r"|commandes|tool (?:usage|use)|tooling|read(?:ing)? order|start here",
    "命令|概[述要览]|總覽|总览|简介|簡介|コマンド|개요|명령|[Кк]оманд",
)
_REFERENCE = _pattern(
    r"architect\w*|architektur|arquitec?tura|structure|struktur|estructura|estrutura|layout"
    r"|director(?:y|ies)|key files|components|modules|packages|libraries|endpoints?|routes|apis?"
    r"|cli|schemas?|data (?:model|flow)s?|configuration|config|environment variables|env vars"
    r"|reference|glossary|features|history|changelog|recent changes|roadmap|status|state$"
    r"|active technologies|implementation details|internals|troubleshooting|pipeline|events"
    r"|installation|where \w+ lives?|index",
    "架构|架構|结构|結構|目录|目錄|配置|接口|状态|狀態|安[装裝]|構成|構造|アーキテクチャ|구조|아키텍처"
    "|[Аа]рхитектур|[Сс]труктур",
)
_ABOUT_THE_FILE = re.compile(r"(?i)\b(?:claude|agents)\.md\b|\bthis file\b")
_EVERYDAY = _pattern(
    r"build\w*|tests?|testing|lint\w*|format\w*|run\w*|dev\w*|install\w*|type.?check\w*|checks?"
    r"|quality|common|essential|basic|core|main|general|local|root|frontend|backend",
    r"[^\x00-\x7f]{2}",
)
_TESTS = _pattern(r"tests?|testing", "测试|テスト")
_PATTERNS = (
    (STANDING, _STANDING),
    (PROCEDURE, _PROCEDURE),
    (CONVENTION, _RULES),
    (CONVENTION, _HABITS),
    (ORIENTING, _ORIENTING),
    (REFERENCE, _REFERENCE),
)


def is_everyday_command(heading: str) -> bool:
    return _EVERYDAY.search(heading) is not None


def is_about_tests(headings: Iterable[str]) -> bool:
    return any(_TESTS.search(_main_words(heading)) for heading in headings)


def topic_of(heading: str, is_for_some_files: bool = False) -> str:
    """What is critical in one area is still about that area."""
    if _STRESSED.search(CODE_SPAN.sub("", heading)):
        is_about_work = _STANDING.search(_main_words(heading))
        return CONVENTION if is_for_some_files and not is_about_work else STANDING
    if _ABOUT_THE_FILE.search(heading):
        return STANDING
    words = _main_words(heading)
    return next((topic for topic, pattern in _PATTERNS if pattern.search(words)), UNKNOWN)


def _main_words(heading: str) -> str:
    """Without remarks and the names of files."""
    title = short_title(CODE_SPAN.sub("code", heading).replace("_", " "))
    return re.sub(r"^[\d.]+ |\S+\.\w+", "", title).strip()


def topic_under(headings: list[str], first_scoped: int) -> str:
    """The nearest heading that says anything decides, unless one above it is more cautious.

    The headings from the position `first_scoped` on stand below one that names some files.
    """
    topic = UNKNOWN
    is_under_rules = False
    for position, heading in enumerate(headings):
        own = topic_of(heading, position >= first_scoped)
        if topic != STANDING and own != UNKNOWN and not (is_under_rules and own == REFERENCE):
            topic = own
        is_under_rules |= _RULES.search(_main_words(heading)) is not None
    return topic


def short_title(heading: str) -> str:
    """Without emoji, emphasis and remarks."""
    title = re.split(r"\s[—–-]\s|[(（]", heading, maxsplit=1)[0]
    title = CODE_SPAN.sub(r"\2", title)
    return " ".join(re.sub(r"[^\w\s&/+.'-]", " ", title).split()) or heading
