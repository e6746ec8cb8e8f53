"""Curves and interval plots from tidy tables."""

from typing import Any, Literal

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from .palette import line_styles
from .style import INK, STYLE, WIDTH

MOST_MARKERS = 14


def percent_axis(axis: Axis) -> None:
    """Label an axis of shares in per cent, as in ``percent_axis(ax.yaxis)``."""
    axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    axis.set_major_formatter(
        FuncFormatter(lambda share, _: f"{round(100 * share, 6) + 0:g}%".replace("-", "−"))
    )


def _require(data: pd.DataFrame, *columns: str) -> None:
    missing = [column for column in columns if column not in data]
    if missing:
        raise ValueError(f"The table has no column {missing[0]!r}; it has {list(data.columns)}.")
    if data.empty:
        raise ValueError("The table has no rows to draw.")


def _heading(column: str) -> str:
    return column[:1].upper() + column[1:].replace("_", " ").replace("$", r"\$")


@mpl.rc_context(STYLE)
def curves(
    data: pd.DataFrame,
    x: str = "dimension",
    y: str = "accuracy",
    by: str | None = "method",
    *,
    band: Literal["std", "range"] | None = "std",
    xlabel: str | None = None,
    ylabel: str | None = None,
    percent: bool | None = None,
    logx: bool = False,
    legend: Literal["auto", "inside", "right"] | None = "auto",
    ax: Axes | None = None,
) -> Figure:
    """Draw the mean of `y` against `x`, one curve a method, with a band for the spread.

    Parameters
    ----------
    data : DataFrame
        One row a measurement. Rows that share `x` and `by`, such as splits, are averaged.
    x, y, by : str
        Column names. With ``by=None``, or no ``method`` column, there is one curve.
    band : {"std", "range", None}
        One standard deviation either side of the mean, or from the least to the greatest value.
    xlabel, ylabel : str, optional
        The column names by default. These two may hold ``$...$``; names from `data` stay text.
    percent : bool, optional
        Label `y` in per cent. True by default for ``"accuracy"`` and ``"error"``.
    logx : bool
        Make the horizontal axis logarithmic.
    legend : {"auto", "inside", "right", None}
        ``"auto"`` moves the legend to the right of the plot from five curves on.
    ax : Axes, optional
        Where to draw. A new figure by default.

    Returns
    -------
    Figure
    """
    if by == "method" and by not in data:
        by = None
    _require(data, x, y, *([by] if by else []))
    ax = ax or Figure().add_subplot()
    groups = list(data.groupby(by, sort=False, observed=True)) if by else [(y, data)]
    names = [str(name) for name, _ in groups]
    lines = []
    for (_, rows), style in zip(groups, line_styles(names), strict=True):
        values = rows.groupby(x, observed=True)[y]
        mean = values.mean()
        lines += ax.plot(
            mean.index, mean, markevery=0.1 if len(mean) > MOST_MARKERS else 1, **style
        )
        if band and values.size().max() > 1:
            spread = values.std()
            edges = (
                (mean - spread, mean + spread) if band == "std" else (values.min(), values.max())
            )
            ax.fill_between(mean.index, *edges, color=style["color"], alpha=0.13, linewidth=0)
    ax.set(xlabel=_heading(x) if xlabel is None else xlabel)
    ax.set(ylabel=_heading(y) if ylabel is None else ylabel)
    if logx:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:g}")
    elif pd.api.types.is_integer_dtype(data[x]):
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    if y in ("accuracy", "error") if percent is None else percent:
        percent_axis(ax.yaxis)
    if by and legend:
        outside = legend == "right" or (legend == "auto" and len(names) > 4)
        right: dict[str, Any] = {"loc": "center left", "bbox_to_anchor": (1, 0.5)}
        for text in ax.legend(lines, names, **(right if outside else {})).get_texts():
            text.set_parse_math(False)
    return ax.figure.figure  # the root, also when the axes are in a subfigure


@mpl.rc_context(STYLE)
def intervals(
    data: pd.DataFrame,
    value: str = "mean",
    low: str = "low",
    high: str = "high",
    by: str = "method",
    *,
    xlabel: str = "Accuracy",
    percent: bool = True,
    reference: float | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Draw one dot a row with its interval, from top to bottom, and print its value beside it.

    Parameters
    ----------
    data : DataFrame
        One row a method or comparison.
    value, low, high : str
        The columns with the estimate and the two ends of its interval.
    by : str
        The column with the rows' names. The index serves if there is no such column.
    xlabel : str
        What the values measure.
    percent : bool
        Show shares in per cent.
    reference : float, optional
        Where to draw a vertical line, such as zero for differences.
    ax : Axes, optional
        Where to draw. A new figure by default.

    Returns
    -------
    Figure
    """
    _require(data, value, low, high)
    names = [str(name) for name in data.get(by, data.index)]
    ax = ax or Figure(figsize=(WIDTH, 0.75 + 0.32 * len(data))).add_subplot()
    decimals = 1 if data[value].abs().max() >= 1 else 3
    rows = zip(data[value], data[low], data[high], line_styles(names), strict=True)
    for row, (estimate, start, end, style) in enumerate(rows):
        ax.plot([start, end], [row, row], color=style["color"], linewidth=2.2, alpha=0.6)
        ax.plot([estimate], [row], markersize=7, **style)
        ax.annotate(
            (f"{estimate:.1%}" if percent else f"{estimate:.{decimals}f}").replace("-", "−"),
            (1, row),
            xycoords=ax.get_yaxis_transform(),
            xytext=(42, 0),
            textcoords="offset points",
            ha="right",
            va="center",
            fontsize=9,
        )
    if reference is not None:
        ax.axvline(reference, color=INK, linewidth=0.9, linestyle="--", zorder=1)
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set(ylim=(len(names) - 0.4, -0.6), xlabel=xlabel)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.grid(True, axis="both")
    if percent:
        percent_axis(ax.xaxis)
    return ax.figure.figure
