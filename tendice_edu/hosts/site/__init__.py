"""A static site: the activities and JupyterLite, on one Python that runs in the browser."""
