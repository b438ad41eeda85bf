"""Boards: their cells, and the text files that describe them. docs/boards.md gives the format."""
