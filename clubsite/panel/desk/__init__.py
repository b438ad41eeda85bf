"""The race desk: a page for each step of the evening, and the forms that lead off them."""
