"""The game of Formule Dé, in plain Python. docs/rules.md gives each clause that is cited here."""
