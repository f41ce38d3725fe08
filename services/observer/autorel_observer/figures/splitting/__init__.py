"""The long way: takes apart, one at a time, the marks that are patterned, tangled or of several colours."""
