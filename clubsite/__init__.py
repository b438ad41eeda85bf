"""What joins the apps for readers: the panel, the public pages and the API."""
