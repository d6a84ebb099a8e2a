"""What the languages share: corpus readers, spelling, span scoring and pages."""
