"""The encoder: objects in, a hierarchy and its logic atoms out."""
