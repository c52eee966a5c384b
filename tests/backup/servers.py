"""Real servers on loopback, each with a folder of its own. Every context manager yields an Access."""

import getpass
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from wsgidav.wsgidav_app import WsgiDAVApp

from daystone.backup.address import Access

HOST = "127.0.0.1"
PASSWORD = "pä55:w/rd@#-planted"


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def program(name):
    return shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin") or name


@contextmanager
def running(command, port, **options):
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL) | options
    process = subprocess.Popen(list(map(str, command)), start_new_session=True, **quiet)
    try:
        deadline = time.monotonic() + 60
        while True:
            with suppress(ConnectionError), socket.create_connection((HOST, port)):
                break
            assert process.poll() is None, f"{command[0]} ended"
            assert time.monotonic() < deadline
            time.sleep(0.05)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def certificate(folder):
    """As a NAS makes one: signed by an authority of its own, for another name, and expired."""
    key, authority, now = ec.generate_private_key(ec.SECP256R1()), secrets.token_hex(4), datetime.now(UTC)
    made = x509.CertificateBuilder(
        x509.Name.from_rfc4514_string(f"CN={authority}"),
        x509.Name.from_rfc4514_string("CN=nas.invalid"),
        key.public_key(),
        x509.random_serial_number(),
        now - timedelta(days=400),
        now - timedelta(days=35),
    ).sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256())
    pem = serialization.Encoding.PEM
    (folder / "cert.pem").write_bytes(made.public_bytes(pem))
    (folder / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return str(folder / "cert.pem"), str(folder / "key.pem")


@contextmanager
def webdav(folder, files, secure=True, around=lambda app: app):
    """`around` wraps the WSGI application, to count its requests or to spoil them."""
    config = {
        "provider_mapping": {"/dav": str(files)},
        "simple_dc": {"user_mapping": {"*": {"me@example.org": {"password": PASSWORD}}}},
        "http_authenticator": {"accept_basic": True, "accept_digest": False, "default_to_digest": False},
        "verbose": 0,
        "logging": {"enable": False},
    }
    server = wsgi.Server((HOST, 0), around(WsgiDAVApp(config)), shutdown_timeout=0.1)
    server.error_log = lambda *_, **__: None
    if secure:
        server.ssl_adapter = BuiltinSSLAdapter(*certificate(folder))
    server.prepare()
    threading.Thread(target=server.serve, daemon=True).start()
    try:
        yield Access(f"http{'s' * secure}://{HOST}:{server.bind_addr[1]}/dav", "me@example.org", PASSWORD)
    finally:
        server.stop()


@contextmanager
def sftp(folder, files):
    """As root it also takes a password, from a shadow file that only the server sees."""
    port, user = free_port(), getpass.getuser()
    for name, kind in (("host", "ed25519"), ("other-host", "ecdsa"), ("client", "ed25519")):
        subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", "", "-f", folder / name], check=True)
    settings = {
        "ListenAddress": f"{HOST}:{port}",
        "AuthorizedKeysFile": folder / "client.pub",
        "Subsystem": "sftp internal-sftp",
        "ForceCommand": "internal-sftp",
        "PermitRootLogin": "yes",
        "StrictModes": "no",
        "DisableForwarding": "yes",
        "PidFile": "none",
    }
    command = [program("sshd"), "-D", "-f", os.devnull, "-h", folder / "host", "-h", folder / "other-host"]
    command += [f"-o{name}={value}" for name, value in settings.items()]
    password = secrets.token_urlsafe() + PASSWORD
    if os.geteuid() == 0:
        hashed = subprocess.check_output(["openssl", "passwd", "-6", "-stdin"], input=password, text=True)
        (folder / "shadow").write_text(f"{user}:{hashed.strip()}:20000:0:99999:7:::\n")
        private = (
            'mount --bind "$0" /etc/shadow && mount -t tmpfs none /run && mkdir -m755 /run/sshd && exec "$@"'
        )
        command = ["unshare", "--mount", "sh", "-c", private, folder / "shadow", *command]
    (folder / "password").write_text(password)
    with running(command, port):
        yield Access(f"sftp://{HOST}:{port}{files}", user, ssh_key=(folder / "client").read_text())


@contextmanager
def smb(folder, files):
    port, user = free_port(), getpass.getuser()
    places = ("private dir", "lock directory", "state directory", "cache directory", "pid directory")
    (folder / "smb.conf").write_text(
        "[global]\n"
        + "".join(f"{place} = {folder}\n" for place in places)
        + f"ncalrpc dir = {folder}/rpc\nlog file = {folder}/log\nsmb ports = {port}\ninterfaces = {HOST}\n"
        "bind interfaces only = yes\ndisable netbios = yes\nload printers = no\ndisable spoolss = yes\n"
        f"multicast dns register = no\n[my share]\npath = {files}\nread only = no\n"
    )
    subprocess.run(
        [program("pdbedit"), "-s", folder / "smb.conf", "-a", "-t", "-u", user],
        input=f"{PASSWORD}\n{PASSWORD}\n".encode(),
        capture_output=True,
        check=True,
    )
    # Given a socket as its input it would take itself for a child of inetd, and it ends when a pipe closes.
    command = [program("smbd"), "--foreground", "--no-process-group", "-l", folder, "-s", folder / "smb.conf"]
    with running(command, port, stdin=subprocess.PIPE):
        yield Access(f"smb://{HOST}:{port}/my%20share", user, PASSWORD)


@contextmanager
def s3(folder, files):
    """Moto, which checks signatures from its fifth request on."""
    import boto3

    port, (cert, key) = free_port(), certificate(folder)
    command = [sys.executable, "-m", "moto.server", "-H", HOST, "-p", port, "-c", cert, "-k", key]
    with running(
        command, port, env={"INITIAL_NO_AUTH_ACTION_COUNT": "4", "AWS_EC2_METADATA_DISABLED": "true"}
    ):
        session = boto3.Session("setup", "setup", region_name="us-east-1")
        iam, buckets = (
            session.client(name, endpoint_url=f"https://{HOST}:{port}", verify=False)
            for name in ("iam", "s3")
        )
        buckets.create_bucket(Bucket="diaries")
        iam.create_user(UserName="owner")
        policy = (
            '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "*", "Resource": "*"}]}'
        )
        iam.put_user_policy(UserName="owner", PolicyName="all", PolicyDocument=policy)
        made = iam.create_access_key(UserName="owner")["AccessKey"]
        yield Access(f"s3://{HOST}:{port}/diaries", made["AccessKeyId"], made["SecretAccessKey"])


@contextmanager
def local(folder, files):
    yield Access(str(files))
