"""The readers and the writers, which serve every language and task."""
