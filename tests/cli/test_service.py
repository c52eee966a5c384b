import json
import subprocess

from daystone.base.settings import change_settings


def test_a_box_whose_pins_cannot_be_used_still_serves_and_is_healthy(cli):
    change_settings(cli.home, {"board.button": "gpio", "board.input-devices": [str(cli.folder / "button")]})
    cli.run("status", "--check", exit_code=1)
    command = [*cli.program, "run", "--button", "hardware", "--port", "0", "--events", "--locked"]
    environment = cli.environment | {"GPIOZERO_PIN_FACTORY": "absent"}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as box:
        try:
            assert json.loads(box.stdout.readline()) == {"event": "ready"}
            cli.run("status", "--check")
        finally:
            box.terminate()
        warnings = box.stderr.read()
    assert box.returncode == 0
    assert "a USB button" in warnings
    assert "The page is at" in warnings
