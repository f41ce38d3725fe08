"""Drawing, puzzle generation, training and evaluation."""
