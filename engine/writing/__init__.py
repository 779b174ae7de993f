"""A Report as tables, the tables in each format, and the document file."""
