"""Reads results as people save them, and writes them for spreadsheets. No database."""
