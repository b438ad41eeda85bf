"""Step 1: cuts a tab into tables. Start at `cutting`."""
