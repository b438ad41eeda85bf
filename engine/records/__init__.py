"""A race's record as JSON, and checking one. docs/engine.md gives the format."""
