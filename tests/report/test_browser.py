"""The page in a real browser, opened from disk with the network off."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from verify.report import documents

CHROMIUM = shutil.which("chromium")
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
OPEN_ALL = "document.querySelectorAll('details').forEach((each) => (each.open = true))"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs a browser: apt-get install chromium")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens the report of some results. Any error, dialog or further request fails the test."""
    file, events = tmp_path / "index.html", []

    def visit(results, viewport=DESKTOP, fragment="", **options):
        file.write_text(documents(results)["index.html"], encoding="utf-8")
        page = browser.new_page(viewport=viewport, offline=True, **options)
        for event in ("console", "pageerror"):
            page.on(event, lambda message: events.append(str(message)))
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda r: r.url.startswith(file.as_uri()) or events.append(r.url))
        page.goto(file.as_uri() + fragment)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert events == []


def shown(page):
    return [each.get_attribute("id")[6:] for each in page.locator(".claim:visible").all()]


def test_the_first_screen_says_what_stands(visit, results):
    page = visit(results)
    expect(page.locator("h1")).to_have_text("4 of 9 claims covered")
    expect(page.locator("#false-alarm")).to_contain_text("at most 10⁻⁸")
    expect(page.locator(".errata a")).to_have_text(["grave", "Lemma 3"])
    expect(page.locator("#failures a")).to_have_text(["false", "broken", "vague"])
    for part in ("h1", ".standings", "#false-alarm", "#failures", ".errata >> nth=-1"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_nothing_spills_sideways(visit, results, viewport):
    results.claims[0].formula = " + ".join(["x^2"] * 80)
    results.claims[0].statement = results.claims[0].title = "long" * 60
    page = visit(results, viewport)
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]


def test_filters_combine(visit, results):
    page = visit(results)
    page.get_by_label("Standing").select_option("uncovered")
    assert shown(page) == ["false", "vague", "broken", "bare", "unchecked"]
    page.get_by_label("Section").select_option(label="Others")
    page.get_by_label("Grade").select_option("exact")
    assert shown(page) == ["bare"]
    expect(page.locator(".section:visible")).to_have_count(1)
    page.get_by_label("Search the claims").fill("COIN fair")
    expect(page.locator("output")).to_have_text("0 of 9 shown")
    page.get_by_label("Grade").select_option("")
    assert shown(page) == ["vague"]


def test_a_link_opens_its_claim_even_if_filtered_out(visit, results):
    page = visit(results)
    page.get_by_label("Standing").select_option("refuted")
    page.locator(".errata a", has_text="Lemma 3").click()
    printed, corrected = page.locator("#claim-sum .versions math").all()
    expect(printed).to_be_in_viewport()
    assert printed.bounding_box()["x"] + 300 < corrected.bounding_box()["x"]
    expect(page.locator("#claim-sum .witness h5")).to_have_text(
        ["Simplest counterexample", "Worst counterexample"]
    )
    expect(page.locator("#claim-sum .correction a")).to_have_text(["Theorem 1", "Corollary 2"])


def test_an_address_opens_a_claim_with_its_evidence(visit, results):
    claim = visit(results, PHONE, "#claim-law").locator("#claim-law")
    expect(claim.locator("math msup")).to_be_in_viewport()
    expect(claim.locator("svg:visible")).to_have_count(2)
    for words in (
        "The draws are independent.",
        "Rests onLemma 3 (erratum), elsewhere (not in this run)",
        "Used byCorollary 2",
        "grade: finite",
        "The share of such trials is t^n",
        "resolution 0.02",
        "6 points at which it could have failed",
        "one draw more refuted",
        "sgd-verify replay law::test_law --seed 1 --path sample_claims.py",
        "def test_law(n, t):",
    ):
        expect(claim).to_contain_text(words)


def test_it_reads_without_scripts(visit, results):
    page = visit(results, java_script_enabled=False)
    expect(page.locator("#filters")).to_be_hidden()
    page.locator("#claim-bound > summary").click()
    expect(page.locator("#claim-bound svg")).to_be_visible()


def test_hostile_text_stays_text(visit, results, hostile_results, hostile):
    page = visit(hostile_results, bypass_csp=True)  # the escaping alone must be enough
    assert page.locator("script").count() == 1
    assert page.locator("img, [onerror], [src], a:not([href^='#'])").count() == 0
    assert page.locator(".claim").count() == len(results.claims)
    assert hostile in page.locator(".says").first.text_content()
