"""Step 2: turns each table the right way up, and gives each column a role. Start at `guessing`."""
