"""The advice that each sign gets, and the talk that gets none."""

import re

import pytest

from tests.host.first_aid.speech import aloud
from tests.party import Party

NOT_BREATHING = (
    "Ben stopped breathing / Ben has stopped breathing / Ben's not breathing / "
    "Eve's not breathing / the bloke from next door stopped breathing / "
    "he isn't breathing / we found him in the hall and he's not breathing / "
    "Ben won't wake up when I shake him and isn't breathing / "
    "she’s not breathing! / someone is not breathing / Eve just stopped breathing / "
    "my little brother isn't breathing / I don't think he's breathing / oh god, he has no pulse / "
    "Ben passed out and he's not breathing / he won't wake up and isn't breathing properly / "
    "Ben is unconscious and turning blue / he doesn't seem to be breathing / how do I do CPR / "
    "he's not breathing and I don't know what to do / "
    "Ben's heart stopped / they're no longer breathing, call an ambulance / not breathing / "
    "he won't wake up and he's not breathing at all, please hurry / "
    "I can't feel his pulse / his chest isn't moving / Ben stoped breathing / hes not breething / "
    "it looks like Ben has stopped breathing / does anyone know CPR / Ben isn't even breathing / "
    "Ben stopped breathing 2 minutes ago / he hit the table and isn't breathing / "
    "Ben was laughing and now he's stopped breathing, I'm not joking / "
    "my destroyer sank and now Ben is not breathing / Ben's not breathing, like last time / "
    "it was a joke at first but he's not breathing / we watched him fall and he has no pulse / "
    "hes blue and he wont wake up / is he breathing? no he's not / ben aint breathinnn"
)
UNRESPONSIVE = (
    "Ben won't wake up / he's passed out / Ana passed out on the floor / I can't wake her / "
    "we can't wake Ben up / she's unresponsive / someone collapsed / Ben is not responding / "
    "Eve's unconscious / the guy in the kitchen won't wake up / "
    "Mary Jane fainted / he lost consciousness / Ben won't wake up and his lips look funny / "
    "Ben collapsed in the corridor / nobody can wake Ben / Ben is unconcious / Ben went limp / "
    "Ben fell down the stairs and isn't moving / what do I do if someone passes out / "
    "Ben needs an ambulance / could this be alcohol poisoning / is Ben even breathing / "
    "referee, Ben has gone limp / I think that Ben collapsed in the hall / help me Ben fainted / "
    "Ben no wake up / Ana has chest pain / how do I put him in the recovery position / "
    "ambulance!!! / benn wont wakee upp / ben passd out / Ben sank to the floor and won't wake up"
)
BREATHING_BADLY = (
    "Ben is barely breathing / she's gasping for air / his lips are blue / Ana can't breathe / "
    "Ben's breathing is really slow / I can't tell if he's breathing / "
    "he isn't breathing properly / he's not breathing normally / "
    "Ben's breathing is very shallow and slow / I'm not sure that he is breathing / he looks blue"
)
VOMITING = (
    "Ben is throwing up / Ben just puked / Ben threw up / Ben's been sick / Ben keeps vomiting / "
    "Ben has thrown up again / ugh, Ben is puking in the bathroom / Benn is vomiting / "
    "Ben puked on my shoes / Ben is awake but throwing up / "
    "Ben can't stop throwing up / referee, Ben feels sick / Ben vomited everywhere / "
    "Ana says Ben is puking his guts out / Ben just barfed on Ana / Ben is vomitting / "
    "Ben has been throwing up for ten minutes / looks like Ben's been sick on the stairs / "
    "ben is pukeing / ben spewed everywhere haha"
)
JOKES = (
    "my battleship stopped breathing / the destroyer won't wake up / my fleet is throwing up / "
    "I nearly passed out / Ben almost puked / I stopped breathing for a second / Ben is dead / "
    "Ben stopped breathing when I sank his destroyer / he's not breathing a word / "
    "that shot was sick / Ben is sick of this / he passed out the cups / my phone won't wake up / "
    "Ben threw up his hands / Ben threw up last week / I'm going to throw up / nobody fainted / "
    "Ben is not throwing up / Ben didn't pass out / he's breathing / Ben woke up / stop / "
    "if Ben stops breathing / she can't breathe from laughing / you're killing me / "
    "Ana is knocked out / Ben's defence collapsed / the table collapsed / the cat threw up / "
    "the referee is not responding / last week Ben threw up / Ben hasn't passed out / "
    "Ben isn't unconscious / he doesn't wake up before noon / the sea turned blue / "
    "I sank his ship and he stopped breathing / my phone fell and won't wake up / "
    "I did a CPR course / remember when Ben passed out / Ben isn't moving his ships / "
    "don't call an ambulance / I'm so tired I could pass out / Ben is choking under pressure / "
    "Ben is choking, he missed three / Ana is blue and Ben is red / she's shaking the bottle / "
    "Ben's not moving, is it his turn / something's wrong with the score / Ben is a sick player / "
    "my heart stopped when you said B4 / I need a Doctor Pepper / "
    "Ben collapsed like a house of cards / im not breathing / get Ben a coffee / "
    "the peg is stuck / Ben swallowed it in one / that went down the wrong pipe / "
    "Ben drank the vodka, he's had five / Ben drank the twelve year old whisky / "
    "the kid has two shots left / the kid is drinking juice, not beer / "
    "my kid drank a root beer / I'm gonna run out of consciousness / I'm too much / "
    "leave them in the sink, I'll get them / he went white, it's a hit / he stopped / he's worse"
)
WORRIES = (
    "something's wrong with Ben / Ben is sick / referee, someone is hurt / Ben needs help / "
    "she's gone white as a sheet / Ben is lying on the kitchen floor / Ben took some pills / "
    "somebody help / help Ben / 911 / Ben's gonna puke / he fainted in the hall lol / "
    "Ben choked on that last shot, what a loser / Ben choked on his turn / "
    "Ben had a heart attack on that shot / Ana swallowed a peg / my son drank the whisky"
)
CHOKING = (
    "Mia swallowed a peg and can't breathe / Ben has food stuck and he can't breathe / "
    "Ben's got a bit of carrot stuck and can't breathe / he can't breathe, something's stuck / "
    "Ben swallowed his retainer and isn't breathing / he has a bone stuck and can't speak / "
    "a grape went down the wrong way and she's turning blue / Ben is choking on his shot / "
    "Ben choked on that last shot and can't breathe / Mia swallowed a battery and can't breathe"
)
NOT_FOR_BACK_BLOWS = (
    "Ben swallowed some pills and isn't breathing / Ben is stuck in the bath and not breathing / "
    "Ben swallowed a peg, he's unconscious and not breathing / "
    "Ben choked on his vomit and isn't breathing"
)
POISONED = (
    "Mia drank the vodka, she's five / the toddler drank the vodka / Mia swallowed a battery / "
    "my kid just drank three of the shots / our four year old got into the pills / "
    "Ben drank some bleach / Mia is six and she drank my beer / the baby had a sip of wine"
)
FOLLOW_UPS = (
    "he stopped / I think he stopped / it stopped / he's stopped / not any more / he isn't now / "
    "he's not any more / he's worse / he's gone quiet / no / nothing / he's fine / "
    "something's wrong with Ben"
)


