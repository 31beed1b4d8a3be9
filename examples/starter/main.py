"""Skim: steer a macaw between the spires, and catch the gems.

Each gem in a row is worth one more than the last.

    py13k run      play it
    py13k build    pack it, and see what each file costs

rules.py is the game, and view.py draws it. Comments, types and long names cost nothing once packed.
"""

import pygame

from py13k.frame_clock import FrameClock
from py13k.save import Save
from py13k.synth import open_audio, sound, tone
from py13k.window import open_window
from rules import Flight
from view import View

WINDOW_SIZE = 1280, 720
LONGEST_FRAME = 0.1  # after a stall the game slows down, rather than jumping into a spire
LOWEST_NOTE, CRASH_NOTE = 330, 50  # in hertz


def chime(flight: Flight) -> None:
    """The one sound. It climbs a five-note scale with each gem in a row, and is a low growl for a crash."""
    semitones = (flight.streak - 1) % 10 * 12 // 5
    pitch = CRASH_NOTE if flight.burst else LOWEST_NOTE * 2 ** (semitones / 12)
    wave = tone(pitch, 0.8, brightness=9 if flight.burst else 1) * 0.3
    sound(wave, wave).play()


def steering() -> int:
    held = pygame.key.get_pressed()
    return (held[pygame.K_RIGHT] or held[pygame.K_d]) - (held[pygame.K_LEFT] or held[pygame.K_a])


def keep_best(save: Save, best: int) -> None:
    """Another window may have stored a better one since."""
    save.store(max(best, save.load(0)))


def main() -> None:
    open_window("Skim", WINDOW_SIZE)
    open_audio()
    view, flight, clock = View(), Flight(), FrameClock()
    save = Save("best.json")
    on_title, best = True, save.load(0)
    while True:
        for event in pygame.event.get():
            key = event.type == pygame.KEYDOWN and event.key
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                keep_best(save, best)
                return
            if key == pygame.K_RETURN and (on_title or flight.burst):
                flight, on_title = Flight(), False

        seconds = min(clock.tick(), LONGEST_FRAME)
        if on_title:
            flight.advance(seconds, flight.autopilot())
            if flight.burst > 2:
                flight = Flight()
        elif flight.advance(seconds, steering()):
            chime(flight)
            best = max(best, flight.score)
            if flight.burst:
                keep_best(save, best)

        view.draw(flight)
        view.overlay.write("S K I M" if on_title else f"{flight.score}", 0, 0.75, 0.15)
        if on_title:
            view.overlay.write("Enter to fly, arrows to steer", 0, 0.56, 0.045)
        elif flight.burst:
            view.overlay.write(f"Best {best}. Enter to fly again", 0, 0.56, 0.045)
        elif flight.streak:
            view.overlay.write(f"{flight.streak} in a row", 0, 0.56, 0.045)
        pygame.display.flip()


if __name__ == "__main__":
    main()
