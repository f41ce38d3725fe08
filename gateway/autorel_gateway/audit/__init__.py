"""Checks a test item against its key.

It compares options with each other, which the solver must never do, so nothing on the way to an answer imports this.
"""

from autorel_gateway.audit.auditing import audit_item

__all__ = ["audit_item"]
