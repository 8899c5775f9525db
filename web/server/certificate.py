"""The table's own certificate, made on first use. Browsers ask once whether to trust it."""

import ipaddress
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from dicekeeper.system.files import write_atomically
from dicekeeper.table.refusals import writing

# Apple's devices turn down a certificate that lasts over 825 days.
LIFETIME = timedelta(days=800)
RENEWED_WITH = timedelta(days=30)


def certificate_for(addresses: Sequence[str], folder: Path) -> Path:
    """One file with the key and the certificate. A new address or its expiry renews it."""
    path = folder / "certificate.pem"
    wanted = [ipaddress.ip_address(address) for address in addresses]
    if not _serves(path, wanted[0]):
        with writing(path):
            write_atomically(path, _made_for([x509.IPAddress(address) for address in wanted]))
    return path


def _serves(path: Path, address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> bool:
    try:
        stored = path.read_bytes()
        serialization.load_pem_private_key(stored, password=None)
        certificate = x509.load_pem_x509_certificate(stored)
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, TypeError, x509.ExtensionNotFound):
        return False
    lasts = certificate.not_valid_after_utc - datetime.now(UTC) > RENEWED_WITH
    return lasts and address in names.get_values_for_type(x509.IPAddress)


def _made_for(addresses: Sequence[x509.IPAddress]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Dicekeeper")])
    start = datetime.now(UTC) - timedelta(days=1)
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([*addresses, x509.DNSName("localhost")]), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
