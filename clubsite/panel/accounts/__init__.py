"""Who may use the panel, and what it keeps about people."""
