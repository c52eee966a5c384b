#!/bin/bash -e
# Afresh each time, since the last build's root has been sealed.
rm -rf "$ROOTFS_DIR"
copy_previous
