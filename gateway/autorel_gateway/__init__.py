"""The gateway: the public API over the three stages."""
