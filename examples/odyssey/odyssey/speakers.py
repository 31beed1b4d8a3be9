"""An effect for each line of the log, and a tune for the road, for a fight and for the end."""

from py13k import sfx, song

from .session import Session

MUSIC_VOLUME = 0.4
FADE = 1 / 128  # in each frame: the mixer's smallest step
ROAD, FIGHT, REST = range(3)


class Speakers:
    def __init__(self) -> None:
        self.effects = (  # for each tone
            sfx("sounds/line.zzfx"),
            sfx("sounds/coins.zzfx"),
            sfx("sounds/blow.zzfx"),
            sfx("sounds/danger.zzfx"),
            sfx("sounds/glory.zzfx"),
        )
        self.tunes = song("sounds/road.mid"), song("sounds/fight.mid"), song("sounds/rest.mid")
        # All loop for ever, and all but one are silent, so the road's tune is not cut short by each fight.
        for tune in self.tunes:
            tune.set_volume(0)
            tune.play(-1)

    def play(self, session: Session) -> None:
        hero = session.hero
        if hero and not session.since_news and not session.is_silent:
            self.effects[hero.log[-1][0]].play()
        wanted = FIGHT if hero and hero.foe else REST if session.is_at_the_end() else ROAD
        for index, tune in enumerate(self.tunes):
            volume = MUSIC_VOLUME if index == wanted and not session.is_silent else 0
            if abs(volume - tune.get_volume()) >= FADE:
                tune.set_volume(tune.get_volume() + (FADE if volume else -FADE))
