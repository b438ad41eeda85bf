"""The Django project, which ties the apps together and serves them."""