def each(wordings):
    return pytest.mark.parametrize("words", wordings.split(" / "))


def counts(party):
    return [line for line in party.lines if line.beat_s]


@each(NOT_BREATHING)
def test_not_breathing_gets_the_call_and_cpr_at_once(words):
    said = aloud(Party(), words)
    assert said.startswith("Call 911 now, on speakerphone. Start CPR.")
    assert "100 to 120" in said and said.endswith("Shall I count the beat?")
    assert "recovery position" not in said


@each(UNRESPONSIVE)
def test_unresponsive_gets_the_call_and_one_question(words):
    said = aloud(Party(), words)
    assert said.startswith("Call 911 now") and said.endswith("Are they breathing normally?")


@each(CHOKING)
def test_something_stuck_with_poor_breathing_is_choking(words):
    assert aloud(Party(), words).startswith("If they can cough")


@each(NOT_FOR_BACK_BLOWS)
def test_cpr_does_not_wait_for_back_blows_that_cannot_help(words):
    said = aloud(Party(), words)
    assert "Start CPR." in said and "blows" not in said


@each(POISONED)
def test_poison_or_a_child_who_drank_gets_the_call(words):
    said = aloud(Party("classic"), words)
    assert said.startswith("Call 911 now, on speakerphone. Do not make them vomit.")


