"""The race desk: a page for each step of the evening, and the tasks that lead off them."""
