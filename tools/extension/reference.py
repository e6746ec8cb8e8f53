"""Fit the API reference to scikit-learn's conventions."""

import re
from typing import Any

from sphinx.application import Sphinx

from ..reference import is_listed

LITERAL_OR_TRAILING_UNDERSCORE = re.compile(r"(`+[^`]*`+|>>>.*)|(?<=\w)_(?!\w)")


def keep_underscores(app: Sphinx, kind: str, name: str, obj: Any, _: Any, lines: list[str]) -> None:
    """reStructuredText would read a fitted attribute such as ``mean_`` as a link."""
    lines[:] = [
        LITERAL_OR_TRAILING_UNDERSCORE.sub(lambda match: match[1] or r"\_", line) for line in lines
    ]


def skip_plumbing(app: Sphinx, kind: str, name: str, obj: Any, skip: bool, _: Any) -> bool:
    owner = app.env.temp_data["autodoc:class"] if kind == "class" else None
    return skip or not is_listed(obj.fget if isinstance(obj, property) else obj, owner)


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", keep_underscores, priority=600)  # after napoleon
    app.connect("autodoc-skip-member", skip_plumbing)
