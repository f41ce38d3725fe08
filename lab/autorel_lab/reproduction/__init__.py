"""The paper's experiment on our own puzzles. Workers import this package, so it imports nothing itself."""
