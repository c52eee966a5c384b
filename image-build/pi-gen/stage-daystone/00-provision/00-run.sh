#!/bin/bash -e
# shellcheck source=image-build/common.sh
source "$DAYSTONE_PROJECT/image-build/common.sh"

on_chroot <<END
apt-get install -y --no-install-recommends $(packages everywhere appliance card) firmware-brcm80211
END
with_project "$ROOTFS_DIR" "$DAYSTONE_WORK/wheels" /mnt/project/image-build/provision --wheels /mnt/wheels
