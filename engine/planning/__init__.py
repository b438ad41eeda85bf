"""Tables of expected turns on an empty track, by dynamic programming. NumPy is used only here."""
