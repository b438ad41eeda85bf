"""Races on the web. A player's link drives in them, and a league's write token stewards them."""
