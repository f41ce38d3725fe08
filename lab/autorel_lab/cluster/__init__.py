"""Work on a Ray cluster. Ray reads its settings as it is imported, so that happens only inside `guarded`."""
