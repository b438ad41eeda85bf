"""Backups of a site and exports of a league, in one format. docs/backups.md describes it."""
