"""A whole frame. It reads the session, and changes nothing of it."""

from .art import CLAY, label, screen
from .chart import Chart
from .layout import MAP_WIDTH, MIDDLE, ROW
from .panels import draw_panels
from .scenes import draw_encounter, draw_ending, draw_title
from .session import Session


class View:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.chart = Chart(session)
        self.now = 0

    def draw(self, milliseconds: int) -> None:
        session, hero = self.session, self.session.hero
        self.now += milliseconds
        if not hero:
            draw_title(session, self.now)
        elif hero.foe or hero.stranger:
            draw_encounter(session.world, hero, self.now, session.since_news)
        elif session.is_at_the_end():
            draw_ending(hero, self.now, session.since_news)
        else:
            self.chart.draw(hero, self.now, milliseconds)
        if notice := session.realm.notice:
            screen.fill(CLAY, (0, 0, MAP_WIDTH, ROW))
            label(notice, MIDDLE, 3)
        draw_panels(session)
