"""When a backup is due."""

from datetime import datetime, timedelta

from daystone.backup.targets import TargetStatus

NIGHTLY_HOUR = 3


def is_behind(status: TargetStatus, revision: str, now: datetime) -> bool:
    """The diary has changed, or tonight's check has yet to be made."""
    shifted = now - timedelta(hours=NIGHTLY_HOUR)
    last_night = shifted.replace(hour=NIGHTLY_HOUR, minute=0, second=0, microsecond=0)
    return status.revision != revision or (status.sampled or 0) < last_night.timestamp()


def is_resting(status: TargetStatus, now: datetime) -> bool:
    """After a failure, for longer each time. A clock that was set back ends the rest."""
    return 0 <= now.timestamp() - (status.tried or 0) < status.rest_seconds
