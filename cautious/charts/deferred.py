"""A Plotly figure that builds its objects only if someone looks at them.

Building them and turning them back into a dict was two fifths of a run of Explore, which only
needs the dict.
"""

from typing import Any

import plotly.graph_objects as go

from cautious.charts.style import Spec


class DeferredFigure(go.Figure):
    """Behaves as `go.Figure(spec)`, but is not validated: the tests do that."""

    def __init__(self, spec: Spec) -> None:
        self.__dict__["_pending"] = spec

    def __getattr__(self, name: str) -> Any:
        # Reached only for what the constructor would have set.
        if "_pending" not in self.__dict__:
            raise AttributeError(name)
        super().__init__(self.__dict__.pop("_pending"), _validate=False)
        return getattr(self, name)

    def to_dict(self) -> Spec:
        if "_pending" not in self.__dict__:
            return super().to_dict()
        return _copy(self._pending)


def _copy(value: Any) -> Any:
    """Like `deepcopy` for dicts and lists, at a fraction of its cost."""
    if isinstance(value, dict):
        return {key: _copy(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_copy(each) if isinstance(each, dict | list) else each for each in value]
    return value
