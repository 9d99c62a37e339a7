import pytest
from hypothesis import settings
from playwright.sync_api import expect

from support.browser import chromium, served
from support.student import PHONE, TIMEOUT_MS, Student
from support.tabs import Tabs

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def site():
    with served() as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium("--process-per-site") as running:
        yield running


@pytest.fixture(scope="session")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture(scope="session")
def student(tabs):
    """One page on a laptop that tests share, so that Python starts once. Begin with `open`."""
    with tabs.lasting() as shared:
        yield shared


@pytest.fixture(scope="session")
def phone(browser, site):
    return Student(browser.new_page(**PHONE, service_workers="block"), site)


@pytest.fixture
def newcomer(tabs, site):
    """A page of the test's own, with nothing loaded or stored.

    Other tests' pages share its context. A test that changes the context's clock, scripts,
    permissions or connection needs `browser.new_context`.
    """
    with tabs.new() as page:
        yield Student(page, site)


@pytest.fixture(autouse=True)
def no_fit_outlasts_its_test(request):
    """A fit that was left running in a shared page would take a core from the tests that follow."""
    names = {"student", "phone"}.intersection(request.fixturenames)
    sharing = [request.getfixturevalue(name) for name in names]
    yield
    for student in sharing:
        if student.page.locator("tree-lab[state=busy]").count():
            student.open(lab="split")
