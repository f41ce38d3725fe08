"""The paper's own observer: one large network with six object slots, kept as a reference."""

WEIGHTS_SETTING = "AUTOREL_PAPER_WEIGHTS"
"""The environment variable that names a file of its weights, and so selects it."""
