"""The pages behind private links, and races on the web."""
