"""The page that shows a web race's promise, and checks every roll against it afterwards."""
