"""What every screen is made of: the session, the shared parts, and the script that shows them."""
