"""Bringing the screens to a class: JupyterLab, a class server and a static site."""
