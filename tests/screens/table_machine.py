"""A seeded lesson at one table, in which everything happens, checked after every step.

It knows the game's secrets, and reads every page that any device is sent. Who may see which seat it works
out for itself: from the names in the game, and from who has been put on whose device.
"""

import json
import random
import re
from collections import Counter
from unittest import mock

from tendice_edu.learners.game_tables.presence import AWAY_SECONDS
from tests.games.dice_pool.tapping import next_tap, shown_cards
from tests.screens.lesson import Lesson

NAMES = ("Ada", "Bo", "Cy", "Di", "Eli", "Flo")
OPTIONS = {"dice-pool": {}, "word-grid": {"pack": "en-a1"}, "word-teams": {"pack": "en-a1"}}
# The rules show cards of their own, and the rest is done on purpose.
NOT_AT_RANDOM = re.compile(
    "rules|show:|show_page:friend|go_back|leave_table|save_flashcards|time_up|fill_seats"
)
NO_HELP = re.compile("look_up|pause|lengthen|set_clock|show_page|name_ideafier|withdraw|show_tray|pass")
PATIENCE = 600


class Machine:
    def __init__(self, game, seed, workspace=None):
        self.game, self.luck = game, random.Random(f"{game} {seed}")
        self.lesson = Lesson(*NAMES, workspace=workspace)
        self.counts, self.with_treats = Counter(), set()
        self.hosts = {name: name for name in NAMES}
        self.match_id, self.moves, self.secrets = None, (), {}
        self.table_id = self.lesson.tables.make(game, "Red", OPTIONS[game]).id

    @property
    def table(self):
        return self.lesson.tables.find(self.table_id)

    @property
    def state(self):
        return self.table.match._game if self.table and self.table.match else None

    @property
    def awake(self):
        return [device for device in self.lesson.devices.values() if device.session]

    def run(self, steps):
        with mock.patch("secrets.randbelow", self.long_seed):
            return self._run(steps)

    def long_seed(self, _most):
        return self.luck.randrange(10**8, 10**9)

    def _run(self, steps):
        weights = {
            self.tap: 56,
            self.race: 14,
            self.join: 6,
            self.reload: 6,
            self.wait: 8,
            self.sleep: 4,
            self.share: 1.5,
            self.leave: 1.5,
            self.restart: 1.5,
            self.play_on: 1.5,
        }
        for _step in range(steps):
            (step,) = self.luck.choices(list(weights), list(weights.values()))
            step = step if self.awake else self.join
            self.counts[step.__name__] += 1
            step()
            self.check()
        return self.counts

    def fields(self):
        """Half of the ideas are found nowhere else, so that any page which holds one has been told it."""
        secret = "zq" + "".join(self.luck.choices("bcdfghjklmnp", k=8))
        common = self.luck.choice(["summer", "garden", "breakfast", "holiday", "doctor", "music", "zoo"])
        rounds = getattr(self.state, "rounds", ())
        known = rounds[-1].idea if rounds and not (rounds[-1].idea or "zq").startswith("zq") else "blue"
        guess = self.luck.choice([known, "wrong" + self.luck.choice("abcdefgh")])
        hint = "hint" + self.luck.choice("abcdefgh")
        return {"idea": self.luck.choice([secret, common]), "guess": guess, "hint": hint, "clock": "30"}

    def message(self, device, is_helpful):
        actions = [action for action in device.actions if not NOT_AT_RANDOM.match(action)]
        if "show_page:game" in actions and "start_game" not in actions:
            return device.message("show_page:game")
        if is_helpful:
            eager = [
                one for one in actions if re.match("stand_in|come_back|sit_down|enter_idea|start_game", one)
            ]
            if self.state and self.state.outcome:
                eager = eager or [one for one in actions if one == "show_page:players"]
            elif "Cancel" in device.html and "disarm" in actions:
                eager = ["disarm"]
            elif self.game == "dice-pool":
                eager = eager or [
                    next_tap(device.html) or ("explain" if "Back to the game" in device.html else None)
                ]
            actions = eager or [action for action in actions if not NO_HELP.match(action)]
        action = self.luck.choice(actions) if actions else None
        return action and device.message(action, **self.fields())

    def is_at_the_table(self, device):
        """Random taps can take a child off to a table of their own."""
        return device.page["bookmark"] == self.table_id

    def deliver(self, device, message):
        if message and device.session:
            counts = message["step"] == device.page["step"] and self.is_at_the_table(device)
            if message["action"] == "sit_down" and counts:
                self.hosts[device.name] = device.name
            if message["action"].startswith("arm:"):
                self.with_treats.add((device.name, self.turns()))
            is_start = message["action"] == "start_game" and counts
            device.session.receive(message)
            assert not is_start or self.table.status == "playing", f"it does not start: {device.text}"

    def tap(self):
        device = self.luck.choice(self.awake)
        self.deliver(device, self.message(device, self.luck.random() < 0.7))

    def race(self):
        """Every device taps before any has heard of the others' taps."""
        here = list(filter(self.is_at_the_table, self.awake))
        devices = self.luck.sample(here, len(here))
        messages = [self.racing_message(device) or self.message(device, True) for device in devices]
        sent = [(device, message) for device, message in zip(devices, messages, strict=True) if message]
        kinds, before = {message["action"].partition(":")[0] for _device, message in sent}, self.state
        # A bid may make it plain that no card works, and then there is no more bidding.
        due = []
        for device, message in sent:
            due += [message["action"]] * (message["action"] in device.actions)
            self.deliver(device, message)
        made = self.state.moves[len(before.moves) :] if sent[1:] and kinds <= {"bid", "claim"} else ()
        if made and kinds == {"bid"}:
            bids = [one for one in made if one.kind == "bid" and one.player not in before.stand_ins]
            assert [f"bid:{bid.count}" for bid in bids] == due, "a bid was lost"
            self.counts["races to bid"] += 1
        elif made and made[0].kind == "claim" and made[0].by:
            claims = [f"claim:{one.team}" for one in made if one.kind == "claim"]
            assert claims == due[:1], "the first claim must win, and no other"
            self.counts["races to claim"] += 1

    def racing_message(self, device):
        bids = re.findall(r'data-action="(bid:[2-9])"[^>]*aria-pressed="false"', device.html)
        actions = bids[:1] or [action for action in device.actions if action.startswith("claim:")]
        return device.message(actions[0]) if actions else None

    def join(self):
        device = self.lesson[self.luck.choice(NAMES)]
        self.hosts[device.name] = device.name
        device.open(game=self.game, table="Red", **OPTIONS[self.game])

    def seats(self):
        return {player.key: player.seat for player in self.table.players if player.seat is not None}

    def reload(self):
        device = self.lesson[self.luck.choice(NAMES)]
        if device.page and self.table:
            seats, is_playing = self.seats(), self.table.status == "playing"
            if device.page["bookmark"] == self.table.id:
                self.hosts[device.name] = device.name
            device.reload()
            assert not is_playing or seats.items() <= self.seats().items(), "a reload lost a seat"

    def sleep(self):
        self.luck.choice(self.awake).sleep()

    def wait(self):
        self.lesson.wait(self.luck.choice([1, AWAY_SECONDS + 1, 31, 130]))
        clocks = getattr(self.state, "clocks", None)
        if clocks and clocks.shown and not clocks.paused:
            assert self.table.match.elapsed() < clocks.shown, "the server let a clock run over"

    def on_players_page(self):
        device = self.luck.choice(self.awake)
        if "show_page:players" in device.actions:
            device.tap("show_page:players")
        return device

    def share(self):
        device, friend = self.on_players_page(), self.lesson[self.luck.choice(NAMES)]
        if "show_page:friend" in device.actions:
            device.tap("show_page:friend").tap("add_friend", code=friend.code)
            if "add_friend" in device.actions:
                device.tap("show_page:players")
            else:
                self.hosts[friend.name] = device.name

    def leave(self):
        device = self.on_players_page()
        if "leave_table" in device.actions:
            device.tap("leave_table").sleep()

    def restart(self):
        if table := self.table:
            players, state, back = table.players, self.state, self.awake
            self.lesson.restart()
            assert (
                self.seats().items() >= {one.key: one.seat for one in players if one.seat is not None}.items()
            )
            assert [one[:3] for one in self.table.players] == [one[:3] for one in players]
            assert (self.state is None) == (state is None)
            for device in self.luck.sample(back, self.luck.randint(0, len(back))):
                if device.page["bookmark"] == table.id:
                    self.hosts[device.name] = device.name
                device.reload()

    def turns(self):
        state = self.state
        done = len(state.turns) if self.game == "dice-pool" else sum(bool(one.result) for one in state.rounds)
        return self.table.match.id, done, bool(state.outcome)

    def play_on(self):
        """Whoever is at the table can always finish a turn, however many have gone."""
        self.lesson.wait(AWAY_SECONDS + 1)
        if not self.state or self.state.outcome:
            return
        here = [one for one in self.table.players if self.table.is_here(one)]
        if not any(one.seat is not None or self.table.has_seat_to_come() for one in here):
            return
        before = self.turns()
        for _tap in range(PATIENCE):
            if self.turns() != before:
                self.counts["proofs that it goes on"] += 1
                return
            device = self.luck.choice(self.awake)
            self.deliver(device, self.message(device, True))
            self.check()
        raise AssertionError(f"stalled: {self.table.players} {[(one.name, one.text) for one in self.awake]}")

    def check(self):
        state = self.state
        is_new = state and self.table.match.id != self.match_id
        if is_new:
            self.match_id, self.moves = self.table.match.id, ()
            self.counts["games"] += 1
        if state:
            moves = tuple(move for move in state.moves if move.kind != "standin")
            assert moves[: len(self.moves)] == self.moves, "a move was lost"
            self.counts["moves"] += len(moves) - len(self.moves)
            self.moves = moves
        earlier, self.secrets = self.secrets, self.secrets_by_device()
        for device in self.lesson.devices.values():
            pages, device.pages = device.pages, []
            self.counts["pages"] += len(pages)
            # Before the pages of a new game come those of the last, which has no secrets left.
            pages = [page for page in pages if not is_new or page["step"] == pages[-1]["step"]]
            for page in pages if state and not state.outcome else ():
                if page["bookmark"] == self.table.id:
                    self.check_page(
                        device.name, page, {*self.secrets.get(device.name, ()), *earlier.get(device.name, ())}
                    )

    def secrets_by_device(self):
        state, known = self.state, {}
        for seat, name in enumerate(self.table.rules.names(self.table.match.view()) if state else ()):
            if self.game == "dice-pool":
                secret = state.hands[seat] and (state.hands[seat].operation.value, state.hands[seat].goal)
            else:
                secret = state.rounds[-1].idea if state.rounds and state.rounds[-1].ideafier == seat else None
            for device in {name, self.hosts.get(name)}:
                known.setdefault(device, set()).add(secret)
        return known

    def check_page(self, name, page, allowed):
        state, sent = self.state, json.dumps(page)
        assert str(state.seed) not in sent, "the seed was sent"
        if self.game == "dice-pool":
            played = {
                (one.card.operation.value, goal) for one in state.turns for goal in (one.goal, one.card.goal)
            }
            # A treat may change a card's goal on its owner's screen.
            operations = {card[0] for card in allowed if card and (name, self.turns()) in self.with_treats}
            for card in set(shown_cards(page["html"])) - allowed - played:
                assert card[0] in operations, f"{card} leaked to {name}, who may know {allowed}"
            self.counts["pages with a secret to keep"] += 1
        elif (
            state.rounds and not state.rounds[-1].result and (idea := state.rounds[-1].idea).startswith("zq")
        ):
            assert idea in allowed or idea not in sent, f"{idea} leaked"
            self.counts["pages with a secret to keep"] += idea not in allowed
