"""One file a view. Each knows the store and no other view."""
