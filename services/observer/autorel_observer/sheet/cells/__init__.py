"""Cuts the cells out, and brings them to one scale, one place and one weight of line."""
