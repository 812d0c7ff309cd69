"""A throwaway certificate, and files signed with it."""

import datetime
import io
from functools import cache

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

SIGNER = "Lotus Valley Hospital"
SOURCE_TYPES = "http://cv.iptc.org/newscodes/digitalsourcetype/"


def _certificate(name, key, issuer, issuer_key):
    def named(text):
        return x509.Name([x509.NameAttribute(oid, text) for oid in (NameOID.COMMON_NAME, NameOID.ORGANIZATION_NAME)])

    now, root = datetime.datetime.now(datetime.UTC), key is issuer_key
    builder = x509.CertificateBuilder(
        named(issuer), named(name), key.public_key(), x509.random_serial_number(),
        now - datetime.timedelta(days=1), now + datetime.timedelta(days=1),
    )  # fmt: skip
    for extension, critical in (
        (x509.BasicConstraints(root, None), True),
        (x509.KeyUsage(True, True, False, False, False, root, False, False, False), True),
        (x509.ExtendedKeyUsage([ExtendedKeyUsageOID.EMAIL_PROTECTION]), False),
        (x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False),
        (x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer_key.public_key()), False),
    ):
        builder = builder.add_extension(extension, critical)
    return builder.sign(issuer_key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)


@cache
def _identity():
    """The signer's key and certificate, and the certificate of its issuer, in PEM."""
    root_key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    private = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private, _certificate(SIGNER, key, "Root", root_key), _certificate("Root", root_key, "Root", root_key)


def signed_pdf(source, path, field="Signature", box=(330, 150, 520, 200)):
    from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
    from pyhanko.sign import fields, signers

    files = path.with_suffix(".key"), path.with_suffix(".crt")
    for file, content in zip(files, _identity(), strict=False):
        file.write_bytes(content)
    writer = IncrementalPdfFileWriter(io.BytesIO(source.read_bytes()))
    signed = signers.sign_pdf(
        writer,
        signers.PdfSignatureMetadata(field_name=field),
        signers.SimpleSigner.load(*files),
        new_field_spec=fields.SigFieldSpec(field, box=box),
    )
    path.write_bytes(signed.getvalue())
    return path


def with_credentials(jpeg, *actions):
    """Each action is its C2PA name and its IPTC source type."""
    import c2pa

    key, certificate, root = _identity()
    steps = [{"action": name, "digitalSourceType": SOURCE_TYPES + source} for name, source in actions]
    manifest = {"assertions": [{"label": "c2pa.actions", "data": {"actions": steps}}]}
    signer = c2pa.Signer.from_info(c2pa.C2paSignerInfo(b"es256", certificate + root, key, None))
    signed = io.BytesIO()
    c2pa.Builder(manifest).sign(signer, "image/jpeg", io.BytesIO(jpeg), signed)
    return signed.getvalue()
