"""The window. Data goes one way: an edit, the store, evaluate, one signal, the views."""
