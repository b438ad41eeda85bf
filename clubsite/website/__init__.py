"""A league on other people's sites: the widget, tables to paste, pictures and the static copy."""
