"""A practice lesson, with the whole site, as a SCORM 1.2 package for a course platform."""

import zipfile
from collections.abc import Mapping
from html import escape
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

from treelab.commands.lesson_file import LessonFile
from treelab.errors import InputError

MANIFEST = "imsmanifest.xml"
COMMENT = b"Written by treelab export"
MAX_TITLE_LENGTH = 200  # in SCORM's schema


def export_scorm(files: Mapping[str, bytes], lessons: list[LessonFile], target: Path) -> Path:
    """Write a zip, at a path or within a folder, and return where."""
    if len(lessons) != 1:
        raise InputError("A SCORM package holds one lesson, so give --lesson once.")
    (file,) = lessons
    if file.lesson.is_marked:
        raise InputError(
            f"{file.path} is marked, so the page has no answers to score it by. Take out "
            "“marked = true”, or export it without --scorm and use treelab lesson grade."
        )
    target = target if target.suffix.lower() == ".zip" else target / f"{file.name}.zip"
    if target.exists() and not _is_ours(target):
        raise InputError(f"{target} was not written by treelab export. Choose another name.")
    opening = escape(file.name)
    page = files["index.html"].replace(
        b"<tree-lab page", f'<tree-lab page data-scorm="{opening}"'.encode()
    )
    packed = {**files, "index.html": page}
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = COMMENT
        archive.writestr(MANIFEST, _manifest(file, list(packed)))
        for name, contents in packed.items():
            archive.writestr(name, contents)
    return target


def _is_ours(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return archive.comment == COMMENT


def _manifest(file: LessonFile, names: list[str]) -> bytes:
    add = ElementTree.SubElement
    title = " ".join("".join(c if c.isprintable() else " " for c in file.lesson.title).split())
    manifest = ElementTree.Element(
        "manifest",
        {
            "identifier": f"tree-lab-{file.name.encode().hex()[:80]}",
            "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
            "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
        },
    )
    metadata = add(manifest, "metadata")
    add(metadata, "schema").text = "ADL SCORM"
    add(metadata, "schemaversion").text = "1.2"
    organization = add(
        add(manifest, "organizations", default="course"), "organization", identifier="course"
    )
    add(organization, "title").text = title[:MAX_TITLE_LENGTH]
    item = add(organization, "item", identifier="lesson", identifierref="site")
    add(item, "title").text = title[:MAX_TITLE_LENGTH]
    kinds = {"type": "webcontent", "adlcp:scormtype": "sco"}
    resource = add(
        add(manifest, "resources"), "resource", kinds, identifier="site", href="index.html"
    )
    for name in names:
        add(resource, "file", href=quote(name))
    ElementTree.indent(manifest)
    return ElementTree.tostring(manifest, "UTF-8", xml_declaration=True)
