"""The pages that anyone may read. They need no JavaScript."""
