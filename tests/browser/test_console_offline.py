"""A browser treats loopback as it does HTTPS. The network goes by stopping the server."""

import pytest
from playwright.sync_api import expect

from tests import support
from tests.browser.conftest import WHOLE_BROWSERS
from tests.browser.test_console import saved, stored, tap
from tests.browser.test_organizer import PHONE
from tests.conftest import program
from tests.processes import eventually

# As if the copy had been kept before an upgrade.
AGE_THE_COPY = """async () => {
  const copy = await caches.open(`console:${location.pathname}`);
  const address = "/static/scoring/draw.js";
  const old = `${await (await copy.match(address)).text()}; globalThis.isOld = true;`;
  await copy.put(address, new Response(old, { headers: { "Content-Type": "text/javascript" } }));
}"""


def kept(page):
    expect(page.locator("#kept")).not_to_have_attribute("hidden", "")


@pytest.fixture
def chromium():
    """The headless shell cannot install anything."""
    return program(*WHOLE_BROWSERS)


def stop(site):
    site.web.terminate()
    site.web.wait()


def test_a_console_installs_opens_with_no_network_and_goes_on_signing_out(another_page, site):
    site.python(
        "from duellists.models.accounts import Account; "
        "from django.contrib.auth.hashers import make_password; "
        f"Account.objects.update(password=make_password({support.PASSWORD!r}))"
    )
    official, holder = (another_page(expects="Failed to load", viewport=PHONE) for _ in range(2))
    official.goto(f"{site.url}/duels/final/console/")
    official.get_by_label("Username").fill("boss")
    official.get_by_label("Password").fill(support.PASSWORD)
    official.get_by_label("Password").press("Enter")
    holder.goto(site.url + site.api("live/final/passes/", {}, site.key)["page"])
    for page in (official, holder):
        kept(page)
        devtools = page.context.new_cdp_session(page)
        faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        assert devtools.send("Page.getAppManifest")["manifest"]["startUrl"] == page.url
    tap(official, "Ada", "Mobility", "Bo")
    expect(holder.locator("#cars strong")).to_have_text(["1", "0", "0"])
    saved(official)
    holder.evaluate(AGE_THE_COPY)

    stop(site)
    official.context.clear_cookies(name="csrftoken")
    for page, who in ((official, "Ada"), (holder, "Cy")):
        tap(page, who, "Hit")
        page.reload()
        expect(page.locator("#cars strong")).to_have_text(["1", "0", "0"])
        tap(page, who, "Miss")
        expect(page.locator("#sync")).to_have_text("2 pending")
    assert holder.evaluate("globalThis.isOld")

    site.serve(port=int(site.url.rpartition(":")[2]))
    saved(official)
    saved(holder)
    taps = [(who, play) for who in ("ada", "cy") for play in ("hit", "shot")]
    assert sorted(stored(site)) == sorted([("ada", "mobility_kill"), *taps])
    with holder.expect_response("**/events/") as stream:
        holder.reload()
    assert (stream.value.from_service_worker, holder.evaluate("globalThis.isOld")) == (False, None)

    official.goto(f"{site.url}/account/")
    assert official.evaluate("navigator.serviceWorker.controller") is None
    official.get_by_role("button", name="Sign out").click()
    expect(official.locator("[data-signed-out]")).to_be_visible()
    eventually(lambda: official.evaluate("caches.keys()") == [])
