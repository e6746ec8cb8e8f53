"""Number what `facelib.display` writes, and the equations that comments in code cite."""

import re
from collections import Counter
from typing import Any

from sphinx.application import Sphinx

PLACEHOLDER = re.compile(r'<span class="fl-number" data-kind="(\w+)"></span>')
COMMENT = re.compile(r'<span class="c1">[^<]*</span>')
EQUATION_LABEL = re.compile(r"\beq-[\w-]+")


def number_captions(app: Sphinx, page: str, template: str, context: dict, tree: Any) -> None:
    if "body" not in context:
        return
    chapter = app.env.toc_secnumbers.get(page, {}).get("", ())
    counts: Counter[str] = Counter()

    def number(match: re.Match[str]) -> str:
        kind = match[1]
        counts[kind] += 1
        return f'<span class="fl-number">{kind} {chapter[0]}.{counts[kind]}</span> '

    context["body"] = PLACEHOLDER.sub(number if chapter else "", context["body"])


def number_equations(app: Sphinx, page: str, template: str, context: dict, tree: Any) -> None:
    """A reader of the site knows an equation by its number, so a comment's label becomes that."""
    equations = app.env.domaindata["math"]["objects"]

    def link(label: re.Match[str]) -> str:
        if label[0] not in equations:  # a preview lacks the other chapters
            return label[0]
        home, anchor = equations[label[0]][0], f"equation-{label[0]}"
        number = ".".join(map(str, app.env.toc_fignumbers[home]["displaymath"][anchor]))
        address = app.builder.get_relative_uri(page, home)
        return f'<a href="{address}#{anchor}">equation ({number})</a>'

    if "body" in context:
        context["body"] = COMMENT.sub(lambda c: EQUATION_LABEL.sub(link, c[0]), context["body"])


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", number_equations)
    app.connect("html-page-context", number_captions)
