"""A view as a stand-alone SVG. A game describes a `scene`, and `layout` draws it."""
