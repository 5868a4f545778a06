"""JupyterHub for a school. Each account gets the activities, with no code in sight.

Start it with `jupyterhub -f jupyterhub_config.py`, in the folder that is to hold the hub's files.
"""

import sys
from pathlib import Path

c = get_config()  # noqa: F821 (JupyterHub provides it)

# Change these three.
TEACHERS = {"teacher"}
LANGUAGE = "en"
DATA = Path("tendice-data").absolute()

# This machine only, behind the school's HTTPS proxy. Without one, listen on "https://:443" and set
# c.JupyterHub.ssl_cert and c.JupyterHub.ssl_key.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# The machine's own accounts. A school's Google, Microsoft or LDAP accounts need their own authenticator.
c.JupyterHub.authenticator_class = "pam"
c.Authenticator.allow_all = True

# Every server runs as the hub's own user. That keeps pupils apart only because these servers run no
# code for their visitors: never use this spawner to start JupyterLab.
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = str(DATA)
c.Spawner.cmd = [sys.executable, "-m", "tendice_edu", "serve", "--hub", "--language", LANGUAGE]
c.Spawner.environment = {
    "TENDICE_HOME": str(DATA),
    "TENDICE_TEACHER": lambda spawner: "yes" if spawner.user.name in TEACHERS else "no",
}

# A whole class signs in at the same moment.
c.Spawner.http_timeout = 180
c.JupyterHub.shutdown_on_logout = True

# Most pupils never sign out, so a server that has been idle for an hour is stopped. Nothing is lost.
c.JupyterHub.services = [
    {"name": "idle-culler", "command": [sys.executable, "-m", "jupyterhub_idle_culler", "--timeout=3600"]}
]
c.JupyterHub.load_roles = [
    {
        "name": "idle-culler",
        "services": ["idle-culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    }
]
