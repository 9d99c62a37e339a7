import pytest

from released.recorded import HOUSES, load

WRITE_STORAGE = """async ([{ local, table }, bytes]) => {
  for (const [key, value] of Object.entries(local)) localStorage.setItem(key, JSON.stringify(value));
  table.file.bytes = Uint8Array.from(bytes).buffer;
  const opening = indexedDB.open("tree-lab");
  opening.onupgradeneeded = () => opening.result.createObjectStore("tables").put(table, "table.v1");
  await new Promise((done) => (opening.onsuccess = done));
  opening.result.close();
}"""


@pytest.fixture(scope="package")
def returning(tabs):
    """A student whose browser holds what the release stored. Tests share the page."""
    with tabs.lasting() as student:
        page, site = student.page, student.site
        page.route(f"**/{HOUSES.name}", lambda route: route.fulfill(path=HOUSES))
        page.goto(f"{site}icon.svg")
        page.evaluate(WRITE_STORAGE, [load("stored.json"), list(HOUSES.read_bytes())])
        page.goto(site)
        yield student.ready()
