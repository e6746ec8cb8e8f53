"""Touches that a style sheet cannot give."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

MATH_AND_PUNCTUATION = re.compile(r'\(?<span class="math[^"]*">[^<]*</span>[,.;:?)]+')


class VerbatimQuotations(SphinxTransform):
    """Keep the straight quotation marks of a quoted message, so that a search for it succeeds."""

    default_priority = 700  # before Sphinx curls them

    def apply(self, **kwargs: Any) -> None:
        for quotation in self.document.findall(nodes.block_quote):
            quotation["support_smartquotes"] = False


def polish(app: Sphinx, page: str, template: str, context: dict, tree: Any) -> None:
    if "body" in context:
        body = context["body"].replace("<p>Proof. ", "<p><em>Proof.</em> ")
        # Browsers would otherwise begin a line with the comma that follows a formula.
        context["body"] = MATH_AND_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', body)


def setup(app: Sphinx) -> None:
    app.add_transform(VerbatimQuotations)
    app.connect("html-page-context", polish)
