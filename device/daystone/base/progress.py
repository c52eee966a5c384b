"""Progress bars. They are drawn on a terminal only, which keeps logs free of carriage returns."""

from functools import partial

from tqdm import tqdm

progress_bar = partial(tqdm, disable=None, leave=False)
byte_bar = partial(progress_bar, unit="B", unit_scale=True)
