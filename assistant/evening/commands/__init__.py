"""What the table can ask of its host, and which function does it."""

from collections.abc import Iterable
from typing import assert_never

from assistant.errors import BattleshotsError
from assistant.evening import announce, farewell, forecast
from assistant.evening.changes import GoodnightSaid, Snoozed, SwitchSet
from assistant.evening.commands import (
    drinks,
    fleets,
    games,
    hosting,
    order,
    outcomes,
    people,
    winners,
)
from assistant.evening.context import Context, Cue, Effect
from assistant.evening.explain import one_rule, rules_in_short
from assistant.evening.pacing import reminders
from assistant.evening.state import EveningState
from assistant.language.meanings import commands as said
from assistant.language.meanings import drinks as of_drink
from assistant.language.meanings.policy import Policy


def is_offered(policy: Policy, state: EveningState) -> bool:
    return policy.in_family_game or state.drinking


def obey(now: Context, command: said.Command) -> list[Effect]:
    """A command that is refused changes nothing."""
    try:
        if not isinstance(command, of_drink.DrinkCommand):
            return list(_effects(now, command))
        if (person := command.slots.get("person")) and person not in now.state.everyone:
            raise now.refusal("not_here", person=person)
        return list(_drink_effects(now, command))
    except BattleshotsError as refusal:
        return [now.say("verbatim", text=refusal)]


def _effects(now: Context, command: said.EveningCommand) -> Iterable[Effect]:  # noqa: C901
    match command:
        case said.Pause():
            return SwitchSet("paused", True), Cue.DROP_STALE, now.say("paused")
        case said.Resume() | said.Dismiss():
            return hosting.resume(now, only_from_alert=command == said.Dismiss())
        case said.Quiet() | said.Speak():
            switch = SwitchSet("quiet", command == said.Quiet())
            return switch, Cue.DROP_STALE, now.say(command.kind)
        case said.TalkLess() | said.TalkMore():
            return SwitchSet("talk_less", command == said.TalkLess()), now.say(command.kind)
        case said.Louder() | said.Quieter() | said.Slower() | said.Faster():
            return hosting.adjust_voice(now, command.kind)
        case said.EffectsOff() | said.EffectsOn():
            return hosting.adjust_voice(now, command.kind)
        case said.Help():
            return hosting.offer_help(now)
        case said.TellRules():
            return rules_in_short(now.book, now.state.rules_now)
        case said.AskRule(topic, ship):
            return one_rule(now.book, now.state.rules_now, topic, ship)
        case said.NeverMind():
            return [now.say("declined")]
        case said.Stop():
            return Cue.DROP_STALE, now.say("stopped").shown_only
        case said.Thanks():
            return [now.say("thanks")]
        case said.GoodGame():  # at a table the players say it to one another
            return [now.say("good_game")] if now.state.opponent else []
        case said.Listening():
            return [now.say("resumed_paused" if "paused" in now.state.switches else "listening")]
        case said.Goodnight():
            return GoodnightSaid(), Cue.DROP_STALE, farewell.goodnight

        case said.Ready():
            return games.ready(now)
        case said.NewGame():
            return games.new_game(now)
        case said.ChooseRules(names):
            return games.choose_rules(now, names)
        case said.BestOf(length, scope):
            return games.best_of(now, length, final_only=scope == "final")
        case said.GiveHints(person, off):
            return games.give_hints(now, person, on=not off)
        case said.SealFleet() | said.PlaceFleet() | said.DiscardFleet():
            return fleets.obey(now, command)

        case said.Standings():
            return announce.standings, order.runner_up
        case said.Pairings():
            return forecast.Forecast(now).pairings()
        case said.NextMatch(person):
            return [forecast.next_match_of(now.side_of(person or now.state.people[0]))]
        case said.PlayNext(person, other):
            return order.play_next(now, now.sides_of(person, other))
        case said.SkipMatch(person):
            return order.skip(now, now.sides_of(person))
        case said.WinnerStaysOn():
            return order.change_contest(now, "winner-stays-on")
        case said.Knockout():
            return order.change_contest(now, "bracket")
        case said.ThirdPlace():
            return order.third_place(now)

        case said.Concede(person, scope):
            return outcomes.concede(now, str(person), whole_match=scope == "match")
        case said.ReportResult():
            return outcomes.take_report(now, command)
        case said.WhoWon(number):
            return winners.who_won(now, number)
        case said.Overturn():
            return winners.overturn(now, command)
        case said.SettleResult(outcome, number):
            return winners.settle_result(now, number or now.state.last_ended, outcome == "forfeit")

        case said.Join(person, typed):
            return people.join(now, people.smallest_team(now.state), person, typed)
        case said.JoinTeam(person, teammate, typed):
            return people.join(now, now.side_of(teammate), person, typed)
        case said.Substitute(person, leaver, typed):
            return people.substitute(now, leaver, person, typed)
        case said.Leave(person):
            return people.leave(now, str(person))
        case said.RenamePerson(person, typed):
            return people.rename(now, str(person), typed)
        case _:
            assert_never(command)


def _drink_effects(now: Context, command: of_drink.DrinkCommand) -> Iterable[Effect]:  # noqa: C901
    match command:
        case of_drink.Fill():
            return drinks.fill_glasses(now, command)
        case of_drink.AskPour():
            return drinks.tell_pours(now, "pours")
        case of_drink.OnWater(person) | of_drink.OffWater(person):
            return drinks.set_water(now, str(person), on=isinstance(command, of_drink.OnWater))
        case of_drink.WhoOnWater():
            return drinks.who_on_water(now)
        case of_drink.ExtraGlass(person, number, stated, other):
            return drinks.extra_glasses(now, [str(person), other or str(person)], number, stated)
        case of_drink.ExtraRound():
            return drinks.extra_round(now, command)
        case of_drink.DrinkFor(person, drinker):
            return drinks.drink_for(now, person, drinker or person)
        case of_drink.GiveGlass(person):
            return drinks.give_glass(now, str(person))
        case of_drink.Spilled(person):
            return drinks.spilled(now, person)
        case of_drink.Count(person):
            return drinks.counts(now, (person,) if person else now.state.people, "count")
        case of_drink.CountAll():
            return drinks.count_all(now)
        case of_drink.WaterRound():
            return reminders.remind(now, "water")
        case of_drink.Snooze():
            return drinks.snooze(now, now.preferences.snooze_s / 60)
        case of_drink.SnoozeFor(minutes):
            return drinks.snooze(now, minutes)
        case of_drink.RemindersOff() | of_drink.RemindersOn():
            switch = SwitchSet("reminders_off", command == of_drink.RemindersOff())
            return switch, Snoozed(0.0), now.say(command.kind)
        case _:
            assert_never(command)
