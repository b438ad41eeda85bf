"""The tools behind pitboard/locale/. They need Babel, which an installed copy does without."""
