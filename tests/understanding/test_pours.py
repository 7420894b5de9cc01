import random
from fractions import Fraction

import pytest

from assistant.language.grammar import Vocabulary
from assistant.language.words import spelled, words_of
from assistant.understanding.pours import reading as pours
from assistant.wording import load_grammar, load_wordings
from tests.phrases import meanings_of

WORDINGS = load_wordings()
TABLE = Vocabulary(
    names=("Ana", "Ben", "Cy", "Di"), ships=("battleship", "destroyer", "patrol boat")
)
UNITS_ML = {"ml": 1, "mils": 1, "millilitres": 1, "cl": 10, "dl": 100, "l": 1000, "litres": 1000}


def fills(text):
    return ", ".join(str(fill).removeprefix("fill ") for fill in pours.fills(text, WORDINGS, TABLE))


def spellings(number):
    """Of a number with up to three decimals."""
    figure = f"{float(number):g}"
    whole, _, decimals = figure.partition(".")
    hundreds, rest = divmod(int(whole), 100)
    wholes = [spelled(rest)]
    if hundreds:
        first = f"{spelled(hundreds)} hundred" if hundreds < 10 else "a thousand"
        wholes = [f"{first}{link}{spelled(rest)}" if rest else first for link in (" ", " and ")]
        wholes += [f"{spelled(hundreds)} {spelled(rest)}"] * (rest >= 10)
    after = " ".join(["point", *(spelled(int(digit)) for digit in decimals)]) if decimals else ""
    figures = [figure, figure.removeprefix("0") if decimals else f"{number.numerator:,}"]
    is_thousands = len(decimals) == 3 and int(whole)
    figures += [] if is_thousands else [figure.replace(".", ",")]
    return [*figures, *(f"{words} {after}" for words in wholes)]


def test_any_amount_in_any_unit_and_spelling_is_read_as_itself():
    rng, grammar, by_grammar = random.Random(0), load_grammar(TABLE), 0
    for size_ml in (1, 600, 660, 1000, *(rng.randint(1, 1000) for _ in range(200))):
        unit, strength = rng.choice(sorted(UNITS_ML)), Fraction(rng.randint(1, 999), 10)
        size = rng.choice(spellings(Fraction(size_ml, UNITS_ML[unit])))
        percent = rng.choice(spellings(strength)) + rng.choice(("%", " percent", " % ABV"))
        text = f"referee, the glasses hold {size} {unit} at {percent}"
        meanings = meanings_of(text, grammar)
        by_grammar += len(meanings)
        (freely,) = pours.fills(text, WORDINGS, TABLE)
        for fill in (freely, *meanings):
            assert (fill.pour.size, fill.pour.abv_percent) == (size_ml, float(strength)), text
    assert by_grammar > 30


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("an ounce and a half of vodka", "44ml spirits"),
        ("1½ oz, 80 proof", "44ml 40%"),
        ("1 1/2 fl oz", "44ml"),
        ("1.75 oz", "52ml"),
        ("three quarters of an ounce", "22ml"),
        ("half a litre of cider", "500ml cider"),
        ("half shots of light beer", "0.5shot light_beer"),
        ("thirty mils of four and a half percent cider", "30ml cider 4.5%"),
        ("rum and coke, doubles", "2shot mixed"),
        ("doubles, 50 ml", "50ml"),
        ("pints of beer", "1pint beer"),
        ("set the strength to 12", "12%"),
        ("25 ml of zubrowka at 40%", "25ml 40%"),
        ("it's tequila, not beer", "spirits"),
        ("we ran out of wine, so it's root beer in the glasses", "water"),
        ("swap the beer for wine", "wine"),
        ("the beer's gone, so it's gin", "spirits"),
        ("those were beer, now it's wine", "wine"),
        ("25 ml, I mean 30 ml", "30ml"),
        ("go from 44 ml to 30 ml", "30ml"),
        ("reduce the pour to 30 ml", "30ml"),
        ("we've got bigger cups now, 90 ml", "90ml"),
        ("reduce the pour by 10 ml", "-10ml"),
        ("pour an ounce more", "+30ml"),
        ("cut the pour by a quarter", "size x0.75"),
        ("half as much for Ben", "Ben size x0.5"),
        ("halve Ben's pour", "Ben size x0.5"),
        ("the destroyer's got rum in it", "destroyer spirits"),
        ("battleship: gin. Patrol boats: 33cl cans", "battleship spirits, patrol boat 330ml"),
        ("make it twice as strong", "strength x2"),
        ("Ana and Cy are drinking wine, Ben's on beer", "Ana wine, Cy wine, Ben beer"),
        ("Di is on wine, not Cy", "Di wine"),
        ("everyone except Ana and Ben is on wine", "Cy wine, Di wine"),
        ("Cy's on gin and everyone else is on ale", "Ana beer, Ben beer, Di beer, Cy spirits"),
        ("everything but the patrol boat is gin", "battleship spirits, destroyer spirits"),
        ("all gin except the patrol boat, which is cider", "spirits, patrol boat cider"),
        ("it's all beer except gin in the battleship", "beer, battleship spirits"),
        ("the battleship is gin but the glasses hold beer", "beer, battleship spirits"),
        ("battleship gin destroyer wine", "battleship spirits, destroyer wine"),
        (
            "we put gin in the battleship and the destroyer and beer in the rest",
            "patrol boat beer, battleship spirits, destroyer spirits",
        ),
        (
            "Ben's battleship is gin and the rest is wine",
            "Ben destroyer wine, Ben patrol boat wine, Ben battleship spirits",
        ),
        ("the battleship was gin the whole time", "battleship spirits evening"),
        ("last game the glasses were wine", "wine last game"),
        ("Ben's last glass was gin", "Ben spirits glass"),
        ("we're drinking wine all night", "wine"),
        ("the destroyer is gin, and the others stay as they are", "destroyer spirits"),
        ("Cy's glasses are wine, Di's don't change", "Cy wine"),
        ("the glasses are gin nothing else changes", "spirits"),
        ("turns out it's been cider all along", "cider evening"),
        ("Di tipped cider into all her boats", "Di cider"),
    ],
)
def test_pours_as_people_state_them(text, meant):
    assert fills(text) == meant


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3 gallons of beer", "3 gallons"),
        ("the glasses hold 30 of vodka", "30"),
        ("5-10 ml", "5 10 ml"),
        ("5 or 10 ml", "5 or"),
        ("-5 ml", "- 5 ml"),
        ("1e3 ml", "1 e"),
        ("1.000 ml", "1.000 ml"),
        ("5/8 oz", "5/8"),
        ("9" * 400 + " ml", "9" * 400 + " ml"),
        ("reduce the pour by 10%", "10%"),
        ("cut the pour 10 ml", "cut the pour 10 ml"),
        ("add 10 ml of vodka", "10 ml of vodka"),
        ("20 ml of gin and 30 ml of coke", "20 ml of gin and 30 ml of coke"),
        ("vodka with water", "vodka with water"),
        ("25 ml of zubrowka", "zubrowka"),
        ("the battleship is absinthe and the rest is beer", "absinthe"),
    ],
)
def test_what_cannot_be_read_is_named(text, words):
    (fill,) = pours.fills(text, WORDINGS, TABLE)
    assert (fill.pour.unreadable or fill.pour.unknown_drink).startswith(words)


