import pytest
from hypothesis import given
from hypothesis import strategies as st

from daystone.backup.address import Access
from daystone.base.errors import BadInputError


@pytest.mark.parametrize(
    ("written", "access"),
    [
        (" '/media/usb/diary/' ", Access("/media/usb/diary")),
        ("/media/usb/daystone-backup", Access("/media/usb")),
        ("file:///media/my%20disk", Access("/media/my disk")),
        (r"\\NAS\家庭\my diary", Access("smb://nas/家庭/my diary")),
        (
            "davs://me@example.org:p%40ss@Dav.Example.org/dav/",
            Access("https://dav.example.org/dav", "me@example.org", "p@ss"),
        ),
        ("https://nas:5006/a%20b/50%25", Access("https://nas:5006/a b/50%25")),
        ("webdav://192.168.1.9:5005/home", Access("http://192.168.1.9:5005/home")),
        ("sftp://me@[fd00::1]:2222/~/diary", Access("sftp://[fd00::1]:2222/~/diary", "me")),
        ("s3://KEY:a%2Fb@s3.example.org/bucket", Access("s3://s3.example.org/bucket", "KEY", "a/b")),
    ],
)
def test_targets_as_people_write_them(written, access):
    assert Access.parse(written) == access


@pytest.mark.parametrize(
    "written",
    [
        "",
        "ftp://me:hunter2@nas/a",
        "me:hunter2@nas:/a",
        "https://me:hunter2/x@nas/a",
        "https://me:hunter2#x@nas/a",
        "https://nas/a?password=hunter2",
        "https://nas/a/../b",
        "smb://me:hunter2@nas",
        "s3://bucket",
        "192.168.1.20",
        "nas.local/diary",
        "http://me:hunter2@example.org/dav",
    ],
)
def test_what_is_refused_is_not_repeated(written):
    with pytest.raises(BadInputError) as error:
        Access.parse(written)
    assert "hunter2" not in str(error.value)


@given(st.sampled_from(["https://", "smb://", "sftp://", "/"]), st.text("ab:/@%?#[]. 2日\\\x00", max_size=14))
def test_an_address_is_refused_or_reads_back_as_itself(scheme, rest):
    try:
        address = Access.parse(scheme + rest).address
    except BadInputError:
        return
    assert Access.parse(address) == Access(address)
