// What this phone remembers: whose it is, and the key to the fleet that it may show.
// They are cookies because those, unlike local storage, outlive a change of the referee's port.
"use strict";

const KEPT_FOR_S = 30 * 24 * 3600;

/** In a browser that blocks cookies, they last until the page is closed. */
const kept = { name: "", key: "", shows: "" };

function readCookies() {
  for (const cookie of document.cookie.split("; ")) {
    const [, name, value] = /^battleshots\.(\w+)=(.*)/.exec(cookie) || [];
    if (name in kept) kept[name] = decodeURIComponent(value);
  }
}

function keep(name, value) {
  kept[name] = value;
  const terms = `path=/; max-age=${KEPT_FOR_S}; samesite=strict`;
  document.cookie = `battleshots.${name}=${encodeURIComponent(value)}; ${terms}`;
}

/** Null until a name has been picked, and while nobody here has that name. */
const me = () => (people().includes(kept.name) ? kept.name : null);

function pickMe() {
  const pick = (name) => become(name, closeSheet);
  const entry = (person) => option(named(person), person === me(), () => pick(person), person);
  openSheet("Whose phone is this?", [
    row(people().map(entry)),
    me() && button("Nobody’s", () => pick("")),
  ]);
}

/** A phone that is passed to the other side gives up its key for good. */
function become(name, then) {
  const held = heldSeat();
  const keepsKey = name === kept.name || (held && held.people.includes(name));
  const change = () => {
    if (!keepsKey) dropKey();
    keep("name", name);
    paint();
    then();
  };
  if (keepsKey || !held) return change();
  openSheet(
    [named(nameOf(held)), "’s fleet stays sealed, but this phone will not show it again."],
    [primaryButton("Hand the phone over", change), button("Cancel", closeSheet)],
  );
}

readCookies();
