"""A Report as tables, and the tables in each format."""
