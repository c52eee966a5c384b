"""The one contract that every kind of target keeps, on real servers."""

import os
import random
import subprocess
import uuid
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from daystone.backup.address import Access
from daystone.backup.target import Target, TargetFullError, UntrustedError
from daystone.base.errors import UnreachableError
from tests.backup import servers
from tests.backup.device import Device, restored

pytestmark = [pytest.mark.real, pytest.mark.filterwarnings("ignore:Unverified HTTPS")]

KINDS = ("local", "webdav", "sftp", "smb", "s3")
IS_ROOT = os.geteuid() == 0
needs_root = pytest.mark.skipif(not IS_ROOT and not os.environ.get("CI"), reason="mounts a file system")


def only(*kinds):
    return pytest.mark.parametrize("kind", kinds)


def pinned(access):
    try:
        with closing(Target(access)) as target:
            target.prepare()
            target.names("")
    except UntrustedError as unknown:
        return replace(access, pin=unknown.pin)
    return access


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    """Starts a server the first time it is asked for. Its folder `small` holds one megabyte."""
    started = {}
    with ExitStack() as stack:

        def serve(kind):
            if kind not in started:
                folder, files = tmp_path_factory.mktemp(kind), tmp_path_factory.mktemp("files")
                if IS_ROOT:
                    (files / "small").mkdir()
                    subprocess.run(
                        ["mount", "-t", "tmpfs", "-o", "size=1m", "none", files / "small"], check=True
                    )
                    stack.callback(subprocess.run, ["umount", "--lazy", files / "small"])
                started[kind] = pinned(stack.enter_context(getattr(servers, kind)(folder, files))), folder
            return started[kind]

        yield serve


def within(access, folder):
    return replace(access, address=Access.parse(f"{access.address}/{folder}").address)


@pytest.fixture
def access(serve, kind):
    return within(serve(kind)[0], f"我的 日记+{uuid.uuid4().hex[:8]}")


@pytest.fixture
def target(access):
    with closing(Target(access)) as target:
        target.prepare()
        yield target


@only(*KINDS)
def test_files_are_written_listed_read_replaced_and_removed(target):
    assert (target.names(""), target.names("no/such"), target.read("no/such")) == ([], [], None)
    large = random.Random(0).randbytes(9_000_000)
    target.write("a/b/large", large)
    target.write("a/b/small", b"first")
    target.write("a/b/small", b"2nd")
    target.make_folder("a/b")
    target.prepare()
    assert (target.names(""), sorted(target.names("a/b"))) == (["a"], ["large", "small"])
    assert (target.read("a/b/large") == large, target.read("a/b/small")) == (True, b"2nd")
    for name in ("large", "small", "never-there"):
        target.remove(f"a/b/{name}")
    target.remove_folder("a/b")
    assert (target.names("a"), target.read("a/b/small")) == ([], None)


@only(*KINDS)
def test_a_diary_goes_there_and_back(access, tmp_path):
    device = Device(tmp_path / "home").add_target(access)
    device.wrote("Planted a pear tree.", "2025-03-01", audio=50_000)
    device.run()
    device.wrote("给妈妈买了戒指。", audio=1000)
    device.run()
    assert device.verify().damage == []
    replacement = restored(access, tmp_path / "twin")
    assert replacement.everything() == device.everything()
    replacement.run()
    with replacement.backups.opened(access.address) as (status, target):
        replacement.choice.snapshot.device_folder.target = target
        replacement.choice.snapshot.device_folder.erase()
        assert target.names("") == [status.device_folder]


@only("local", "webdav", "sftp", "smb")
def test_nothing_is_written_where_the_backup_folder_has_gone(access):
    with closing(Target(access)) as target:
        for request in (
            lambda: target.write("a/b", b"x"),
            lambda: target.read("a"),
            lambda: target.names(""),
        ):
            with pytest.raises(UnreachableError, match="mounted"):
                request()
        with (
            closing(Target(within(access, "deeper"))) as deeper,
            pytest.raises(UnreachableError, match="exist"),
        ):
            deeper.prepare()


@only(*KINDS[1:])
def test_a_wrong_password_is_never_taken_for_a_missing_backup(access):
    wrong = replace(access, password="mistaken", ssh_key="")
    with closing(Target(wrong)) as target, pytest.raises(UnreachableError, match="refused the name") as error:
        target.read("anything")
    assert "mistaken" not in str(error.value)


@only(*KINDS[1:])
def test_a_server_that_is_off(access):
    off = replace(access, address=access.address.replace(f":{access.port(0)}", f":{servers.free_port()}"))
    with closing(Target(off)) as target, pytest.raises(UnreachableError, match="Cannot reach"):
        target.read("anything")


@only("webdav", "sftp", "s3")
def test_an_unknown_or_changed_server_is_sent_nothing(access, kind, tmp_path):
    with closing(Target(replace(access, pin=""))) as target, pytest.raises(UntrustedError, match="nobody"):
        target.names("")
    with getattr(servers, kind)(tmp_path, tmp_path) as impostor:
        known = replace(impostor, pin=access.pin)
        with closing(Target(known)) as target, pytest.raises(UntrustedError, match="not the one"):
            target.write("a", b"x")


@needs_root
@only("local", "webdav", "sftp", "smb")
def test_a_full_disk(serve, kind):
    with closing(Target(within(serve(kind)[0], "small"))) as target:
        target.prepare()
        target.write("earlier", b"kept")
        # WsgiDAV reports a full disk as a fault of its own.
        with pytest.raises(UnreachableError if kind == "webdav" else TargetFullError):
            target.write("large", bytes(3_000_000))
        assert target.read("earlier") == b"kept"


@needs_root
def test_sftp_with_a_password_and_the_servers_other_key(serve):
    access, folder = within(serve("sftp")[0], "by password"), serve("sftp")[1]
    pin = " ".join((folder / "other-host.pub").read_text().split()[:2])
    with closing(
        Target(replace(access, ssh_key="", password=(folder / "password").read_text(), pin=pin))
    ) as target:
        target.prepare()
        assert target.names("") == []


def test_s3_without_its_bucket(serve):
    access = serve("s3")[0]
    missing = replace(access, address=access.address.replace("diaries", "mistyped"))
    with closing(Target(missing)) as target, pytest.raises(UnreachableError, match="no such bucket"):
        target.read("anything")


def test_smb_without_its_share(serve):
    access = serve("smb")[0]
    missing = replace(access, address=access.address.replace("share", "typo"))
    with closing(Target(missing)) as target, pytest.raises(UnreachableError, match="no share"):
        target.read("anything")
