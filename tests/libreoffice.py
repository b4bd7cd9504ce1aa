"""Files as a real LibreOffice opens and saves them."""

import subprocess
import tempfile
from pathlib import Path

from tests.conftest import program


def convert(paths, format, folder):
    """Saves each file in `folder` as `format`, such as "ods", and returns the new paths.

    A filter may follow the format, after a colon. LibreOffice takes seconds to start, so give it
    many files at once.
    """
    with tempfile.TemporaryDirectory() as profile:
        # With a shared profile, a LibreOffice that is already running would be given the work.
        own_profile = f"-env:UserInstallation={Path(profile).as_uri()}"
        command = [program("soffice"), own_profile, "--headless", "--convert-to", format]
        done = subprocess.run(
            [*command, "--outdir", folder, *paths], capture_output=True, text=True, timeout=300
        )
    suffix = format.partition(":")[0]
    saved = [Path(folder) / f"{Path(path).stem}.{suffix}" for path in paths]
    # It exits with 0 even when it could not read a file.
    assert all(path.exists() for path in saved), done.stdout + done.stderr
    return saved
