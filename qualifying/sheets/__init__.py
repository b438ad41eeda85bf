"""Qualifying sheets, in plain Python. docs/file-formats.md describes them."""
