"""The word lists in words.toml, and the plain form in which labels are compared with them."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def word_lists() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))


def plain_words(label: str) -> str:
    """Without case, accents, underscores or the hyphens inside words."""
    text = label.casefold().replace("’", "'")
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return " ".join(re.sub(r"_|(?<=[^\W\d])-(?=[^\W\d])", " ", text).split())
