import re

import facelib
from facelib import display
from tools import bibliography, reference
from tools.pages import REFERENCE, ROOT, read


def test_the_api_page_has_every_public_name():
    page = (ROOT / "book" / "api.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"auto(?:class|function):: (\S+)", page))
    public = {f"facelib.{name}" for name in facelib.__all__}
    public |= {f"facelib.display.{name}" for name in display.__all__}
    assert public <= documented


def test_the_bibliography_is_written_from_the_bibtex_file():
    page = bibliography.PAGE.read_text(encoding="utf-8")
    assert page == bibliography.page(), "run: python -m tools.bibliography"


def test_jupyterlabs_reference_has_the_entries_of_the_api_page():
    stored, current = (
        [cell.id for cell in n.cells] for n in (read(REFERENCE), reference.notebook())
    )
    assert stored == current, "run: python -m tools.reference"


def test_only_the_two_bases_list_their_hook():
    hooks = [cell.id for cell in reference.notebook().cells if cell.id.endswith("find_axes")]
    assert hooks == ["facelib-VectorProjection-find_axes", "facelib-MatrixProjection-find_axes"]