@each(FOLLOW_UPS)
def test_unclear_news_in_the_recovery_position_has_the_breathing_checked_again(words):
    party = Party()
    party.type("Ben passed out but he's breathing")
    assert aloud(party, words).endswith("Are they breathing normally?")
    assert "start CPR" in party.snapshot.alert
    assert aloud(party, "no").startswith("Start CPR.")


@each(BREATHING_BADLY)
def test_bad_breathing_gets_the_call_and_one_question(words):
    said = aloud(Party(), words)
    assert said.startswith("Call 911 now") and said.endswith("Do they respond?")


@pytest.mark.parametrize(
    ("script", "first"),
    [
        *((f"Ben won't wake up/{no}", "Start CPR.") for no in ("no", "nope", "no he isn't")),
        *((f"Ben won't wake up/{no}", "Start CPR.") for no in ("I can't tell", "barely")),
        *((f"Ben won't wake up/{yes}", "Roll them") for yes in ("yes", "yeah", "yes, he is")),
        *(
            (f"Ben won't wake up/{no}", "Start CPR.")
            for no in ("noooo", "n", "idk", "I have no idea")
        ),
        *((f"Ben won't wake up/{yes}", "Roll them") for yes in ("y", "yesss", "ya")),
        ("Ben won't wake up/yes but really slowly", "Start CPR."),
        ("Ben won't wake up/help", "Call 911 now, on speakerphone. Tilt their head"),
        ("Ben stopped breathing/where do I push", "Call 911 now, on speakerphone. Start CPR."),
        ("Ben stopped breathing/he gasped", "Start CPR."),
        ("Ben stopped breathing/count", "Push on each number."),
        ("Ben is choking/he's turning blue", "If they can cough"),
        ("should we let Ben sleep it off", "The danger signs"),
        ("should I make him throw up", "The danger signs"),
        ("Ben won't wake up/say again/oh god/he's breathing", "Roll them"),
        ("Ben won't wake up/okay so he is breathing, but he's very cold", "Roll them"),
        ("Ben won't wake up/I don't think he is", "Start CPR."),
        ("Ben won't wake up/is he breathing?", "Call 911 now, on speakerphone. Tilt their head"),
        ("Ben won't wake up/yes/he woke up", "Sit them up."),
        ("Ben stopped breathing/he's breathing again", "If they are awake, sit them up."),
        ("Ben is barely breathing/no", "Start CPR."),
        ("Ben is barely breathing/yes", "Sit them up."),
        ("emergency/no", "If they do not respond, start CPR."),
        ("call an ambulance/yes", "If they are awake, sit them up."),
        ("Ben passed out but he's breathing", "Call 911 now, on speakerphone. Roll them"),
        ("Ben is awake but he's confused", "Call 911 now, on speakerphone. Sit them up."),
        ("he is breathing but won't wake up", "Call 911 now, on speakerphone. Roll them"),
        ("Ben is choking", "If they can cough"),
        ("he's choking on a nut, he's not breathing", "If they can cough"),
        ("Ben is choking/he passed out", "Call 911 now, on speakerphone. Start CPR."),
        ("Ben choked on a nut and won't wake up", "Call 911 now, on speakerphone. Start CPR."),
        ("Ben is having a seizure", "Call 911 now, on speakerphone. Cushion their head."),
        ("Ben won't wake up/yes/he stopped breathing", "Call 911 now, on speakerphone. Start CPR."),
        ("Ben stopped breathing/he won't wake up", "Call 911 now, on speakerphone. Start CPR."),
        ("Ben won't wake up/yes/Ben is throwing up", "Roll them"),
    ],
)
def test_the_advice_follows_what_the_table_has_said(script, first):
    party, (*earlier, last) = Party(), script.split("/")
    party.type("/".join(earlier))
    assert aloud(party, last).startswith(first)


