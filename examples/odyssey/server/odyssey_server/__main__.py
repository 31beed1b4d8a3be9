"""The command line."""

import socket
import ssl
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import click
import uvicorn

from .app import create_app
from .database import UnusableDatabase, open_database
from .quotas import Quotas

FILE = click.Path(exists=True, dir_okay=False)
MOST_CONNECTIONS = 1000


def serve(database: Path, host: str, port: int, certificate: str | None, key: str | None, quotas: Quotas) -> None:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if not certificate and not ip_address(address[0]).is_loopback:
            raise click.UsageError(f"passwords would reach {host} unencrypted: give --certificate and --key too")
        listener = socket.create_server(address[:2], family=family)
    except (OSError, UnicodeError) as error:
        raise click.ClickException(f"cannot listen on {host}, port {port}: {error}") from None
    # Connections inherit it. Without it, an answer's body waits 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener:
        try:
            config = uvicorn.Config(
                create_app(open_database(database), quotas),
                ssl_certfile=certificate,
                ssl_keyfile=key,
                limit_concurrency=MOST_CONNECTIONS,
                log_level="warning",
            )
            config.load()
        except UnusableDatabase as error:
            raise click.ClickException(str(error)) from None
        except ssl.SSLError as error:
            raise click.ClickException(f"{certificate}: not a certificate with its key ({error})") from None
        url = f"{'https' if certificate else 'http'}://{host}:{listener.getsockname()[1]}"
        click.echo(f"Play with: python odyssey.zip {url}\nThe API is described at {url}/docs")
        uvicorn.Server(config).run([listener])


@click.command()
@click.option("--database", type=Path, default="world.sqlite3", show_default=True, help="Made if it is not there.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but loopback needs a certificate.")
@click.option("--port", type=click.IntRange(0, 65535), default=8013, show_default=True, help="0 takes a free one.")
@click.option("--certificate", type=FILE, help="A PEM file, to serve https.")
@click.option("--key", type=FILE, help="The certificate's private key, if that is in a file of its own.")
def main(database: Path, host: str, port: int, certificate: str | None, key: str | None) -> None:
    """Serve a shared world of Odyssey."""
    if key and not certificate:
        raise click.UsageError("--key needs --certificate")
    with suppress(KeyboardInterrupt):
        serve(database, host, port, certificate, key, Quotas())


if __name__ == "__main__":
    main()
