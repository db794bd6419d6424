"""Words on the page. Whatever may hold users' text goes through here, and stays text."""

import html
import re
import string

import streamlit as st

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
# Marks that nothing rewrites once they are escaped. Sparing them keeps copied text clean.
_HARMLESS = re.compile(
    r"[,;'?!%()]|[.:](?= |$)|(?<=\d)\.(?=\d)|(?<![-<])-(?=\w)|(?<=[a-z] )=(?= \d)"
)

LESSON_OF = {
    "s": "caution",
    "p-box": "p-box",
    "dichotomy tree": "tree",
    "dominance graph": "dominance",
    "u65": "scoring",
    "not a confidence set": "ignorance",
}


def literal(text: str) -> str:
    """For labels and alerts, which read Markdown. A word joiner stops links, arrows and emoji."""
    text = " ".join(text.split())

    def escape(mark: re.Match[str]) -> str:
        return ("" if _HARMLESS.match(text, mark.start()) else "\u2060") + "\\" + mark[0]

    return _PUNCTUATION.sub(escape, text)


def term(name: str) -> str:
    """A term, as a Markdown link to the lesson that explains it."""
    return f"[{name}](learn?lesson={LESSON_OF[name]})"


def lead(sentence: str, hover: str = "", chips: str = "") -> None:
    """The page's answer, and perhaps the HTML of its chips."""
    st.html(
        f'<h1 class="lead said" title="{html.escape(hover)}">{html.escape(sentence)}</h1>{chips}'
    )


def say(*sentences: str, quiet: bool = False, aside: str = "") -> None:
    """A paragraph, and perhaps a quiet one below it."""
    paragraphs = {
        " ".join(filter(None, sentences)): "said quiet" if quiet else "said",
        aside: "said quiet",
    }
    if body := "".join(
        f'<p class="{kind}">{html.escape(words)}</p>' for words, kind in paragraphs.items() if words
    ):
        st.html(body)


def bullets(items: tuple[str, ...] | list[str]) -> None:
    st.html(f'<ul class="said">{"".join(f"<li>{html.escape(item)}</li>" for item in items)}</ul>')


def heading(title: str, help_line: str) -> None:
    """A figure's title and its one line of help. Both are ours, and may hold Markdown."""
    st.markdown(f"**{title}**  \n:small[{help_line}]")
