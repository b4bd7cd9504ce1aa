from tests import support


def test_the_desk_heads_its_lists_in_plain_words(client, club):
    client.force_login(support.account("root", is_superuser=True))
    headings = {app["name"] for app in client.get("/admin/").context["app_list"]}
    assert headings == {"Tournaments", "People", "Log", "Sign-ins"}
