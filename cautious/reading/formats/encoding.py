"""From bytes to UTF-8."""

import codecs

import chardet

from cautious.errors import InputError
from cautious.phrases import quoted
from cautious.reading.formats.foreign import READ

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# With every encoding to choose from, the detector misjudges short Western files.
_CODE_PAGES = ("cp1252", "cp932", "gb18030", "cp1251")


def to_utf8(content: bytes, encoding: str | None, usual: str | None = None) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it had. `usual` is the one code page to expect."""
    pages = (usual,) if usual else _CODE_PAGES
    try:
        name = (
            encoding
            or chardet.detect(
                content,
                max_bytes=len(content) + 1,
                include_encodings=_UNICODE + pages,
                no_match_encoding=pages[0],
                compat_names=False,
            )["encoding"]
        )
        if name == "ascii" and not encoding:
            return content, "utf-8"
        if name:
            text = content.decode(name).encode().removeprefix(codecs.BOM_UTF8)
            return text, name.removesuffix("-sig")
    except LookupError as error:
        raise InputError(f"There is no encoding called {quoted(str(encoding))}.") from error
    except ValueError as error:
        what = f"the encoding {quoted(encoding)}" if encoding else "a usual encoding: name its own"
        raise InputError(f"The file is not text in {what}.") from error
    raise InputError(f"The file is binary or damaged, not a table. Cautious reads {READ}.")
