"""Drawing for generated puzzles and training data. Everything is drawn once, as SVG."""
