"""Audits of whole item banks."""

from autorel_lab.banks.auditing import audit_bank
from autorel_lab.banks.records import Record, summary
from autorel_lab.banks.reports import FILES, write_reports

__all__ = ["FILES", "Record", "audit_bank", "summary", "write_reports"]
