"""The five hypergraphs of Chodrow, Veldt and Benson (2021), fetched on request."""

import os
import threading
from dataclasses import dataclass
from pathlib import Path

from clusterlib.errors import InputError
from clusterlib.files import progress

SOURCE = (
    "https://raw.githubusercontent.com/nveldt/HyperModularity.jl/"
    "71515db80150e59eaf211103bccedceac0ef4e29/data"
)
SOCIOPATTERNS = "CC BY-NC-SA 3.0"
UNSTATED = "No licence is stated"

_fetching = threading.Lock()  # so that a class fetches each file once


@dataclass(frozen=True)
class Download:
    """`folder` is its name at the source, and `hashes` has the SHA-256 of each kind of file."""

    title: str
    about: str
    credit: str
    licence: str
    folder: str
    hashes: dict[str, str]

    @property
    def files(self) -> dict[str, str]:
        return {f"{kind}-{self.folder}.txt": digest for kind, digest in self.hashes.items()}


DOWNLOADS = {
    "contact-primary-school-classes": Download(
        "Primary school contacts",
        "Groups of pupils and teachers who were in contact at the same moment, with their classes.",
        "SocioPatterns; Stehlé et al. (2011)",
        SOCIOPATTERNS,
        "contact-primary-school-classes",
        {
            "hyperedges": "b3aa6d27740665bcbd2b7c26ce82878be26a46e58b130112c22e37657eb22bae",
            "label-names": "103b5a6f74fd4249b0640e6244ce85d876ac57b8ace716df9c90b03b3dee4ee7",
            "node-labels": "0af10d34685f0c3caf56631ac290a838ef884317f56d7419208b7c22baedbefd",
        },
    ),
    "contact-high-school-classes": Download(
        "High school contacts",
        "Groups of students who were in contact at the same moment, with their classes.",
        "SocioPatterns; Mastrandrea, Fournet and Barrat (2015)",
        SOCIOPATTERNS,
        "contact-high-school-classes",
        {
            "hyperedges": "487d6f265f69706fd926cfbcfaea9eebafab8abc35e4fac574a72544118563b6",
            "label-names": "c5f5d58c6b37e8b61d909820db374da5473889b0d268734e8ce6f202c1dcd60a",
            "node-labels": "a429e9a9f7fd12f9d586dd06fd9803a821b7a09afdd55536543a5a3c3382741b",
        },
    ),
    "senate-bills": Download(
        "Senate bills",
        "US senators who sponsored a bill together, with their parties.",
        "Fowler (2006)",
        UNSTATED,
        "SN-congress-bills",
        {
            "hyperedges": "cf45aa9f7dcf3c8bc4e41846f7ed805e8fc6eaa60d9e11dd6582f1dbef57c420",
            "label-names": "52d6e50299ac02938e2c0996d5083f10d3bd78007cfaed73df3828b26310e514",
            "node-labels": "f695607772852308418fb9cda7576987dc773c9431ec4c2de580229d158b47d8",
            "node-names": "7fdb362dad028c91d40b342989f1a82fd7cc37bca5728a2f23178b392465829c",
        },
    ),
    "house-committees": Download(
        "House committees",
        "Members of the US House who sat on a committee together, with their parties.",
        "Stewart and Woon",
        UNSTATED,
        "house-committees",
        {
            "hyperedges": "d45b8b4532034c78232e6a1abb71b28777818b51035de84c5c14d9de2264432d",
            "label-names": "52d6e50299ac02938e2c0996d5083f10d3bd78007cfaed73df3828b26310e514",
            "node-labels": "3611f1fb43b0caa8a56efd0bfbdfec061a9732322b0eca45d7b05bf83f8ed7a2",
            "node-names": "658ef236d3e96727ab33e4ab476e0bb68c8f7afdf61cefc6c28583867e53c88f",
        },
    ),
    "walmart-trips": Download(
        "Walmart trips",
        "Products that were bought on one trip, with their departments.",
        "Amburg, Veldt and Benson (2020)",
        UNSTATED,
        "walmart-trips",
        {
            "hyperedges": "641e580c64710d30da7621ae326137dbdcf503f10cf06fd39ab20b0e1b39ec00",
            "label-names": "20ab1f4c2b6ec85b54b1da71e7f5339b804375d6d6df5db7d1deb1910bf2e761",
            "node-labels": "6799bfdc85df02f62a9f8b8ae8c34a61763e69eb3c4799cee12461cefacc58ed",
        },
    ),
}


def cache_folder(name: str) -> Path:
    import pooch  # slow to import

    return Path(os.environ.get("CLUSTERLIB_CACHE") or pooch.os_cache("clusterlib")) / name


def fetch(name: str) -> list[Path]:
    """Its files, downloading those that are missing or altered."""
    import pooch  # slow to import

    download, folder = DOWNLOADS[name], cache_folder(name)
    address = f"{SOURCE}/{download.folder}/"
    for file, digest in progress.tracked(download.files.items(), len(download.files), stride=1):
        try:
            with _fetching:
                pooch.retrieve(address + file, f"sha256:{digest}", file, folder)
        except (OSError, ValueError) as error:
            raise InputError(
                f"Could not download {download.title}: {_cause(error, file)}. To open it offline,"
                f" save {', '.join(download.files)} from {address} in {folder}."
            ) from None
    return [folder / file for file in download.files]


def _cause(error: Exception, file: str) -> str:
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered {response.status_code} for {file}"
    if isinstance(error, OSError):
        return error.strerror or "there is no connection to its server"
    return f"{file} does not have the expected checksum"
