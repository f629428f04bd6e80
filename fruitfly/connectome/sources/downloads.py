"""The brains that `fetch` can download, and their terms."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

from fruitfly.connectome.graph import Graph, Source
from fruitfly.connectome.sources import flywire, official
from fruitfly.connectome.sources.release_file import ReleaseFile
from fruitfly.errors import FruitFlyError


class Download(NamedTuple):
    title: str
    source: Source
    files: tuple[ReleaseFile, ...]
    folder: str  # under the data folder
    site: str  # where the files can be had by hand
    licence: str
    citation: str
    published: Mapping[str, int]  # counts

    @property
    def bytes(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def non_commercial(self) -> bool:
        return "-NC" in self.licence

    def from_mirror(self, url: str) -> "Download":
        """With every file in that one folder."""
        url = url.strip()
        if not _is_web_address(url):
            raise FruitFlyError(
                "A mirror is an address that starts with http:// or https://. For a folder, use `fruitfly import`."
            )
        return self._replace(files=tuple(file._replace(folder_url=url.rstrip("/") + "/") for file in self.files))


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False


MALECNS = "malecns"
_FLYWIRE = Download(
    title="FlyWire v783",
    source="flywire",
    files=flywire.FILES,
    folder="downloads/flywire",
    site="codex.flywire.ai",
    licence=flywire.LICENCE,
    citation=flywire.CITATION,
    published=flywire.PUBLISHED,
)
DOWNLOADS = {
    "flywire": _FLYWIRE,
    "flywire-full": _FLYWIRE._replace(
        source="flywire-full",
        files=flywire.FULL_FILES,
        site="codex.flywire.ai and github.com/philshiu/Drosophila_brain_model",
        citation=f"{flywire.CITATION}; {flywire.SHIU_CITATION}",
        published=flywire.FULL_PUBLISHED,
    ),
    MALECNS: Download(
        title="MaleCNS v1.0",
        source="official",
        files=official.FILES,
        folder="downloads",
        site="male-cns.janelia.org/download",
        licence=official.LICENCE,
        citation=official.CITATION,
        published=official.PUBLISHED,
    ),
}


def beside_published(graph: Graph) -> list[tuple[str, int, int]]:
    """Rows of what, our count, the published count. There are none unless it is the whole of a release."""
    counts = graph.summary.model_dump() | graph.summary.layers
    releases = [each for each in DOWNLOADS.values() if each.source == graph.source and not graph.extract]
    return [(what, counts[what], published) for each in releases for what, published in each.published.items()]
