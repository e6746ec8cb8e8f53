"""Rows of prose, which read better one under another than in a table."""

from collections.abc import Mapping, Sequence
from html import escape

import pandas as pd

from .markup import NO_MATH, link, publish


def records(
    data: pd.DataFrame,
    title: str,
    badge: str,
    colors: Mapping[str, str],
    links: Mapping[str, Sequence[str]] | None = None,
    *,
    beside: str | None = None,
    anchors: Sequence[str] | None = None,
) -> None:
    """Display each row as a card. Every value is plain text.

    Parameters
    ----------
    data : DataFrame
    title : str
        The column of headings. Successive rows with the same one stand under it together.
    badge : str
        The column that labels each card. The others are listed below it, unless they are empty.
    colors : mapping
        From each value of ``badge`` to a colour dark enough to carry white text.
    links : mapping, optional
        From a column to one address a row, as in `table`.
    beside : str, optional
        A column to show beside the badge.
    anchors : sequence of str, optional
        Each card's own address on the page.
    """
    html, text, last_heading = [], [], None
    for position, row in enumerate(data.astype(str).to_dict("records")):
        heading, label, note = row.pop(title), row.pop(badge), row.pop(beside, "")
        if heading != last_heading:
            style = "margin:1.4em 0 0;break-after:avoid"
            html.append(f'<p style="{style}"><strong>{escape(heading)}</strong></p>')
            text.append(last_heading := heading)
        color, identity, own_link = escape(colors[label]), "", ""
        if anchors is not None:
            identity = f' id="{escape(anchors[position])}"'
            own_link = link("#", f"#{anchors[position]}")
        html.append(
            f'<div{identity} style="border-left:4px solid {color};padding:0.1em 0 0.1em 0.8em;'
            'margin:0.5em 0;break-inside:avoid;overflow-wrap:anywhere;scroll-margin-top:8em">'
            f'<span style="background:{color};color:white;border-radius:0.3em;'
            f'padding:0.1em 0.5em;font-size:0.8em;white-space:nowrap">{escape(label)}</span> '
            f"{escape(note)} {own_link}"
        )
        text.append(f"  [{label}] {note}")
        for name, value in row.items():
            if value:
                address = links[name][position] if links and name in links else None
                html.append(
                    '<div style="display:flex;gap:0.6em;font-size:0.9em;margin-top:0.15em">'
                    f'<span style="flex:0 0 4.2em;opacity:0.75">{escape(str(name))}</span>'
                    f'<span style="min-width:0">{link(escape(value), address)}</span></div>'
                )
                text.append(f"  {name}: {value}")
        html.append("</div>")
    publish(f'<div class="fl-records {NO_MATH}">{"".join(html)}</div>', "\n".join(text))