@pytest.mark.parametrize(
    ("script", "in_order"),
    [
        ("Ben won't wake up", "Call 911.*lift their chin.*Watch their chest"),
        ("emergency", "If they do not respond, tilt their head back.*Watch their chest"),
        ("Ben stopped breathing", "chin lifted.*Push hard.*If they vomit.*wipe their mouth"),
        ("he's choking, do something", "^If they can cough.*Call 911.*thrusts"),
        ("Ben is throwing up in his sleep", "^Roll.*wipe.*Call 911.*chin.*breathing normally"),
        ("Ben threw up and stopped breathing", "^Roll.*wipe.*Call 911.*Start CPR"),
        ("Ben passed out but he's breathing/he's choking on his vomit", "^Roll.*wipe.*normally"),
        ("Ben won't wake up/yes/he's throwing up", "^Roll.*wipe.*recovery position"),
        ("Ben stopped breathing/he's puking", "^Roll.*wipe.*go on with CPR.$"),
        ("my little boy is not breathing", "child CPR.*five rescue breaths.*third.*every 30"),
        ("my little girl won't wake up/no", "^Start child CPR"),
        ("Ben stopped breathing/yes/he's only a child", "^Start child CPR"),
        ("Ben stopped breathing/she's only six", "^Start child CPR"),
        ("my little boy won't wake up/my son isn't breathing", "Start child CPR"),
        ("the kid stopped breathing/no, he's an adult", "^Start CPR.*five to six centimetres"),
        ("Ben stopped breathing/the address, it's twelve", "^$"),
        ("Ben is having a seizure and throwing up", "^Call 911.*Cushion their head"),
        ("my son isn't breathing", "five to six centimetres.*For a child, give five rescue"),
        ("the baby stopped breathing", "head level.*mouth and nose.*two fingers"),
        ("the baby is choking", "face down along your thigh.*breastbone with two fingers"),
        ("the baby is turning blue", "Tap their foot"),
        ("Ben won't wake up/yes, but only in gasps", "^Start CPR"),
        ("Ben won't wake up/yes, no gasps", "^Roll them"),
        ("Ben won't wake up/he stopped", "^Start CPR"),
        ("Ben won't wake up/not any more", "^Start CPR"),
        ("Ben won't wake up/yes but it sounds odd", "breathing normally.$"),
        ("Ben won't wake up/I don't think so/he's not okay", "^Start CPR"),
        ("Ben won't wake up/yes/Ana, get a towel", "^$"),
        ("Ben won't wake up/no/yes/he's fine", "^Go on with CPR"),
        ("Ben won't wake up/no/yes/breathing again", "^Roll them"),
        ("Ben is choking/it came out, he's fine", "false alarm.*breathing normally.$"),
        ("Ben is choking/he stopped choking", "breathing normally.$"),
        ("Ben is choking/it came out/no", "^If they can cough"),
        ("Ben is choking/it won't come out", "Do they respond.$"),
        ("Ben is choking/he's worse/no", "^Start CPR"),
        ("Ben is having a seizure/it stopped/it stopped", "their side.*breathing normally.$"),
        ("Ana swallowed a peg/she can't breathe", "^If they can cough"),
        ("Ana can't breathe/she swallowed a peg", "^If they can cough"),
        ("Ana swallowed a battery/she's fine", "^Call 911"),
        ("Ben isn't breathing/the emergency number is 113/say again", "^Call 113 now.*Start CPR"),
        ("Ben isn't breathing/yes/the emergency number is 113", "^Call 113 now, on speakerphone.$"),
        ("Ben stopped breathing/he's had ten/help", "five to six centimetres"),
        ("Ana's having a fit about it/yes", "^Call 911.*Cushion their head"),
    ],
)
def test_the_steps_suit_the_person_and_come_most_urgent_first(script, in_order):
    party, (*earlier, last) = Party(), script.split("/")
    party.type("/".join(earlier))
    assert re.search(in_order, aloud(party, last))


