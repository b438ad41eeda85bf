"""The public pages of careers and records."""
