"""Words by which a text says that what it names need not be there today."""

from scarlog.base.lazy_regex import LazyRegex
from scarlog.lint.texts import WrittenText

_EXAMPLE = (
    r"e\.g\.|for example|such as|examples?|(?:specific|single) (?:file|test)s?|例如|示例|範例"
)
_YET_TO_COME = (
    r"creat(?:e|es|ed|ing)|add(?:ing)? (?:a|an|new)|new file|generate[sd]?|writ(?:es|ten)"
    r"|saved?s? (?:to|in|as)|outputs?|planned|future|创建|生成|作成"
)
_MAY_BE_ABSENT = (
    r"(?:git-?)?ignored|untracked|optional|if (?:it )?(?:exists|present)|there is no"
    r"|upstream|(?:other|separate|sibling) repo\w*|❌"
)
_PAST = (
    r"removed|deleted|renamed|moved from|formerly|former|previously|legacy|deprecated|no longer"
    r"|ripped|retired|dropped|gone|instead of|replace[sd]|used to|old"
)
NOT_TODAY = LazyRegex(rf"(?ia)(?<!\w)(?:{_EXAMPLE}|{_YET_TO_COME}|{_MAY_BE_ABSENT}|{_PAST})(?!\w)")
# For a name that git knows as a file of the past, only these explain why it is still cited.
TELLS_OF_THE_PAST = LazyRegex(rf"(?ia)(?<!\w)(?:{_PAST}|{_MAY_BE_ABSENT})(?!\w)")

_SENTENCE_END = LazyRegex(r"(?<!e\.g)(?<!i\.e)[.;!?]\s+|。|, (?=always|because)")


def words_around(text: WrittenText, name: str) -> str:
    """The lead-in and the sentences that hold the name, without the name itself."""
    citing = [sentence for sentence in _SENTENCE_END.split(text.text) if name in sentence]
    return " ".join([text.lead_in, *citing]).replace(name, " ")
