"""Step 4: holds a reading against the sheet's own totals, order and scale."""
