"""Careers and records across seasons. `history`, `shapes` and `ranking` need no pandas."""
