"""Write book/bibliography.md from book/references.bib: ``python -m tools.bibliography``.

The page is plain Markdown, so that a citation leads somewhere in JupyterLab too.
"""

from pybtex.database import Entry, parse_file

from .pages import ROOT

PAGE = ROOT / "book" / "bibliography.md"
HEAD = """\
# Bibliography

% Written from references.bib by `python -m tools.bibliography`.

The book reruns five sources: [the PCA tutorial](#tutorial), [the thesis](#thesis),
[Yang et al. (2004)](#yang2004), [Xuan (2014)](#xuan2014) and [Zhou et al. (2015)](#zhou2015).
All the records are also in [a BibTeX file](references.bib).
"""


def record(entry: Entry) -> str:
    field = {
        name: value.replace("{", "").replace("}", "").replace("--", "–")
        for name, value in entry.fields.items()
    }
    authors = ", ".join(map(str, entry.persons.get("author", []))).replace(", others", " et al.")
    venue = field.get("journal") or field.get("booktitle")
    issue = field.get("volume", "") + (f"({field['number']})" if "number" in field else "")
    sentences = [
        f"**{authors}** ({field['year']})" if authors else f"**{field['key']}**",
        field.get("title"),
        ", ".join(filter(None, [venue and f"*{venue}*", issue, field.get("pages")])),
        field.get("publisher"),
        field.get("note"),
        "doi" in field and f"[doi:{field['doi']}](<https://doi.org/{field['doi']}>)",
        "url" in field and f"<{field['url']}>",
    ]
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def page() -> str:
    entries = parse_file(PAGE.with_name("references.bib")).entries
    return HEAD + "".join(f"\n({key})=\n{record(entries[key])}\n" for key in sorted(entries))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
