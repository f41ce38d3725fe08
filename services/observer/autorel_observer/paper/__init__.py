"""The paper's own observer: one large network with six object slots, kept as a reference."""
