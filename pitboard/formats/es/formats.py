"""25 dic 2026. Numbers and typed dates follow Django's own Spanish formats."""

DATE_FORMAT = "j b Y"
DATETIME_FORMAT = "j b Y, H:i T"
DEADLINE_FORMAT = r"l j \d\e F, H:i T"
