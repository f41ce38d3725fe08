"""Words regions as the figures of the observation."""
