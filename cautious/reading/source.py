"""A file's bytes, from a path, an upload or the clipboard."""

import gzip
import hashlib
import io
import os
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from cautious.errors import InputError
from cautious.phrases import quoted
from cautious.reading import limits


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    content: bytes = field(repr=False)

    @classmethod
    def from_path(cls, path: str | os.PathLike[str]) -> "Source":
        file = Path(path)
        try:
            limits.check_file_size(file.stat().st_size)
            with file.open("rb") as stream:
                # A pipe has no size to check beforehand.
                content = stream.read() if file.is_file() else stream.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise InputError(f"Cannot open {quoted(str(path))}: {error.strerror}.") from error
        return cls(file.name, content)

    @cached_property
    def digest(self) -> str:
        """Of every byte, so that files which differ in one cell never share results."""
        return hashlib.sha256(self.content).hexdigest()

    @property
    def stem(self) -> str:
        return Path(self.name.removesuffix(".gz")).stem

    def unpacked(self) -> bytes:
        """The content, with gzip undone."""
        limits.check_file_size(len(self.content))
        if not self.content.startswith(b"\x1f\x8b"):
            return self.content
        result = io.BytesIO()
        try:
            with gzip.open(io.BytesIO(self.content)) as stream:
                while chunk := stream.read(limits.LINE_BYTES):
                    if b"\x00" not in chunk:
                        limits.check_lines(chunk)
                    limits.check_unpacked_size(result.tell() + len(chunk))
                    result.write(chunk)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError("The gzip file is damaged or cut short.") from error
        return result.getvalue()
