"""Every write. Each starts with `nights.open_night`, which takes the league's lock."""
