"""An endless run of decisions, each judged as a review would judge it."""
