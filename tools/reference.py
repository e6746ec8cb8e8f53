"""Write book/reference.ipynb from book/api.md and the docstrings: ``python -m tools.reference``.

JupyterLab cannot run Sphinx's autodoc, so the notebooks' links lead to these entries there.
"""

import inspect
import pkgutil
import re
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook, new_raw_cell

from .cells import blocks
from .links import for_jupyterlab
from .pages import BOOK, REFERENCE, write
from .tidy import METADATA

ENTRY = re.compile(r"auto(?:class|function|module|data):: (\S+)")


def described(name: str, thing: Any) -> str:
    """A name with its parameters and their defaults, and then its docstring."""
    if callable(thing):
        parameters = inspect.signature(thing).parameters.values()
        bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
        name += re.sub(r" at 0x\w+", "", str(inspect.Signature(bare)))
    return f"{name}\n\n{inspect.getdoc(thing) or ''}".replace("``", "`")


def is_listed(member: Any, owner: str | None) -> bool:
    """Whether a member of the class called `owner` is a function that the library describes."""
    if not (inspect.isfunction(member) and member.__module__.startswith("facelib")):
        return False
    if member.__name__ == "find_axes":  # a hook for subclasses, which no built-in method uses
        return member.__qualname__ == f"{owner}.find_axes"
    return bool(member.__doc__)


def members(thing: Any) -> dict[str, Any]:
    """The public functions of a module, or methods of a class, that have an entry."""
    home = thing.__name__ if inspect.ismodule(thing) else "facelib"
    return {
        name: member
        for name, member in inspect.getmembers(thing, inspect.isfunction)
        if not name.startswith("_")
        and member.__module__.startswith(home)
        and is_listed(member, thing.__name__)
    }


def entries(name: str) -> list[NotebookNode]:
    thing = pkgutil.resolve_name(name)
    things = {name: thing} | {f"{name}.{key}": member for key, member in members(thing).items()}
    # Raw cells, because jupyterlab-myst takes time in the square of the number of Markdown cells.
    return [
        new_raw_cell(described(key, value), id=key.replace(".", "-")[:64])
        for key, value in things.items()
    ]


def notebook() -> NotebookNode:
    cells: list[NotebookNode] = []
    for block in blocks(for_jupyterlab((BOOK / "api.md").read_text(encoding="utf-8"))):
        if names := ENTRY.findall(block):
            cells += [cell for name in names for cell in entries(name)]
        elif cells and cells[-1].cell_type == "markdown":
            cells[-1].source += f"\n\n{block}"
        else:
            cells.append(new_markdown_cell(block, id=f"cell-{len(cells)}"))
    return new_notebook(cells=cells, metadata=METADATA)


def main() -> None:
    write(notebook(), REFERENCE)


if __name__ == "__main__":
    main()
