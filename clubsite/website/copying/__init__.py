"""A league's public pages as plain files, found by following their links."""
