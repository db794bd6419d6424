"""From bytes in any usual encoding to UTF-8."""

import codecs
import re

from cautious.errors import InputError
from cautious.phrases import quoted

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def to_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it had.

    Detectors misjudge short Western files, so the order is fixed and the guess is shown.
    """
    for candidate in [encoding] if encoding else _candidates(content):
        try:
            if candidate != "utf-8":
                content = content.decode(candidate).encode()
            elif not content.isascii():
                content.decode()
        except LookupError as error:
            raise InputError(f"There is no encoding called {quoted(candidate)}.") from error
        except ValueError:
            continue
        text = content.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a\x00")
        head = text[:65536]
        if b"\x00" in text or len(_CONTROL.findall(head)) > len(head) / 100:
            break
        return text, candidate
    if encoding:
        raise InputError(f"The file is not text in the encoding {quoted(encoding)}.")
    raise InputError(
        "The file is binary or damaged, not a table. "
        "Cautious reads CSV, TSV, xlsx, xls, ods, ARFF and Parquet."
    )


def _candidates(content: bytes) -> list[str]:
    for mark, name in _MARKS:
        if content.startswith(mark):
            return [name]
    head = content[:2000]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 20:
        return ["utf-16-le" if odd > even else "utf-16-be"]
    return ["utf-8", "cp1252", "latin-1"]
