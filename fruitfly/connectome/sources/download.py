"""Downloads files beside their target, resuming and retrying, and renames each once its hash is right."""

import shutil
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import httpx

from fruitfly.connectome.sources.official import ReleaseFile
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress
from fruitfly.storage import exclusive

ATTEMPTS = 5  # in a row that get no further than before
STALL_SECONDS = 20.0
PAUSE_SECONDS = 1.0


def download(files: Sequence[ReleaseFile], folder: Path, progress: Progress) -> None:
    total, before = sum(file.size for file in files), 0

    def report(before: int, have: int) -> None:
        progress.report("downloading", (before + have) / total)

    headers = {"Accept-Encoding": "identity"}
    with (
        exclusive(folder, progress),
        httpx.Client(timeout=STALL_SECONDS, follow_redirects=True, headers=headers) as client,
    ):
        folder.mkdir(exist_ok=True)
        for file in files:
            if not file.matches(folder / file.name):
                _fetch(client, file, folder, partial(report, before))
            before += file.size


def _fetch(client: httpx.Client, file: ReleaseFile, folder: Path, report: Callable[[int], None]) -> None:
    draft = folder / f"{file.name}.part"
    draft.touch()
    furthest, failures, corrupt = draft.stat().st_size, 0, 0
    if (needed := file.size - furthest) > shutil.disk_usage(folder).free:
        raise FruitFlyError(f"The disk is too full: {file.name} needs another {needed / 1e6:,.0f} MB in {folder}.")
    while True:
        try:
            _continue(client, file, draft, report)
        except httpx.HTTPError as error:
            failures = 1 if draft.stat().st_size > furthest else failures + 1
            furthest = max(furthest, draft.stat().st_size)
            if failures == ATTEMPTS:
                reason = f"{type(error).__name__}: {str(error).partition(chr(10))[0]}"
                raise FruitFlyError(
                    f"Could not download {file.name} ({reason}). Check the network and fetch again: it will resume."
                ) from error
            time.sleep(PAUSE_SECONDS * failures)
            continue
        if file.matches(draft):
            draft.replace(folder / file.name)
            return
        draft.write_bytes(b"")
        furthest, corrupt = 0, corrupt + 1
        if corrupt == 2:
            raise FruitFlyError(f"{file.name} arrived corrupt twice: its SHA-256 is not the official one.")


def _continue(client: httpx.Client, file: ReleaseFile, draft: Path, report: Callable[[int], None]) -> None:
    have = draft.stat().st_size
    report(have)
    if have >= file.size:
        return
    with client.stream("GET", file.folder_url + file.name, headers={"Range": f"bytes={have}-"}) as response:
        response.raise_for_status()
        with draft.open("ab" if response.status_code == httpx.codes.PARTIAL_CONTENT else "wb") as out:
            for chunk in response.iter_bytes():
                out.write(chunk)
                report(out.tell())
                if out.tell() > file.size:
                    return
            if out.tell() < file.size:
                raise httpx.ReadError("the file ended early")
