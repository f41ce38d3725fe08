"""The contracts, errors and plumbing that every service shares."""

__version__ = "0.4.0"
