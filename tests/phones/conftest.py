from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import sync_playwright

from tests.phones.devices import Device, launch
from tests.phones.party import Party, SocketPhone


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright keeps an event loop running on the tests' thread."""
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def device(browser):
    opened = []

    def open_device(url, **options):
        opened.append(Device(browser, url, **options))
        return opened[-1]

    yield open_device
    for each in opened:
        each.context.close()
    assert not [error for each in opened for error in each.errors]


@pytest.fixture
def host(home):
    """Opens a party. Those named in `others` get phones that are not browsers."""
    with ExitStack() as stack:

        def open_party(table, others=(), port=0):
            party = stack.enter_context(closing(Party(table, home, port)))
            party.others = {}
            for name in others:
                phone = SocketPhone(party.phones.address, code=party.phones.code)
                party.others[name] = stack.enter_context(closing(phone))
                phone.sit(name)
            return party

        yield open_party
