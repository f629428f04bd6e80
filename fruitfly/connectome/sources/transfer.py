"""Downloads files beside their target, resuming and retrying, and renames each once it is checked."""

import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from pathlib import Path
from urllib.request import getproxies, proxy_bypass

import httpx2 as httpx

from fruitfly.connectome.sources.downloads import Download
from fruitfly.connectome.sources.release_file import ReleaseFile
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress
from fruitfly.storage import exclusive

PAUSES = (1, 2, 4, 8, 15, 30, 30)  # seconds, after each attempt in a row that gets no further than before
STALL_SECONDS = 20.0
_LONGEST_RETRY_AFTER = 600
_WORTH_RETRYING = (httpx.codes.REQUEST_TIMEOUT, httpx.codes.TOO_MANY_REQUESTS)  # besides the server's own errors
_MOST_GROWTH = 20  # of a later version of a file, over the one that we know

_Report = Callable[[int, str], None]
VersionCheck = Callable[[ReleaseFile, Path], str | None]
"""For a file that is not pinned, and a version of it that we do not know: why that will not do, or None if it will."""


class _Unobtainable(FruitFlyError):
    """The user is also told the other ways to get the files."""


def download(release: Download, folder: Path, check_version: VersionCheck, progress: Progress) -> None:
    before = 0

    def report(before: int, have: int, detail: str) -> None:
        progress.report("downloading", (before + have) / release.bytes, detail)

    def fault_in(file: ReleaseFile, path: Path) -> str | None:
        if progress.abandoning(partial(file.matches, path)):
            return None
        return "Its SHA-256 is not the official one." if file.pinned else check_version(file, path)

    with exclusive(folder, progress):
        folder.mkdir(exist_ok=True)
        for file in release.files:
            if not (folder / file.name).is_file() or fault_in(file, folder / file.name):
                try:
                    with _client(file.folder_url) as client:
                        _fetch(client, file, folder, partial(fault_in, file), partial(report, before), progress)
                except _Unobtainable as error:
                    raise FruitFlyError(
                        f"{error} Get the files from {release.site} and use `fruitfly import`. "
                        "Or name a mirror with `fruitfly fetch --from`."
                    ) from error
            before += file.size


def _client(address: str) -> httpx.Client:
    """Through the system's proxy. Desktop proxies write socks://, which means SOCKS 5 and which httpx refuses."""
    url, proxies = httpx.URL(address), getproxies()
    proxy = None if proxy_bypass(url.host) else proxies.get(url.scheme) or proxies.get("all")
    if proxy:
        proxy = proxy.replace("socks://", "socks5://") if "://" in proxy else f"http://{proxy}"
    try:
        transport = httpx.HTTPTransport(proxy=proxy)
    except (ValueError, httpx.InvalidURL) as error:
        raise FruitFlyError(
            "The proxy in HTTPS_PROXY or ALL_PROXY cannot be used. Give it as http://HOST:PORT or socks5://HOST:PORT."
        ) from error
    headers = {"Accept-Encoding": "identity"}
    return httpx.Client(transport=transport, timeout=STALL_SECONDS, follow_redirects=True, headers=headers)


def _fetch(
    client: httpx.Client,
    file: ReleaseFile,
    folder: Path,
    fault_in: Callable[[Path], str | None],
    report: _Report,
    progress: Progress,
) -> None:
    draft = folder / f"{file.name}.part"
    draft.touch()
    furthest, pauses, corrupt = draft.stat().st_size, iter(PAUSES), 0
    if (needed := file.size - furthest) > shutil.disk_usage(folder).free:
        raise FruitFlyError(f"The disk is too full: {file.name} needs another {needed / 1e6:,.0f} MB in {folder}.")
    while True:
        try:
            _continue(client, file, draft, report, progress)
        except httpx.HTTPError as error:
            if draft.stat().st_size > furthest:
                furthest, pauses = draft.stat().st_size, iter(PAUSES)
            pause = _pause_after(error, file, next(pauses, None))
            report(furthest, f"{_reason(error)}; trying again in {pause:.0f} s")
            progress.sleep(pause)
            continue
        if not (fault := fault_in(draft)):
            draft.replace(folder / file.name)
            return
        draft.write_bytes(b"")
        furthest, corrupt = 0, corrupt + 1
        if corrupt == 2:
            raise _Unobtainable(f"{file.name} arrived twice, and is not what it should be. {fault}")


def _reason(error: httpx.HTTPError) -> str:
    if isinstance(error, httpx.HTTPStatusError):
        return f"the server answered {error.response.status_code} {error.response.reason_phrase}"
    return f"{type(error).__name__}: {str(error).partition(chr(10))[0]}"


def _pause_after(error: httpx.HTTPError, file: ReleaseFile, planned: float | None) -> float:
    """How long to wait, if trying again can help."""
    failure, asked = f"Could not download {file.name} ({_reason(error)}).", 0.0
    if isinstance(error, httpx.HTTPStatusError):
        if not error.response.is_server_error and error.response.status_code not in _WORTH_RETRYING:
            raise _Unobtainable(f"{failure} It may have moved, or a proxy may bar it.") from error
        asked = _retry_after(error.response)
    if asked > _LONGEST_RETRY_AFTER:
        raise FruitFlyError(f"{failure} It asks for {asked / 60:.0f} minutes' wait. Fetch again then: it will resume.")
    if planned is None:
        raise _Unobtainable(f"{failure} Check the network and any proxy, and fetch again: it will resume.") from error
    return max(planned, asked)


def _retry_after(response: httpx.Response) -> float:
    """In seconds. The header holds a number of them, or a date."""
    header = response.headers.get("Retry-After", "")
    with suppress(ValueError, TypeError):
        return (
            int(header) if header.isdecimal() else (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds()
        )
    return 0


def _continue(client: httpx.Client, file: ReleaseFile, draft: Path, report: _Report, progress: Progress) -> None:
    # A file that is not pinned may have changed since its first part came. All those are small.
    have = draft.stat().st_size if file.pinned else 0
    limit = file.size if file.pinned else file.size * _MOST_GROWTH
    report(have, "")
    if have >= limit:
        return
    request = client.build_request("GET", file.folder_url + file.name, headers={"Range": f"bytes={have}-"})
    with closing(progress.abandoning(partial(client.send, request, stream=True))) as response:
        response.raise_for_status()
        resumes = have > 0 and response.status_code == httpx.codes.PARTIAL_CONTENT
        size = _announced_size(response, have * resumes)
        if size is not None and (size != file.size if file.pinned else size > limit):
            raise _Unobtainable(f"The server's {file.name} has {size:,} bytes, and the official one {file.size:,}.")
        chunks = response.iter_raw()
        with draft.open("ab" if resumes else "wb") as out:
            while out.tell() <= limit and (chunk := progress.abandoning(lambda: next(chunks, b""))):
                out.write(chunk)
                report(min(out.tell(), file.size), "")
            if out.tell() < (file.size if file.pinned else size or 0):
                raise httpx.ReadError("the file ended early")


def _announced_size(response: httpx.Response, skipped: int) -> int | None:
    """Of the whole file, if the server tells it."""
    total = response.headers.get("Content-Range", "").rpartition("/")[2]
    length = response.headers.get("Content-Length", "")
    return int(total) if total.isdecimal() else skipped + int(length) if length.isdecimal() else None
