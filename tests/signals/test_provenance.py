import io
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pymupdf
import pytest
from PIL import Image, PngImagePlugin

from tests.support import pdfs
from tests.support.signing import SIGNER, SOURCE_TYPES, with_credentials

GENERATED = ("c2pa.created", "trainedAlgorithmicMedia")
PHOTOGRAPHED = ("c2pa.created", "digitalCapture")


@pytest.fixture(scope="module")
def picture(tmp_path_factory):
    with pymupdf.open(pdfs.by_pymupdf(tmp_path_factory.mktemp("bill") / "bill.pdf", pdfs.table(0))) as bill:
        return bill[0].get_pixmap(dpi=100).pil_image()


@pytest.fixture
def scan(tmp_path):
    def report(data):
        (tmp_path / "claim").write_bytes(data)
        return pdfs.scan(tmp_path / "claim")

    return report


def saved(picture, kind="JPEG", **options):
    picture.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


def xmp(attribute):
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description xmlns:dcterms="http://purl.org/dc/terms/" {attribute}/></rdf:RDF></x:xmpmeta>'
    )


def test_credentials_that_declare_generation_are_t8_and_the_signature_is_said_to_hold(picture, scan):
    report = scan(with_credentials(saved(picture), GENERATED))
    (finding,) = report.findings
    assert (report.verdict, finding.category, finding.box) == ("high_risk", "T8", None)
    assert f"“{SIGNER}”, holds" in finding.explanation


def test_a_picture_changed_after_its_credentials_is_said_to_be(picture, scan):
    data = bytearray(with_credentials(saved(picture), GENERATED))
    data[data.rindex(b"\xff\xdb") + 20] += 1  # one quantisation step
    assert "does not hold" in scan(bytes(data)).findings[0].explanation


def test_a_generative_edit_of_a_photo_is_t9(picture, scan):
    filled = ("c2pa.edited", "compositeWithTrainedAlgorithmicMedia")
    assert [f.category for f in scan(with_credentials(saved(picture), PHOTOGRAPHED, filled)).findings] == ["T9"]


def test_a_cameras_credentials_are_a_note(picture, scan):
    report = scan(with_credentials(saved(picture), PHOTOGRAPHED))
    assert report.verdict == "clear"
    assert "no use of generative AI" in report.notes[0]


@pytest.mark.parametrize(
    ("source_type", "category"), [(GENERATED[1], "T8"), ("compositeWithTrainedAlgorithmicMedia", "T9")]
)
def test_an_iptc_source_type_counts_in_a_jpeg_and_compressed_in_a_png(picture, scan, source_type, category):
    packet = xmp(f'Iptc4xmpExt:DigitalSourceType="{SOURCE_TYPES}{source_type}"')
    chunks = PngImagePlugin.PngInfo()
    chunks.add_itxt("XML:com.adobe.xmp", packet, zip=True)
    for data in (saved(picture, xmp=packet.encode()), saved(picture, "PNG", pnginfo=chunks)):
        (finding,) = scan(data).findings
        assert finding.category == category
        assert "not signed" in finding.explanation


@pytest.mark.parametrize(("place", "categories"), [((0, 0, 595, 842), ["T8"]), ((480, 20, 540, 80), [])])
def test_in_a_pdf_a_generated_page_counts_and_a_generated_logo_does_not(picture, scan, place, categories):
    with pymupdf.open() as document:
        page = document.new_page()
        page.insert_text((60, 90), "\n".join(pdfs.HEAD))
        page.insert_image(place, stream=with_credentials(saved(picture), GENERATED))
        assert [finding.category for finding in scan(document.tobytes()).findings] == categories


def test_a_manifest_that_the_file_only_points_to_is_not_fetched(picture, scan):
    asked = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        pointer = xmp(f'dcterms:provenance="http://127.0.0.1:{server.server_port}/manifest.c2pa"')
        report = scan(saved(picture, xmp=pointer.encode(), comment=b"jumdc2pa"))
        server.shutdown()
    assert (asked, report.findings) == ([], [])


def test_an_editors_name_is_only_a_note_and_a_plain_picture_loads_no_pdf_or_signature_library(picture, tmp_path):
    (exif := Image.Exif())[0x0131] = "Adobe Photoshop 25.0"
    picture.save(tmp_path / "claim.jpg", exif=exif)
    report = pdfs.scan(tmp_path / "claim.jpg")
    assert report.verdict == "clear"
    assert "Photoshop" in report.notes[0]
    script = (
        "import sys, forgeguard; forgeguard.scan(sys.argv[1]); print({'pymupdf', 'c2pa', 'pyhanko'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "claim.jpg"]).strip() == b"set()"
