"""An organizer at a browser, running a championship called Cup."""

from playwright.sync_api import expect


class Organizer:
    def __init__(self, page, site):
        self.page, self.site, self.cup = page, site, f"{site.url}/championships/cup"

    def press(self, name, within=None):
        scope = within or self.page.locator("main")
        found = (scope.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
        with self.page.expect_navigation():
            next(found).or_(next(found)).first.click()

    def create(self, preset):
        """A club, and its Cup."""
        page = self.page
        self.press("Found a club")
        page.get_by_label("Club name").fill("Tin Town")
        with page.expect_navigation():
            page.get_by_label("Club name").press("Enter")
        self.press("New championship")
        with page.expect_navigation():
            page.get_by_role("link").filter(has=page.get_by_text(preset, exact=True)).click()
        page.get_by_label("Championship name").fill("Cup")
        self.press("Create championship")

    def enter(self, names):
        self.press("Add entrants")
        self.page.get_by_label("Names").fill("\n".join(names))
        self.press("Enter them")

    def set_up(self, names, fields, tick=None):
        page = self.page
        self.create("Heats and a final")
        self.press("Edit")
        for label, value in fields.items():
            page.get_by_label(label, exact=True).fill(value)
        if tick:
            page.get_by_label(tick).check()
        self.press("Save")
        self.press("Open sign-up")
        self.press("Entrants")
        self.enter(names)

    def draw(self, number, title):
        self.page.goto(f"{self.cup}/rounds/{number}/")
        self.press(f"Draw {title}")

    def heat(self, name):
        return self.page.get_by_role("article", name=name, exact=True)

    def seated(self, name):
        return [text.strip() for text in self.heat(name).locator("li label").all_inner_texts()]

    def tick(self, heat, names):
        for name in names:
            self.heat(heat).get_by_label(name, exact=True).check()

    def type_sheet(self, heat, column, values):
        """The form lists the heat's seats in gate order."""
        self.press("Type sheet", self.heat(heat))
        for row, value in enumerate(values):
            self.page.locator(".entrants li").nth(row).get_by_label(column).fill(str(value))
        self.press("Save sheet")

    def close(self):
        self.press("Standings")
        self.press("Close")
        self.press("Close championship")
        expect(self.page.get_by_role("heading", name="Final standings")).to_be_visible()
