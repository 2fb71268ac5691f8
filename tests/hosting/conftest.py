import shutil

import pytest

from tests.hosting.postgres import Postgres, find_pg_ctl
from tests.hosting.servers import Server


@pytest.fixture
def postgres():
    if not find_pg_ctl():
        pytest.skip("PostgreSQL's server is not installed")
    postgres = Postgres()
    postgres.start()
    yield postgres
    if (postgres.folder / "cluster/postmaster.pid").exists():
        postgres.crash()
    shutil.rmtree(postgres.folder)


@pytest.fixture
def new_server(request, tmp_path):
    """Takes "sqlite", "postgresql" for a new database there, or a database's URL."""
    servers = []

    def new_server(database="sqlite", **environment):
        if database == "postgresql":
            database = request.getfixturevalue("postgres").new_database()
        url = "" if database == "sqlite" else database
        servers.append(Server(tmp_path / f"server-{len(servers)}", url, **environment))
        return servers[-1]

    yield new_server
    for server in servers:
        server.kill()
