"""The print that belongs to the options: their labels, and options that are words."""
