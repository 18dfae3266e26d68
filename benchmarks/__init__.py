"""Speed and size, measured. `python -m benchmarks [NAME...]` runs them."""
