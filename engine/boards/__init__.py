"""Boards: their cells, and the text files that describe them. docs/engine.md gives the format."""
