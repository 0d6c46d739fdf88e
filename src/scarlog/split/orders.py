"""Whether a text tells the reader to do something. In doubt, it does."""

import re

from scarlog.base.text import lines_of
from scarlog.lint.compare.vocabulary import VERBS
from scarlog.lint.orders import is_order, plain_words
from scarlog.matching.code_spans import CODE_SPAN

_FENCE = re.compile(r"(?ms)^[ \t>]*(```|~~~).*?(?:^[ \t>]*\1|\Z)")
_NEW_STATEMENT = re.compile(r"\s*(?:[-*+|>#]|\d+[.)]\s|$)")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?][*_]*\s+|。")
_SHOUTED = r"(?-i:\b(?:IMPORTANT|CRITICAL|MANDATORY|REQUIRED|WARNING|MUST|NEVER|ALWAYS|DO NOT)\b)"
_FIRM = re.compile(
    rf"(?i){_SHOUTED}|\b(?:should(?:n't)?|shall|make sure|be sure|remember to|have to|you need to"
    r"|(?:is|are) (?:forbidden|prohibited|banned|not allowed|mandatory)|in sync|non-negotiable)\b"
    r"|^\W*(?:important|critical|warning|rule)\b|[⛔🚫]|^[-*\s]*❌"
)
_IN_OTHER_LANGUAGES = re.compile(
    r"(?i)\b(?:niemals|immer|muss|müssen|darf|dürfen|nunca|siempre|sempre|deben?|devem?|jamais"
    r"|toujours|doit|doivent|altijd|nooit|zawsze|nigdy|всегда|никогда|нельзя|должн\w*)\b"
    r"|禁止|不要|不得|不可|不能|不应|不應|严禁|切勿"
    r"|[绝絕]不|必[须須ず]|务必|務必|始[终終]|应[该当]|應[該當]"
    r"|一律|[请請](?!求)|遵[循守]"
    r"|常に|こと(?:。|$)|ないで|てはいけ|てはなら|ください|べき"
    r"|반드시|금지|항상|절대|해야|하지 ?마|할 것|하세요"
)
_MILD_IN_CHINESE = re.compile("避免|优先|優先|确保|確保|使用")  # these also describe
# An order may open any clause. After code and a dash, a verb only says what the code does.
_OPENING_VERB = re.compile(
    r"(?i)(?:^\W*(?:\d+\W+|x\] )?|(?<!code)[:;,—] +)"
    r"(?:only |please |just |first )?([a-z]+) (?![:=]|cases?\b)"
)
_PLAIN_ORDERS = frozenset(
    [
        "use",
        "keep",
        "prefer",
        "avoid",
        "follow",
        "ensure",
        "stick",
        "treat",
        "stay",
        "respect",
        "favor",
        "favour",
        "ask",
        "put",
    ]
)
_HOW_TO = frozenset(
    [
        "run",
        "set",
        "pass",
        "see",
        "open",
        "install",
        "enable",
        "configure",
        "start",
        "stop",
        "read",
        "test",
    ]
)
_ON_AN_OCCASION = re.compile(
    r"(?i)\b(?:before|after|whenever|every time|when(?= you\b| \w+ing\b)|first)\b"
)
# Words such as "in" and "is" belong to other languages too.
_ENGLISH = re.compile(
    r"(?i)\b(?:the|and|or|are|with|from|by|not|when|if|that|this|can|has|have|be|into|each|only|its"
    r"|for|to|of|no longer|uses?|\w{3,}(?:ing|ed|ly|ity|ncy))\b"
)
_TABLE_HEAD = re.compile(r"(?m)^(.*\|.*)\n[ |:]*-[-| :]*$")
_COLUMN_OF_ORDERS = re.compile(
    r"(?i)\b(?:mistakes?|correct|wrong|instead|do|don'?t|bad|good|avoid|rules?|never|always)\b|[❌✅]"
)
_LONG_SENTENCE = 6  # words
_SCRIPTS_WITH_KNOWN_ORDERS = re.compile("[\u3040-\u9fff\uac00-\ud7af]")

# An order about how to work holds whichever files are open.
_ABOUT_WORK = re.compile(
    r"(?i)\b(?:commit(?:ting)?|pushing|force.push|rebase|pull requests?|prs?|deploy(?:ing)?"
    r"|approval|ask (?:the user|first|before)|(?:tell|with) the user|changelog|claude\.md)\b"
    r"|提交|推送|部署|コミット|デプロイ|커밋"
)
_MAY_BE_ABOUT_WORK = re.compile(
    r"(?i)\b(?:commits|push|merg(?:e|ing)|branch|git|publish\w*|releas(?:e|ing)|ask|the user"
    r"|secrets?|credentials?|production|install|restart|kill|run(?:ning)?|readme|docs|tests?)\b"
    r"|用户|使用者"
)
_COMMAND = re.compile(
    r"\s*(?:\$ )?(?:\./\S+ |(?:git|gh|npm|npx|pnpm|yarn|bun|make|just|uv|pip|poetry|pytest|python3?"
    r"|node|bash|cargo|go|docker|composer|mvn|gradle|dotnet|bundle|cd|curl) [^=(])|\s*\./\S+\.sh"
)
_WHEN_TO_TEST = re.compile(
    r"(?i)\b(?:every|all|any|new|changes?|features?|bugs?|fix\w*|before|after|first|tdd|coverage"
    r"|pass\w*|run\w*|required?|(?:write|add|update|have|include) (?:\w+ )?tests?)\b|测试|テスト"
)
_UNIVERSAL = re.compile(
    r"(?i)\b(?:all|every|any|each) (?:new |user-\w+ )?(?:code|files?|changes?|tasks?|functions?"
    r"|text|strings?|copy|features?)\b|\b(?:everywhere|anywhere|codebase|project-wide|repo-wide|outside|elsewhere)\b"
    r"|所有|すべて"
)


