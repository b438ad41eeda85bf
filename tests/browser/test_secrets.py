from tests.servers import serving


def test_a_secret_page_changes_language_and_signs_in_without_being_named_as_a_referrer(page, env):
    referrers = set()
    page.on("request", lambda request: referrers.add(request.headers.get("referer", "")))
    with serving(env) as site:
        page.goto(site.link)
        page.get_by_role("button", name="Français").click()
        page.wait_for_selector("html[lang=fr]")
        assert page.url == site.link
        page.fill("[name=username]", "kim")
        page.fill("[name=password]", "three laps of the harbour")
        page.click(".pb-primary")
        page.wait_for_url(f"{site.address}/admin/")
    assert f"{site.address}/" in referrers
    assert [each for each in referrers if site.link.split("/")[-2] in each] == []
