import pytest

from game.controls import ENTER, KEYPAD_ENTER, LEFT_BUTTON, M, P, R
from game.session import SCORES, Session
from py13k.high_score import load_best, save_best
from tests.harness.ships import play


@pytest.fixture
def session(gl):
    return Session()


@pytest.fixture
def scores(home):
    return home / ".aether-scores.1"


def lose(session, score):
    session.world.score = score
    session.world.hurt(session.world.player, session.world.player.position, 1000)


@pytest.mark.parametrize("key", [ENTER, KEYPAD_ENTER, LEFT_BUTTON])
def test_one_press_starts_and_another_ends_a_pause(session, key):
    session.pause()
    assert not session.paused and not session.flying(), "the title has nothing to pause"
    session.press(key)
    world = session.world
    states = [session.flying()]
    for pressed in key, P, key, P, P:
        session.press(pressed)
        states.append(session.flying())
    assert states == [True, True, False, True, False, True] and session.world is world


def test_r_restarts_at_once_and_enter_after_a_defeat_but_a_click_does_not(session):
    session.press(ENTER)
    play(session.world, 2)
    session.press(P)
    session.press(R)
    assert (session.flying(), session.world.wave, session.world.targets()) == (True, 0, [])
    lose(session, 0)
    session.press(LEFT_BUTTON)
    assert not session.flying()
    session.press(ENTER)
    assert session.flying() and session.world.player.health() == 1


def test_time_stands_still_in_a_pause_and_slows_at_a_defeat(session):
    def steps():
        return len(list(session.advance(0.25)))

    session.press(ENTER)
    flying = steps()
    session.press(P)
    paused = steps()
    session.press(P)
    lose(session, 300)
    assert (flying, paused, steps()) == (15, 0, 3)
    assert load_best(SCORES) == 300, "a record should be safe before the player does anything more"


def test_m_mutes_and_unmutes(session):
    session.press(M)
    assert session.muted
    session.press(M)
    assert not session.muted


def test_the_best_score_outlasts_worse_games_and_the_process(session):
    session.press(ENTER)
    for score in 700, 1500, 900:
        lose(session, score)
        session.press(ENTER)
    assert session.best == Session().best == 1500


def test_two_copies_of_the_game_lose_no_record():
    save_best(SCORES, 900)
    save_best(SCORES, 500)
    assert load_best(SCORES) == 900


@pytest.mark.parametrize(
    ("stored", "best"),
    [
        (b"\n700\n1500", 1500),
        (b"", 0),
        (b"\xef\xbb\xbf\r\n700\r\n1500\r\n", 1500),
        (b"\n1500\n\xff\xfe\0\0 -3 1e9 \xb2", 1500),
        (b"\n1500\n" + b"9" * 5000, 1500),
    ],
    ids=["format 1", "empty", "saved by Notepad", "damaged", "absurd"],
)
def test_what_can_be_read_of_the_file_is_and_the_rest_is_kept(scores, stored, best):
    scores.write_bytes(stored)
    assert load_best(SCORES) == best
    save_best(SCORES, 2000)
    assert load_best(SCORES) == 2000 and scores.read_bytes().startswith(stored)


def test_the_game_goes_on_where_no_score_can_be_kept(scores):
    scores.mkdir()
    save_best(SCORES, 100)
    assert load_best(SCORES) == 0
