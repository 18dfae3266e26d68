"""An IPython extension that lets a callback update what `display` showed, as in JupyterLab.

A page is drawn once, and only its widgets change. So a display that has an id goes in an `Output`.
"""

import json
from typing import Any

from jupyter_client.jsonutil import json_default

_places: dict[str, list[Any]] = {}


def _through_a_widget(message: dict[str, Any]) -> dict[str, Any] | None:
    content = message["content"]
    if not (name := content.get("transient", {}).get("display_id")):
        return message
    from ipywidgets import Output

    shown = {"output_type": "display_data", "data": content["data"]}
    shown = json.loads(json.dumps(shown | {"metadata": content["metadata"]}, default=json_default))
    for place in _places.setdefault(name, []):
        place.outputs = (shown,)
    if message["msg_type"] == "update_display_data":
        return None
    _places[name].append(place := Output(outputs=(shown,)))
    return message | {"content": {"data": place._repr_mimebundle_(), "metadata": {}}}


def load_ipython_extension(shell: Any) -> None:
    shell.display_pub.register_hook(_through_a_widget)
