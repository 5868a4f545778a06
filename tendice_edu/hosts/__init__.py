"""What carries a session to a browser: a notebook, the class server or the static site."""
