"""Ways into a race against the bots: a player's practice, and a visitor's race in the demo."""
