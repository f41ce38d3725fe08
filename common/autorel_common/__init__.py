"""The contracts, errors and plumbing that every service shares."""
