"""Makes a season's rows from a table whose layout is known. Start at `reader`."""
