"""The `distill` command: flags, progress and printing."""
