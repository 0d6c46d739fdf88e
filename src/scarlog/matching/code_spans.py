"""Markdown's code spans. Group 1 is the backticks, and group 2 is the code."""

import re

CODE_SPAN = re.compile(r"(?<![`\\])(`++)(.+?)(?<!`)\1(?!`)", re.DOTALL)
