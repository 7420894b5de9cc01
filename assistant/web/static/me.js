// Which person this phone is. It is only a choice of what to show, kept by the browser.
"use strict";

const ME_KEY = "battleshots.me";

let myName = withStorage((storage) => storage.getItem(ME_KEY));

/** A browser that blocks cookies throws. The name then lasts until the page is closed. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    return null;
  }
}

/** Null until a name has been picked, and while nobody here has that name. */
const me = () => (people().includes(myName) ? myName : null);

function pickMe() {
  const become = (name) => {
    myName = name;
    withStorage((storage) => storage.setItem(ME_KEY, name));
    closeSheet();
    paint();
  };
  const entry = (person) => option(named(person), person === me(), () => become(person), person);
  openSheet("Whose phone is this?", [
    row(people().map(entry)),
    me() && button("Nobody’s", () => become("")),
  ]);
}
