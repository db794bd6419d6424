"""What a page run by `AppTest` hands to `<cautious-view>`."""

import base64
import json
import zlib


def _given(app):
    elements = (each.proto for each in app.get("bidi_component"))
    return {
        each.id.split("-", 2)[2]: json.loads(each.bytes)
        for each in elements
        if each.component_name == "cautious_view"
    }


def _contents(app, kind):
    contents = {key: given.get("content", {}) for key, given in _given(app).items()}
    return {key: content[kind] for key, content in contents.items() if kind in content}


def charts(app):
    """Each figure's spec, by key."""
    return _contents(app, "figure")


def texts(app):
    """The HTML that follows s, by key."""
    return _contents(app, "html")


def frames(app, key):
    """One view's `{"figure": …}` or `{"html": …}` by the label of s; None if it has no frames."""
    given = _given(app)
    sent = {tag: text for each in given.values() for tag, text in each.get("frames", {}).items()}
    packed = sent.get(given[key].get("tag"))
    return json.loads(zlib.decompress(base64.b64decode(packed))) if packed else None


def cost_grid(app):
    grids = (each.proto for each in app.get("bidi_component"))
    return next(json.loads(each.json) for each in grids if each.component_name == "cautious_costs")
