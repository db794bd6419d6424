"""From bytes to UTF-8."""

import codecs

import chardet

from cautious.errors import InputError
from cautious.phrases import quoted
from cautious.reading.formats.foreign import READ

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# With every encoding to choose from, the detector misjudges many more files.
_CODE_PAGES = ("cp1252", "cp932", "gb18030", "cp1251")


def to_utf8(content: bytes, encoding: str | None, usual: str | None = None) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it had. `usual` is the one code page to expect."""
    name = encoding or _detect(content, (usual,) if usual else _CODE_PAGES)
    if name is None:
        raise InputError(
            "The file is binary or damaged, or its encoding has to be named. "
            f"Cautious reads {READ}."
        )
    if name == "ascii" and not encoding:
        return content, "utf-8"
    try:
        text = content.decode(name).encode().removeprefix(codecs.BOM_UTF8)
    except LookupError as error:
        raise InputError(f"There is no encoding called {quoted(name)}.") from error
    except ValueError as error:
        what = f"the encoding {quoted(encoding)}" if encoding else "a usual encoding: name its own"
        raise InputError(f"The file is not text in {what}.") from error
    return text, name.removesuffix("-sig")


def _detect(content: bytes, code_pages: tuple[str, ...]) -> str | None:
    # With its capital, a first column called BMI or MZ passes for a bitmap or a program.
    lowered = b"".join([content[:1].lower(), memoryview(content)[1:]])
    return chardet.detect(
        lowered,
        max_bytes=len(content) + 1,
        include_encodings=_UNICODE + code_pages,
        no_match_encoding=code_pages[0],
        compat_names=False,
    )["encoding"]
