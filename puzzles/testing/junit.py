"""A conformance run as JUnit XML, which CI services show as tests."""

from collections.abc import Sequence
from xml.etree import ElementTree

from tabletop.puzzles.pictures.text import printable
from tabletop.puzzles.testing.answers import Disagreement, kind_of


def junit_text(
    game: str, status: str, reason: str, found: Sequence[Disagreement], details: Sequence[str]
) -> str:
    """A failed test for each disagreement, or else one test. Only `legal` passes."""
    suite = ElementTree.Element("testsuite", name=f"tabletop conform {game}")

    def test(name: str, tag: str | None, message: str, lines: Sequence[str]) -> None:
        case = ElementTree.SubElement(suite, "testcase", classname=game, name=printable(name))
        if tag:
            report = ElementTree.SubElement(case, tag, message=printable(message))
            report.text = "\n".join(map(printable, lines))

    for each in found:
        test(kind_of(each), "failure", each.reason, each.record.to_text().splitlines())
    if not found:
        test("agrees with the referee", None if status == "legal" else "error", reason, details)
    for name, path in {"tests": "*", "failures": "*/failure", "errors": "*/error"}.items():
        suite.set(name, str(len(suite.findall(path))))
    suites = ElementTree.Element("testsuites")
    suites.append(suite)
    ElementTree.indent(suites)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(suites, "unicode")}\n'
