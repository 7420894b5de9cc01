"""Which steps of first aid suit what is known of a person. docs/first-aid.md has the sources.

A step is the key of a line in grammars/lines/first-aid.toml.
"""

from dataclasses import replace

from assistant.language.meanings.first_aid import Condition, Emergency, FollowUp

Steps = tuple[str, ...]

_CARE = ("stay", "if_worse")


def updated(case: Emergency, news: Emergency) -> Emergency:
    """Vomit is dealt with at once, so it lasts only until the next news."""
    is_age_sure = news.age not in (None, "youngster")
    age = news.age if is_age_sure else case.age or news.age
    signs = replace(news, age=None, swallowed=False, poisoned=False)
    has_signs = signs not in (Emergency(), Condition())
    known = _with_signs(case, news) if has_signs else case
    swallowed, poisoned = case.swallowed or news.swallowed, case.poisoned or news.poisoned
    is_stuck = swallowed and known.breathing in ("badly", "none") and not news.vomiting
    known = replace(known, choking=known.choking or is_stuck, vomiting=news.vomiting)
    return replace(known, age=age, swallowed=swallowed, poisoned=poisoned)


def in_doubt(case: Emergency, news: FollowUp) -> tuple[Emergency, Steps]:
    """What is still known after unclear news, and the check that settles it."""
    if case.seizure:
        return case, ("after_seizure", "ask_breathing")
    if case.choking and news.trend != "better":
        return case, ("ask_awake",)
    doubted = replace(case, awake=False if case.awake is False else None, vomiting=False)
    if case.choking:  # if the breathing is still poor, it has not all come out
        doubted = replace(doubted, choking=False, swallowed=True)
    elif case.breathing == "badly" and news.trend == "unclear":
        return doubted, ("ask_awake",)
    return replace(doubted, breathing=None), ("ask_breathing",)


def needs_cpr(case: Emergency) -> bool:
    if case.choking:  # they cannot breathe, and need back blows for as long as they respond
        return case.awake is False
    return case.breathing == "none" or (case.breathing == "badly" and case.awake is False)


def for_the_airway(case: Emergency) -> Steps:
    """What cannot wait even for the telephone."""
    if case.choking and not needs_cpr(case):
        return ("back_blows",)
    return ("clear_mouth",) if case.vomiting and not case.awake and not case.seizure else ()


def check(case: Emergency) -> Steps:
    """What to find out before any advice can be sure. The last step is the question."""
    is_told = case.seizure or case.choking or case.awake or case.breathing == "normally"
    if is_told or needs_cpr(case) or _shows_no_sign_yet(case):
        return ()
    if case.breathing == "badly":
        return ("ask_awake",)
    return "airway" if case.awake is False else "airway_unless_awake", "ask_breathing"


def treatment(case: Emergency, may_be_child: bool) -> Steps:
    """Most urgent first. What is not known is put as a condition."""
    cpr = _cpr(case, may_be_child)
    if needs_cpr(case):
        return "start_cpr", *cpr
    if case.choking:
        return "thrusts", "repeat_blows"
    if case.seizure:
        return "seizure", "after_seizure", *_CARE
    care = ("keep_packet", *_CARE) if case.poisoned else _CARE
    if _shows_no_sign_yet(case):
        return care
    if case.awake:
        return "sit_up", *care
    if case.breathing == "badly":
        return "cpr_unless_awake", *cpr, "sit_up_if_awake"
    on_side = ("sit_up_if_awake", "recovery_unless_awake")
    if case.breathing == "normally":
        return *(("recovery",) if case.awake is False else on_side), *care
    return "cpr_unless_breathing", *cpr, *on_side


def _shows_no_sign_yet(case: Emergency) -> bool:
    return case.poisoned and case.awake is None and case.breathing is None and not case.vomiting


def _cpr(case: Emergency, may_be_child: bool) -> Steps:
    if case.age in ("child", "baby"):
        return "lay_down", "first_breaths", "compress", "more_breaths", "keep_going", "if_vomit"
    if_child = ("if_child",) if case.age == "youngster" or (may_be_child and not case.age) else ()
    return "lay_down", "compress", *if_child, "keep_going", "if_vomit"


def _with_signs(case: Emergency, news: Emergency) -> Emergency:
    """Only good news ends CPR. After any other new sign the breathing is checked again."""
    awake = case.awake if news.awake is None else news.awake
    if isinstance(news, Condition):
        if needs_cpr(case) and not news.awake and news.breathing != "normally":
            return case  # a gasp is no recovery
        breathing = None if news.awake and needs_cpr(case) else case.breathing
        choking = case.choking and news.breathing != "normally"
        return Emergency(awake, news.breathing or breathing, choking=choking)
    if case.choking and news.awake is False:
        return replace(case, awake=False)
    if case.choking and not needs_cpr(case) and news.breathing in ("badly", "none"):
        return case  # it is still stuck
    if needs_cpr(case) and not news.awake and news.breathing != "normally":
        return replace(case, choking=case.choking or news.choking)
    return replace(news, awake=news.awake if awake else awake)
