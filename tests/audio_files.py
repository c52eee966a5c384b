"""Sound saved as recorders and phones save it."""

import av
import numpy as np

FORMATS = [
    ("a.wav", "pcm_u8", 8_000, "mono"),
    ("b.wav", "pcm_s24le", 96_000, "5.1"),
    ("c.flac", "flac", 44_100, "stereo"),
    ("d.mp3", "libmp3lame", 22_050, "stereo"),
    ("e.m4a", "aac", 48_000, "mono"),
    ("f.ogg", "libopus", 48_000, "stereo"),
]


def save(path, sound, codec, rate, layout):
    channels = len(av.AudioLayout(layout).channels)
    frame = av.AudioFrame.from_ndarray(np.tile(sound.at_rate(rate).samples, (channels, 1)), "fltp", layout)
    frame.sample_rate = rate
    with av.open(path, "w") as container:
        stream = container.add_stream(codec, rate=rate, layout=layout)
        container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path
