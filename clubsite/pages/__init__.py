"""The public pages. They read without JavaScript."""
