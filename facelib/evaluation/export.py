"""A table of accuracies as LaTeX, Markdown and CSV. Whatever its names hold stays text."""

import csv
import html
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import pandas as pd
from pylatexenc.latexencode import unicode_to_latex

Destination = str | PathLike[str] | None


def _latex(text: str) -> str:
    escaped = unicode_to_latex(text, unknown_char_warning=False).replace("|", r"\textbar{}")
    escaped = escaped.replace(r"\ensuremath{\pm}", r"$\pm$")  # easier to edit by hand
    # At the start of a row, LaTeX would take [ or * for an option of the line break before it.
    return re.sub(r"^[\[*]", r"{\g<0>}", escaped)


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~{}]", r"\\\g<0>", text)


def spreadsheet_text(text: str) -> str:
    """Text for a CSV cell, with an apostrophe if a spreadsheet would run it as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _deliver(text: str, path: Destination, encoding: str = "utf-8") -> str:
    if path is not None:
        Path(path).write_text(text, encoding=encoding)
    return text


@dataclass(frozen=True, eq=False, repr=False)
class AccuracyTable:
    """What `accuracy_table` returns. Each export gives text, and also writes it to a ``path``.

    Attributes
    ----------
    cells : DataFrame
        The text of each cell, with a row for each method and a column for each protocol.
    note : str
        What the cells mean, and how any dimension was chosen. Every export includes it.
    results : DataFrame
        The rows of `evaluate` behind the cells, with their ``protocol``. Those of one protocol go
        to `summarize`, `paired_comparison` and `predictions`.
    """

    cells: pd.DataFrame
    note: str
    results: pd.DataFrame

    def _rows(self, escape: Callable[[str], str]) -> list[list[str]]:
        rows = [["Method", *self.cells.columns], *self.cells.itertuples()]
        return [[escape(" ".join(str(cell).split())) for cell in row] for row in rows]

    def to_latex(self, path: Destination = None) -> str:
        """A ``table`` with the note as its caption. It needs no LaTeX package."""
        head, *body = (" & ".join(row) + r" \\" for row in self._rows(_latex))
        lines = [r"\begin{table}", r"\centering", rf"\caption{{{_latex(self.note)}}}\smallskip"]
        lines += [rf"\begin{{tabular}}{{l{'c' * self.cells.shape[1]}}}", r"\hline", head, r"\hline"]
        return _deliver(
            "\n".join([*lines, *body, r"\hline", r"\end{tabular}", "\\end{table}\n"]), path
        )

    def to_markdown(self, path: Destination = None) -> str:
        """A pipe table, with the note below it."""
        head, *body = ("| " + " | ".join(row) + " |" for row in self._rows(_markdown))
        rule = "|---|" + "---:|" * self.cells.shape[1]
        return _deliver("\n".join([head, rule, *body, "", self.note, ""]), path)

    def to_csv(self, path: Destination = None) -> str:
        """The cells, with the note as a last column. A name like a formula gains an apostrophe."""
        text, (head, *body) = io.StringIO(), self._rows(spreadsheet_text)
        rows = [[*head, "Note"], *([*row, self.note] for row in body)]
        csv.writer(text, lineterminator="\n").writerows(rows)
        return _deliver(text.getvalue(), path, "utf-8-sig")  # without the mark Excel garbles ±

    def __repr__(self) -> str:
        return f"{self.cells.rename_axis(None).to_string()}\n{self.note}"

    def _repr_html_(self) -> str:
        return f"{self.cells.rename_axis(None).to_html(border=0)}<p>{html.escape(self.note)}</p>"
