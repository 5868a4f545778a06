"""JupyterHub for a school. Each class shares one server of activities, with no code in sight.

Start it with `jupyterhub -f jupyterhub_config.py`, in the folder that is to hold the hub's files.
"""

import sys
from pathlib import Path
from urllib.parse import urlencode

from jupyterhub.orm import Group
from tornado.web import HTTPError

c = get_config()  # noqa: F821 (JupyterHub provides it)

# Change these three. Write accounts in lower case, and classes in a-z, 0-9 and "-".
CLASSES = {
    "4a": {"teachers": ["ms-reed"], "pupils": ["ada", "bo"]},
    "5b": {"teachers": ["mr-okoro"], "pupils": ["cy", "di"]},
}
LANGUAGE = "en"
DATA = Path("tendice-data").absolute()

# This machine only, behind the school's HTTPS proxy. Without one, listen on "https://:443" and set
# c.JupyterHub.ssl_cert and c.JupyterHub.ssl_key.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# The machine's own accounts. A school's Google, Microsoft or LDAP accounts need their own authenticator.
c.JupyterHub.authenticator_class = "pam"
c.Authenticator.allow_all = True

# A class is an account that nobody signs in to, and two groups that may start and use its server.
groups = {"classes": [f"class-{name}" for name in CLASSES]}
c.JupyterHub.load_roles = []
for name, people in CLASSES.items():
    account = f"class-{name}"
    own = {account: people["pupils"], f"{account}-teachers": people["teachers"]}
    scopes = [f"access:servers!user={account}", f"servers!user={account}"]
    c.JupyterHub.load_roles.append({"name": account, "scopes": scopes, "groups": list(own)})
    groups |= own
c.JupyterHub.load_groups = {group: {"users": users} for group, users in groups.items()}


def to_their_class(path, request, user, base_url):
    """Send a user to their class's server, which starts if need be. Of several classes, to the first."""
    for name, people in CLASSES.items():
        if user.name in (*people["pupils"], *people["teachers"]):
            page = path or ("teacher" if user.name in people["teachers"] else "")
            onward = f"{base_url}user/class-{name}/{page}?{request.query}".removesuffix("?")
            return f"{base_url}hub/spawn/class-{name}?{urlencode({'next': onward})}"
    raise HTTPError(403, "Your account is in no class yet. Ask your teacher.")


def prepare_the_class(spawner):
    name = spawner.user.name.removeprefix("class-")
    if name == spawner.user.name or name not in CLASSES:
        raise HTTPError(403, "Only classes have servers. Open the hub's front page to reach yours.")
    # The hub only ever adds to its groups, and whoever has left a class must not get back in.
    for group_name, users in groups.items():
        group = Group.find(spawner.user.db, group_name)
        group.users = [user for user in group.users if user.name in users]
    spawner.user.db.commit()
    spawner.environment = {
        "TENDICE_HOME": str(DATA),
        "TENDICE_CLASS": name,
        "TENDICE_PUPILS": "\n".join(CLASSES[name]["pupils"]),
    }


c.JupyterHub.user_redirect_hook = to_their_class
c.JupyterHub.default_url = lambda handler: f"{handler.hub.base_url}user-redirect/"
# No child is asked whether to start their class's server, or whether to let it know their name.
c.JupyterHub.implicit_spawn_seconds = 0.1
c.JupyterHub.tornado_settings = {
    "oauth_no_confirm_list": {f"jupyterhub-user-class-{name}" for name in CLASSES}
}

# Every server runs as the hub's own user. That keeps pupils apart only because these servers run no
# code for their visitors: never use this spawner to start JupyterLab.
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = str(DATA)
c.Spawner.cmd = [sys.executable, "-m", "tendice_edu", "serve", "--hub", "--language", LANGUAGE]
c.Spawner.pre_spawn_hook = prepare_the_class
c.Spawner.http_timeout = 180

# A server that has been idle for an hour is stopped. Nothing is lost.
c.JupyterHub.services = [
    {"name": "idle-culler", "command": [sys.executable, "-m", "jupyterhub_idle_culler", "--timeout=3600"]}
]
c.JupyterHub.load_roles.append(
    {
        "name": "idle-culler",
        "services": ["idle-culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    }
)
