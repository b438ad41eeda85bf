from playwright.sync_api import expect

from tests.releases.test_kept_files import RELEASES


def test_a_league_is_loaded_under_its_own_name_and_the_site_is_backed_up(page, site, command):
    page.get_by_role("link", name="Load a league").tap()
    page.get_by_label("An exported league").set_input_files(RELEASES[-1] / "league.pitboard")
    expect(page.get_by_label("Name of the league")).to_have_value("")
    page.get_by_role("button", name="Load the league").tap()
    page.get_by_text("Cardboard Chicane Club is loaded").wait_for()

    page.goto(f"{site.address}/admin/backups/")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download backup").tap()
    assert "is whole: 1 league" in command("restore", download.value.path(), "--check")
