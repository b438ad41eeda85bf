"""Circuit reports: batches of bot races, which the workers share out in chunks."""
