"""Reads an observation: each of its views becomes objects with typed traits, in categories."""

from autorel_encoder.visual.views import visual_readings

__all__ = ["visual_readings"]
