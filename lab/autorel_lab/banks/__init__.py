"""Audits of whole item banks."""

from autorel_lab.banks.auditing import audit_bank
from autorel_lab.banks.records import Record, summary
from autorel_lab.banks.reports import write_reports

__all__ = ["Record", "audit_bank", "summary", "write_reports"]
