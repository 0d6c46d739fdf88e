"""Hints: texts that are brought up when their cue shows in a prompt, a failure or a file's path.

Rule tags, policy triggers, entries, lessons and captures all compile to these types.
"""

from collections.abc import Iterable

PROMPT = "prompt"
FAILURE = "failure"
FILE = "file"


class Hint:
    def __init__(
        self,
        *,
        name: str,
        text: str,
        source: str,
        written: float = 0,
        fixed_rank: int = 0,
        sentence: str = "",
        rendered_in: tuple[str, ...] = (),
        is_lesson: bool = False,
        why: str = "",
    ) -> None:
        self.name = name
        self.text = text
        self.source = source  # where to read more
        self.written = written  # as `time.time()`, or 0 if that is not known
        self.fixed_rank = fixed_rank  # the matches that it needs, or 0 if that follows its age
        self.is_lesson = is_lesson
        self.why = why  # what brought it up this time
        # For a rule: an agent that has loaded the sentence in one of these files needs no hint.
        self.sentence = sentence
        self.rendered_in = rendered_in


class Cue:
    """Phrases that bring a hint up if all of them show. It is filed under one of their words."""

    def __init__(self, *, hint: str, word: str, phrases: tuple[str, ...]) -> None:
        self.hint = hint
        self.word = word
        self.phrases = phrases


class Observation:
    """Something that an agent has met, normalised in the same way as the cues of its kind."""

    def __init__(self, kind: str, text: str, words: set[str]) -> None:
        self.kind = kind
        self.text = text
        self.words = words

    def shows(self, cue: Cue) -> bool:
        return all(phrase in self.text for phrase in cue.phrases)

    def reason_for(self, cue: Cue) -> str:
        """For the log, in the normalised words that matched."""
        if self.kind == FILE:
            return f"the agent opened {self.text}"
        place = "prompt" if self.kind == PROMPT else "command's output"
        return f'the {place} has "{" ".join("".join(cue.phrases).split())}"'


def cues_by_hint(observation: Observation, cues: Iterable[Cue]) -> dict[str, list[Cue]]:
    """The cues that the observation shows, by the name of their hint."""
    shown: dict[str, list[Cue]] = {}
    for cue in cues:
        if observation.shows(cue):
            shown.setdefault(cue.hint, []).append(cue)
    return shown


# Each kind imports its normaliser itself, since a hook meets only one kind.


def prompt_observation(prompt: str) -> Observation:
    from scarlog.matching.tags import phrase_of

    text = phrase_of(prompt)
    return Observation(PROMPT, text, set(text.split()))


def tag_cues(hint: str, tags: Iterable[str]) -> list[Cue]:
    from scarlog.matching.tags import phrase_of

    cues = []
    for phrase in dict.fromkeys(map(phrase_of, tags)):
        if phrase.strip():
            rarest = max(phrase.split(), key=len)  # or every prompt would load those with "the"
            cues.append(Cue(hint=hint, word=rarest, phrases=(phrase,)))
    return cues


def failure_observation(output: str) -> Observation:
    from scarlog.matching.error_output import comparable_output

    text = comparable_output(output)
    return Observation(FAILURE, text, set(text.split()))


def error_cues(hint: str, triggers: Iterable[str]) -> list[Cue]:
    """Only the error's own words count. A merely similar error would get the wrong fix."""
    from scarlog.matching.error_output import patterns_of
    from scarlog.matching.error_signature import distinctive_words

    cues = []
    for trigger in triggers:
        for phrases in patterns_of(trigger):
            cues.append(Cue(hint=hint, word=distinctive_words(phrases)[0], phrases=phrases))
    return cues


def file_observation(path: str) -> Observation:
    from scarlog.base.layout import folders_above

    return Observation(FILE, path, {path, *(f"{folder}/" for folder in folders_above(path))})


def file_cues(hint: str, paths: Iterable[str]) -> list[Cue]:
    """A path that ends in `/` is a folder, and shows in every file below it."""
    return [Cue(hint=hint, word=path, phrases=(path,)) for path in paths]
