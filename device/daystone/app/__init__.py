"""Where Daystone's parts are made and joined: a Device, which is locked, and a Session, which is not."""
