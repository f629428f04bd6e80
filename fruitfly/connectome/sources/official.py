"""The MaleCNS v1.0 release (CC BY 4.0): where its files are, and what they should hold."""

from fruitfly.connectome.sources.release_file import ReleaseFile

LICENCE = "CC BY 4.0"
CITATION = "Berg et al. (doi:10.1016/j.cell.2026.08.015)"
CREDIT = f"Data: MaleCNS v1.0 (FlyEM at HHMI Janelia, University of Cambridge, MRC LMB, Google Research), {LICENCE}."

_BUCKET = "https://storage.googleapis.com/flyem-male-cns/v1.0/connectome-data/flat-connectome/"
_SUPPLEMENT = (
    "https://raw.githubusercontent.com/flyconnectome/2025malecns/"
    "67767d2233657983993ff6c2be48e836a935863c/supplemental_data/"
)

COLUMNS = ReleaseFile(
    _SUPPLEMENT,
    "optic-column-type-assignments-v1.0.xlsx",
    111_565,
    "d4af1cacb751036f7e84bfecc9bec79ca010066ac066559c29b566003ec080d3",
)
ANNOTATIONS = ReleaseFile(
    _BUCKET,
    "body-annotations-male-cns-v1.0-minconf-0.5.feather",
    14_483_314,
    "2177e246113e4cfbf1e7772ec37c6da1955ff22e8063d0b1f833101f99a9a3b2",
)
TRANSMITTERS = ReleaseFile(
    _BUCKET,
    "body-neurotransmitters-male-cns-v1.0.feather",
    43_282_834,
    "95c9289220663abeb3409f3ad9e5a7f8a53f8093f5139d15502cd08da8879621",
)
WEIGHTS = ReleaseFile(
    _BUCKET,
    "connectome-weights-male-cns-v1.0-minconf-0.5.feather",
    1_051_241_946,
    "e35da783d1c686b2b58b3b87cd6a403ae43bfcfba8bff28e08ef752c1a56afc1",
)
FILES = (COLUMNS, ANNOTATIONS, TRANSMITTERS, WEIGHTS)

PUBLISHED = {
    "neurons": 166_700,
    "edges": 25_582_938,
    "synapses": 124_177_617,
    "photoreceptors": 6_091,
    "descending": 1_314,
}
