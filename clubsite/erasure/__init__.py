"""Takes a player's name, address and link out of every app, and leaves the results."""
