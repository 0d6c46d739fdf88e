"""Sharing out the tokens of a reply among the lines that it adds to the log."""

from scarlog.agents.claude.reply import text_for_model
from scarlog.base.tokens import estimate_tokens
from scarlog.hooks.hook import Hook


def add_costs(hook: Hook) -> None:
    """Each line pays for its own text, if that was sent. The first also pays for the headings."""
    sent = text_for_model(hook.reply, hook.name)
    unpaid = estimate_tokens(sent)
    paying = []
    for line in hook.log_lines:
        line.tokens = 0
        text = hook.texts_of_lines[line] or line.detail
        if text and text in sent:
            sent = sent.replace(text, "", 1)  # two lines may stand for one text
            line.tokens = min(estimate_tokens(text), unpaid)
            unpaid -= line.tokens
            paying.append(line)
    first = paying[0] if paying else hook.log_lines[-1]
    first.tokens = (first.tokens or 0) + unpaid
