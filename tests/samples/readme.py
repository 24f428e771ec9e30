"""Reads the parts of a Markdown page."""

import re
import textwrap

FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def code_blocks(text, *languages):
    blocks = FENCE.findall(text)
    return [textwrap.dedent(body) for _, language, body in blocks if language in languages]


def without_code_blocks(text):
    return FENCE.sub("", text)


def section(text, title):
    """What stands between a second-level heading and the next."""
    match = re.search(rf"^## {re.escape(title)}\n(.*?)(?=^## |\Z)", text, re.MULTILINE | re.DOTALL)
    if not match:
        raise AssertionError(f"there is no section called {title!r}")
    return match[1]
