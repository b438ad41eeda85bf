"""A race's record as JSON, and checking one. docs/records.md gives the format."""
