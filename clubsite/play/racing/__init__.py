"""The page of a race on the web, for its players and for spectators."""
