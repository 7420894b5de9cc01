"""Taps and drags as a finger makes them."""

LONGEST_GAP_MS = 350
DELIBERATE_MS = 500
NOTE_CLICKS = """
    clicks = 0;
    addEventListener("click", ({ target }) => (clicks += target.id !== "shield"), true);
"""


def centre(control):
    return control.evaluate("""control => {
        control.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = control.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    }""")


def tap_twice(phone, control, meanwhile=lambda: None, gap_ms=LONGEST_GAP_MS):
    """Gives how many of the two taps reached the page. A finger never lands twice alike."""
    x, y = centre(control)
    phone.evaluate("clicks = 0")
    phone.touchscreen.tap(x, y)
    meanwhile()
    phone.clock.run_for(gap_ms)
    phone.touchscreen.tap(x + 6, y - 6)
    phone.clock.run_for(DELIBERATE_MS)
    return phone.evaluate("clicks")


def drag(phone, source, target, past_px=0):
    (x, y), (to_x, to_y) = centre(source), centre(target)
    start, end = {"x": x, "y": y}, {"x": to_x + past_px, "y": to_y}
    session = phone.context.new_cdp_session(phone)
    for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
