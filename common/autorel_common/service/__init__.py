"""The shell around a stage: HTTP, settings, logs, metrics, and the workers that do the work."""