def sentences_of(text: str) -> list[str]:
    """Outside code blocks. A list item and a table's row each start a sentence."""
    statements = [""]
    for line in lines_of(without_fences(text)):
        if _NEW_STATEMENT.match(line):
            statements.append("")
        statements[-1] += f" {line.strip()}"
    found = [part.strip() for one in statements for part in _SENTENCE_END.split(one)]
    return [sentence for sentence in found if re.search(r"\w", sentence)]


def orders_in(text: str, is_reference: bool) -> list[str]:
    """In reference text, "Validate the input" mostly says what something does."""
    found = [one for one in sentences_of(text) if _is_order(one, is_reference)]
    if is_table_of_orders(text):
        found += [line for line in lines_of(text) if line.startswith("|")]
    for fence in _FENCE.finditer(text):
        found += [line for line in lines_of(fence[0]) if re.search(rf"{_SHOUTED}|❌", line)]
    return found


def is_table_of_orders(text: str) -> bool:
    """As one with the columns "Mistake" and "Instead" is."""
    return any(map(_COLUMN_OF_ORDERS.search, _TABLE_HEAD.findall(text)))


def _is_order(sentence: str, is_reference: bool) -> bool:
    words = plain_words(sentence)
    if (
        is_order(sentence.replace(" | ", "; "))
        or _FIRM.search(words)
        or _IN_OTHER_LANGUAGES.search(words)
    ):
        return True
    if _is_in_unknown_language(words) or (not is_reference and _MILD_IN_CHINESE.search(words)):
        return True
    verbs = {verb.lower() for verb in _OPENING_VERB.findall(words)} & (VERBS | _PLAIN_ORDERS)
    if verbs & _PLAIN_ORDERS:
        return True
    if sentence.startswith("|"):
        return False
    if verbs and _ON_AN_OCCASION.search(words) and _ABOUT_WORK.search(words):
        return True
    first = _OPENING_VERB.match(words)
    if first and first[1].lower() == "no":
        return not is_reference
    return not is_reference and first is not None and first[1].lower() in verbs - _HOW_TO


def _is_in_unknown_language(words: str) -> bool:
    """Then it may be an order, for all that we know."""
    if _SCRIPTS_WITH_KNOWN_ORDERS.search(words) or _ENGLISH.search(words):
        return False
    clauses = re.split(r"[,|:;()+/—→]| - ", words.replace("code", ""))
    longest = max(len(re.findall(r"[^\W\d_]{2,}", clause)) for clause in clauses)
    return longest >= (_LONG_SENTENCE if words.isascii() else 3) and _has_foreign_letters(words)


def _has_foreign_letters(words: str) -> bool:
    return words.isascii() or any(char.isalpha() and not char.isascii() for char in words)


def is_about_work(order: str, loosely: bool = True) -> bool:
    words = plain_words(order)
    is_plainly = commands_in(order) or _ABOUT_WORK.search(words)
    return bool(is_plainly or (loosely and _MAY_BE_ABOUT_WORK.search(words)))


def commands_in(text: str) -> list[str]:
    code = [span[2] for span in CODE_SPAN.finditer(without_fences(text))]
    for fence in _FENCE.finditer(text):
        code += lines_of(fence[0])
    return list(filter(_COMMAND.match, code))


def without_fences(text: str) -> str:
    return _FENCE.sub("\n", text)


def says_when_to_test(order: str) -> bool:
    """As against how to write a test."""
    return _WHEN_TO_TEST.search(plain_words(order)) is not None


def is_universal(order: str) -> bool:
    return _UNIVERSAL.search(plain_words(order)) is not None


def has_steps(text: str) -> bool:
    return bool(re.search(r"(?m)^\s*2[.)] |^\s*(?:```|~~~)|^\s*- \[ \]", text))


def prose_share(text: str) -> float:
    """How much of it is sentences, as against tables and code."""
    prose = [line for line in lines_of(_FENCE.sub("", text)) if not line.lstrip().startswith("|")]
    return len("".join(prose).strip()) / max(len(text), 1)


def is_english(text: str) -> bool:
    """Or nothing but names."""
    prose = plain_words(_FENCE.sub("", text))
    words = re.findall(r"[^\W\d_]{2,}", prose.replace("code", ""))
    foreign = sum(not word.isascii() for word in words)
    has_grammar = len(_ENGLISH.findall(prose)) >= len(words) / 25
    return foreign <= len(words) / 20 and (has_grammar or not re.search(r"\w\.(?:\s|$)", prose))
