"""A comparison as text, as a CSV file and as a figure."""

import io
import textwrap
import warnings

from ..data.faces import describe_people
from ..evaluation.export import spreadsheet_text
from .output import printable
from .study import Outcome


def _protocol(outcome: Outcome) -> str:
    faces = outcome.faces
    height, width = faces.images.shape[1:]
    return (
        f"{len(faces)} images of {len(faces.people)} people at {height}x{width}; "
        f"{outcome.k} per person for training; {outcome.n_splits} random splits"
    )


def _people(outcome: Outcome) -> str:
    return printable(f"People: {describe_people(outcome.faces.labels)}")


def as_text(outcome: Outcome, source: str) -> str:
    """The table for a terminal, with the notes needed to read it."""
    table = outcome.table
    lines = [printable(source), _protocol(outcome), _people(outcome)]
    if outcome.left_out:
        people = ", ".join(f"{person} ({count})" for person, count in outcome.left_out.items())
        lines.append(printable(f"Left out, with fewer than {outcome.k + 1} images: {people}"))
    lines += ["", f"{'Method':<14}{'Accuracy':>8}   {'95% interval':<17}Points behind the best"]
    for rank, row in enumerate(table.to_dict("records")):
        interval = f"{100 * row['low']:5.1f} to {100 * row['high']:5.1f}"
        gap, least, most = (0 - 100 * row[name] for name in ("gap", "gap_high", "gap_low"))
        behind = f"{gap:4.1f}  ({least:.1f} to {most:.1f}){' *' if least > 0 else ''}"
        line = f"{row['method']:<14}{row['mean']:>8.1%}  {interval:<18}{behind if rank else ''}"
        lines.append(line.rstrip())
    lines += ["", "* marks a significant gap: its interval leaves out zero."]
    if len(outcome.faces.people) < 10:
        lines.append(
            "The intervals speak of other people like these, so few people make them wide."
        )
    for reason in dict.fromkeys(outcome.failures.values()):
        names = [name for name, why in outcome.failures.items() if why == reason]
        lines.append(printable(f"Not run: {', '.join(names)}. {reason}"))
    return "\n".join(lines)


def as_csv(outcome: Outcome, source: str) -> bytes:
    """The table and its protocol, in the UTF-8 that spreadsheets recognise."""
    table = outcome.table.assign(
        source=spreadsheet_text(printable(source)),
        images=len(outcome.faces),
        people=len(outcome.faces.people),
        train=outcome.k,
        splits=outcome.n_splits,
    )
    return table.to_csv(index=False, float_format="%.6f").encode("utf-8-sig")


def as_figure(outcome: Outcome, source: str, format: str) -> tuple[bytes, str]:
    """Each method's accuracy and interval, and the characters that no installed font can draw."""
    from ..display import intervals  # matplotlib takes a second to import
    from .fonts import fonts_for

    lines = [printable(source), _protocol(outcome), *textwrap.wrap(_people(outcome), 70)]
    title = "\n".join(lines)
    families, missing = fonts_for("".join(lines))
    figure = intervals(outcome.table, xlabel="Accuracy, with its 95% interval")
    figure.set_figheight(figure.get_figheight() + 0.17 * len(lines))
    figure.suptitle(title, parse_math=False, fontsize=10, fontfamily=families)
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(buffer, format=format, dpi=180)
    return buffer.getvalue(), missing