@pytest.mark.parametrize(
    "text",
    [
        *("lots", "Ben is not on wine", "Eve is on wine", "Eve's on wine", "wine for Eve"),
        *("everyone except Eve is on wine", "vodka in the frigate", "the big one is vodka"),
        *("the rest is beer", "he's on water", "Ben says the glasses hold water"),
        *("put eve on water", "there's no wine in the glasses", "the mines are vodka"),
        *("it's water now, Ben", "I'm on water and Ben is on wine"),
        "the battleship is zubrowka and the rest is beer",
        "the rest is beer and the battleship is zubrowka",
        "vodka in the battleship, the destroyer and patrol boat are beer",
    ],
)
def test_nothing_is_poured_where_the_glasses_are_in_doubt(text):
    assert fills(text) == ""


def test_no_jumble_of_words_is_a_fault():
    rng = random.Random(0)
    words = (
        "Ana Ben's battleship the rest except but not and , is in 25 ml half a point hundred 1/2 %"
        " gin water less by to all along my everyone now 0 shot of -3 1,000 twice as much were"
    )
    for _ in range(1500):
        text = " ".join(rng.choices(words.split(), k=rng.randint(0, 9)))
        assert all(
            fill.person in (None, *TABLE.names) for fill in pours.fills(text, WORDINGS, TABLE)
        ), text


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Ben had two more, of gin", "2 spirits"),
        ("Rose downed another", "1"),
        ("Ben sneaked an extra pint earlier", "1 1pint"),
        ("put down three more pints for Ben", "3 1pint"),
        ("Ben necked two doubles on the side", "2 2shot"),
        ("Ben had a couple of beers", "2 beer"),
        ("add 50 ml of rum for Ben", "1 50ml spirits"),
        ("Ben had a beer, 500 ml", "1 500ml beer"),
        ("Ben had a beer, I mean a cider", "1 cider"),
        ("Ben had a beer, a cider and two shots", "1 beer + 1 cider + 2 1shot"),
    ],
)
def test_an_extra_glass_keeps_its_number_size_and_drink(said, meant):
    had = pours.servings(said, WORDINGS, ("Ben", "Rose"))
    assert " + ".join(f"{number} {pour}".strip() for number, pour in had) == meant


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("B4,C5. A 10", "b four c five a ten"),
        ("B -4 - C2", "b four dash c two"),
        ("Cy beat Di 2-1", "cy beat di two one"),
        ("911 or 000", "nine hundred eleven or 000"),
        ("hit.2 more", "hit two more"),
    ],
)
def test_only_figures_are_read_as_figures(text, words):
    assert words_of(text) == words.split()
