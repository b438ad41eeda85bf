"""25 déc. 2026. Numbers and typed dates follow Django's own French formats."""

DATE_FORMAT = "j N Y"
DATETIME_FORMAT = "j N Y à H:i T"
DEADLINE_FORMAT = "l j F à H:i T"
