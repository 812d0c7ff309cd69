"""What a picture or a PDF declares about how it was made: C2PA Content Credentials, and IPTC's digital source type."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from PIL import Image
from pydantic import BaseModel, JsonValue, ValidationError

from forgeguard.errors import NotExamined

Made = Literal["generated", "edited"]

_GENERATED = "trainedalgorithmicmedia"
_EDITED = ("compositewithtrainedalgorithmicmedia", "compositesynthetic")
_SOURCE_TYPE = re.compile(rb"DigitalSourceType\b[^/]{0,80}/[^\s\"'<>]{0,80}digitalsourcetype/(\w+)", re.IGNORECASE)
# The library's default is to download a manifest that the file points to.
_OFFLINE = {
    "verify": {"remote_manifest_fetch": False, "ocsp_fetch": False},
    "core": {"decode_identity_assertions": False},
}


@dataclass(frozen=True)
class Declaration:
    record: Literal["C2PA", "IPTC"]
    made: Made | None  # None where it declares no generative AI
    by: str | None = None  # the program or the signer, as the record names it
    holds: bool | None = None  # whether its signature fits the file; None for an unsigned record


class _Action(BaseModel):
    action: str = ""
    digitalSourceType: str = ""


class _Assertion(BaseModel):
    label: str = ""
    data: JsonValue = None


class _Ingredient(BaseModel):
    relationship: str = ""
    active_manifest: str | None = None


class _Manifest(BaseModel):
    assertions: list[_Assertion] = []
    ingredients: list[_Ingredient] = []
    signature_info: dict[str, JsonValue] = {}


class _Status(BaseModel):
    code: str


class _Checks(BaseModel):
    success: list[_Status] = []
    failure: list[_Status] = []

    @property
    def hold(self) -> bool:
        """Offline, every certificate is untrusted and many have expired. Neither means that the file was changed."""
        signed = any(status.code == "claimSignature.validated" for status in self.success)
        return signed and not any(status.code.endswith((".mismatch", ".missing")) for status in self.failure)


class _Results(BaseModel):
    activeManifest: _Checks = _Checks()


class _Store(BaseModel):
    active_manifest: str
    manifests: dict[str, _Manifest]
    validation_results: _Results = _Results()


def declarations(data: bytes, xmp: bytes) -> list[Declaration]:
    found = [_credentials(data)] if b"jumdc2pa" in data else []
    if source_type := _SOURCE_TYPE.search(xmp):
        found.append(Declaration("IPTC", _made(source_type[1].decode())))
    return [declaration for declaration in found if declaration]


def _made(source_type: str) -> Made | None:
    name = source_type.rpartition("/")[2].lower()
    return "generated" if name == _GENERATED else "edited" if name in _EDITED else None


def _credentials(data: bytes) -> Declaration | None:
    import c2pa

    try:
        with c2pa.Context.from_dict(_OFFLINE) as offline, c2pa.Reader(io.BytesIO(data), context=offline) as reader:
            store = _Store.model_validate(json.loads(reader.json()))
        made = set(_history(store, store.active_manifest, set()))
    except c2pa.C2paError.ManifestNotFound:
        return None  # the marker belongs to something that the file embeds
    except (c2pa.C2paError, ValidationError) as error:
        raise NotExamined(f"its Content Credentials (C2PA) could not be read: {str(error).splitlines()[0]}") from None
    signer = store.manifests.get(store.active_manifest, _Manifest()).signature_info
    by = signer.get("issuer") or signer.get("common_name")
    verdict: Made | None = "generated" if "generated" in made else "edited" if "edited" in made else None
    return Declaration("C2PA", verdict, str(by) if by else None, store.validation_results.activeManifest.hold)


def _history(store: _Store, label: str | None, visited: set[str]) -> Iterator[Made]:
    """What a manifest's actions declare, and those of the pictures that it was made from."""
    if label not in store.manifests or label in visited:
        return
    visited.add(label)
    manifest = store.manifests[label]
    for assertion in manifest.assertions:
        actions = assertion.data.get("actions") if isinstance(assertion.data, dict) else None
        if assertion.label.startswith("c2pa.actions") and isinstance(actions, list):
            for action in map(_Action.model_validate, actions):
                if made := _made(action.digitalSourceType):
                    yield made if action.action == "c2pa.created" else "edited"
    for ingredient in manifest.ingredients:
        for made in _history(store, ingredient.active_manifest, visited):
            yield made if ingredient.relationship == "parentOf" else "edited"


def picture_declarations(data: bytes) -> list[Declaration]:
    # A PNG may compress its XMP packet. Every other format stores it as plain text.
    packet = data
    if data.startswith(b"\x89PNG") and b"XML:com.adobe.xmp\0\1" in data:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as picture:
            packet = picture.info.get("xmp", b"")
    return declarations(data, packet if b"DigitalSourceType" in packet else b"")
