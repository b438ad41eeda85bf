"""Standings as they are stored and shown: both tables, with every reason, in JSON types."""
