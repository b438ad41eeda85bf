"""What the rest of a season may bring. Plain Python, except that `odds/` uses NumPy."""