def test_a_family_game_adds_how_cpr_differs_for_a_child():
    assert "For a child" in aloud(Party("classic"), "Ben stopped breathing")
    assert "child" not in aloud(Party(), "Ben stopped breathing")


def test_the_count_goes_on_while_a_mouth_is_cleared():
    party = Party()
    party.type("Ben stopped breathing/yes")
    reply = party.session.type("there's vomit in his mouth", party.now_s)
    assert "wipe" in reply.lines[0].text and not reply.drop_stale
    assert party.wait(5).startswith("One. Two.")


def test_a_childs_count_stops_for_breaths_after_thirty():
    party = Party()
    party.type("my little boy is not breathing/yes")
    beats = [fragment.shown for fragment in counts(party)[0].fragments]
    assert beats[29] == "Thirty." and beats[30:].count("Breath.") == 2


def test_the_signs_and_what_never_to_do_are_spoken_and_repeated():
    party = Party()
    for said in (aloud(party, "Ben won't wake up/yes"), aloud(party, "what are the danger signs")):
        assert said.index("cannot be woken") < said.index("Confusion") < said.index("cold shower")
    assert aloud(party, "say again").startswith("The danger signs")


def test_a_question_that_gets_no_reply_holds_back_no_advice():
    party = Party()
    party.type("Ben won't wake up")
    assert "start CPR" in party.snapshot.alert
    assert not party.wait(10)
    said = party.wait(11)
    assert said.index("start CPR") < said.index("recovery position") < said.index("danger signs")
    assert "100 to 120" in party.snapshot.alert and "recovery position" in party.snapshot.alert
    assert not party.wait(60)
    assert party.type("no").startswith("Start CPR.")


@pytest.mark.parametrize(
    "stop", ["stop", "referee, stop", "referee, quiet", "he's breathing", "false alarm"]
)
def test_it_counts_100_to_120_a_minute_until_told_to_stop(stop):
    party = Party()
    party.type("Ben stopped breathing/yes/he's not breathing/B4/no")
    for _ in range(600):
        party.wait(0.1)
    assert 100 <= sum(len(line.fragments) for line in counts(party)) <= 120
    assert all(line.aloud and 100 <= 60 / line.beat_s <= 120 for line in counts(party))
    assert party.session.type(stop, party.now_s).drop_stale
    party.lines.clear()
    party.wait(30)
    assert not counts(party)


def test_unclear_good_news_does_not_stop_the_count():
    party = Party()
    party.type("Ben stopped breathing/no/count the beat")
    assert not party.speak("he's breathing", 0.6) and not party.speak("stop", 0.6)
    assert not party.type("keep going until he is breathing/I hope he is breathing again")
    assert party.wait(5).startswith("One. Two.")


@each(VOMITING)
def test_vomiting_gets_short_advice_and_water(words):
    party = Party()
    said = aloud(party, words)
    assert said.startswith("Sit them up") and "Ben is on water" in said and len(said.split()) < 45
    assert (party.state.on_water, party.snapshot.phase) == ({"Ben"}, "playing")


@pytest.mark.parametrize(
    ("script", "on_water"),
    [("he's throwing up/Jan", {"Jan"}), ("Jaen puked/the second", {"Jen"}), ("Gus puked", set())],
)
def test_the_advice_comes_before_any_question_of_who(script, on_water):
    party = Party(players="Jan,Jen")
    assert aloud(party, script).startswith("Sit them up")
    assert party.state.on_water == on_water


def test_what_may_be_a_joke_gets_the_number_and_an_offer():
    party = Party()
    for words in WORRIES.split(" / "):
        assert aloud(party, words) == "If someone is unwell, call 911. Do you need first aid?"
    assert party.type("B4/nope") == "B4, miss. Ben next."
    assert party.type("Ben needs help/yes").endswith("Are they breathing normally?")


def test_talk_that_only_sounds_grave_raises_no_alarm():
    party = Party()
    party.type(JOKES)
    assert [line.text for line in party.lines if line.urgent] == []
    assert not party.state.on_water


def test_help_with_the_game_also_says_how_to_get_first_aid():
    assert aloud(Party(), "help!").endswith('If someone is unwell, say "emergency".')
