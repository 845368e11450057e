"""What the page takes at most. docs/page.md states each of these."""

FILE_BYTES = 5_000_000
REQUEST_BYTES = 8_000_000
"""Room for a file of `FILE_BYTES` in base64, and for the saved work of one screen."""
PHOTO_BYTES = 60_000_000
PHOTO_SIDE = 4096
"""Pixels. A larger photo is scaled down to this."""
STORED_PHOTOS = 100
TILES = 300
RUNNING_JOBS = 3
WAITING_JOBS = 8
SEARCH_SECONDS = 300.0
HINT_SECONDS = 60.0
"""Shorter, since a hint waits for a share of its limit before it settles for what it has."""
GRACE_SECONDS = 20.0
"""How long a job may take to end once it is told to stop, before its process is killed."""
LONGEST_JOB_SECONDS = 600.0
"""When a job is told to stop in any case. It is long because compiling counts toward it."""
