"""The files that lie among photographs without being photographs.

Only the kinds known here are ever passed over. Any other file must be an image, so that a damaged
one cannot vanish by being unrecognisable.
"""

import mimetypes
import re
from pathlib import PurePosixPath

IMAGE_EXTENSIONS = re.compile(
    r"(\.(jpe?g|jfif|png|p[bgpn]m|gif|bmp|tiff?|webp|avif|hei[cf]|jp2))+$", re.IGNORECASE
)
_MEDIA_TYPES = mimetypes.MimeTypes()  # Python's own table, the same on every system
_SYSTEM = re.compile(
    r"""\.(?!\.$).*                                                 # hidden files and folders
    | __MACOSX | Icon\r? | PaxHeaders?(\.\d+)?                      # macOS, tar
    | (eh)?thumbs\.db | desktop\.ini | .*Zone\.Identifier | ~\$.*   # Windows
    | \$RECYCLE\.BIN | System\ Volume\ Information
    | @eaDir | \#recycle | lost\+found | __pycache__ | .*~          # file servers, editors
    | .*_.*\.bad | yaleB\d\d_P\d\d_Ambient\.pgm | DEADJOE           # no faces, in CMU and Yale B
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DOCUMENT = re.compile(
    r"""(read_?me | licen[cs]e | copying | notes? | authors | changelog | (md5|sha\d+)sums)(\..*)?
    | .*\.(txt | md | rst | rtf | pdf | docx? | odt | html? | bib | log | url | lnk     # prose
    | csv | tsv | xlsx? | ods | json | xml | ya?ml | toml | ini | db | info             # tables
    | pts | eye | asf                                                                   # landmarks
    | md5 | sha\d+ | py | ipynb | m | asv | mlx | r | sh | bat | cpp | java | exe | dll # code
    | joblib | pkl | pickle | np[yz] | mat | fig | dat | pth? | onnx | sav | h5 | keras # results
    | zip | rar | 7z | t?gz | bz2 | xz | svg | pptx?                                    # other
    | aae | xmp | thm | lrv | m4[av] | mkv | 3gp | mp | m2?ts | wmv | flv | vob | mod   # videos
    | flac | ogg | wma | amr)                                                           # sound
    """,
    re.VERBOSE | re.IGNORECASE,
)


def is_system_litter(name: PurePosixPath) -> bool:
    """Whether a system left this file, or a folder above it. Thumbnails count, though images."""
    return any(_SYSTEM.fullmatch(part) for part in name.parts)


def is_named_like_document(name: PurePosixPath) -> bool:
    """Whether the file may be passed over, should it turn out not to be an image."""
    media_type = _MEDIA_TYPES.types_map[True].get(name.suffix.lower(), "image/")
    return _DOCUMENT.fullmatch(name.name) is not None or not media_type.startswith("image/")


def is_named_like_table(name: PurePosixPath) -> bool:
    """Whether the file could hold the images' labels."""
    return re.fullmatch(r"(?!read_?me).*\.([ct]sv|xlsx?|txt|json|mat)", name.name, re.I) is not None
