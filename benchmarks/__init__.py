"""Speed targets, measured by hand and never in a test."""
