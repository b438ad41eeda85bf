"""Reads clubs' sheets, and writes Pitboard's own. `reading` lists the steps."""
