"""The class server: every visitor's sessions in one process, and no way to run code."""
