# docker compose -f image-build/compose.yaml up -d --build
name: daystone
services:
  daystone:
    build: { context: .., dockerfile: image-build/Containerfile }
    image: daystone
    restart: unless-stopped
    init: true
    ports: ["8443:8443"]
    volumes:
      - diary:/var/lib/daystone
      # A folder on another disk, for backups. The user 4747 must be able to write to it.
      # - /volume2/backups/daystone:/media/backup
    read_only: true
    tmpfs: ["/tmp:size=16m"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits: { core: 0 }
    # The two are equal so that it gets no swap, which would put the key on the disk.
    mem_limit: 6g
    memswap_limit: 6g
    stop_grace_period: 60s
    logging: { driver: json-file, options: { max-size: 1m, max-file: "2" } }

    # To unlock at each start without the page. Whoever can read that file can then read the diary.
    # environment: { DAYSTONE_PASSPHRASE_FILE: /run/secrets/passphrase }
    # secrets: [passphrase]

    # With a USB speakerphone and a USB button. `getent group audio input` on the NAS gives the two numbers.
    # command: [run, --button, input, --host, 0.0.0.0]
    # devices: ["/dev/snd:/dev/snd", "/dev/input/by-id/YOUR-BUTTON-event-kbd:/dev/input/button"]
    # group_add: ["29", "104"]

volumes:
  diary:

# secrets:
#   passphrase: { file: /volume1/private/daystone-passphrase }
