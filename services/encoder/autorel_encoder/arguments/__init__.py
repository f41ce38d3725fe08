"""Arguments: the pairs of a category and a trait that are put to the reasoner."""

from autorel_encoder.arguments.gathering import arguments_of
from autorel_encoder.arguments.surprise import surprise

__all__ = ["arguments_of", "surprise"]
