"""Where a stage lives and jobs are run on it: in threads of this process, or in worker processes."""
