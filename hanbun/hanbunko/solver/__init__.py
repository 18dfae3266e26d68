"""Computes the balanced strategy ahead, with numpy. Only `hanbunko.solve` imports this.

`python -m hanbun.hanbunko.solver` rebuilds the tables. `docs/advice.md` describes the model.
"""
