"""A view is one function from a panel to regions. Each is small, and runs on any drawing."""
