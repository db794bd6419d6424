"""The HTML templates."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from plotly.offline import get_plotlyjs
from plotly.utils import PlotlyJSONEncoder

from cautious.analysis.case import Drawable
from cautious.charts import style


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("cautious.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"cls": PlotlyJSONEncoder, "separators": (",", ":")}
    environment.globals.update(style=style)
    return environment


def render(template: str, **values: Any) -> str:
    """Everything is escaped, except Plotly's own script."""
    return (
        _templates()
        .get_template(template)
        .render(plotly_js=lambda: Markup(get_plotlyjs()), **values)
    )


def chips(answer: Drawable, title: str = "") -> str:
    """The classes in a row, with the set's filled in."""
    return render("chips.html", answer=answer, title=title)
