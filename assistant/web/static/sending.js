// Sends taps, as docs/taps.md describes them. The referee's next snapshot shows what came of each.
"use strict";

const NOTICE_MS = 6000;
const SLOW_MS = 800;
const MOST_UNANSWERED = 4;
const LONGEST_ATTEMPT_MS = 6000;
const BETWEEN_ATTEMPTS_MS = 500;
const ON_ITS_WAY = "That tap is on its way…";
const PAGE_ID = crypto.getRandomValues(new Uint32Array(2)).join("-");

const slowTaps = new Set();
let tapCount = 0;
let notice = "";
let noticeTimer;

/**
 * `shown` is the view that the player was looking at. `onMend(verdict)` takes a refusal that
 * offers a mend. It gives true if the tap was applied.
 */
async function send(tap, { shown = state, onMend = offerMend } = {}) {
  const id = `${PAGE_ID}.${++tapCount}`;
  const slowTimer = setTimeout(() => {
    slowTaps.add(id);
    renderNotice();
  }, SLOW_MS);
  notify("");
  const verdict = await verdictOn({ game: shown.number, ...tap, id });
  clearTimeout(slowTimer);
  slowTaps.delete(id);
  renderNotice();
  if (!verdict) return notify("The referee has not replied. Check whether that tap counted.");
  if (!verdict.refusal || verdict.duplicate) return true;
  return verdict.mend ? onMend(verdict) : notify(verdict.refusal);
}

/** It is sent again, under the same id, for as long as the referee says that it is busy. */
async function verdictOn(tap) {
  let unanswered = 0;
  while (unanswered < MOST_UNANSWERED) {
    const verdict = await post(tap).catch(() => null);
    if (verdict && !verdict.busy) return verdict;
    unanswered = verdict ? 0 : unanswered + 1;
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_ATTEMPTS_MS));
  }
  return null;
}

function postTo(route, fields) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), LONGEST_ATTEMPT_MS);
  const [headers, body] = [{ "Content-Type": "application/json" }, JSON.stringify(fields)];
  return fetch(route, { method: "POST", headers, body, signal: patience.signal });
}

/** For what is no tap. It gives the reply, or tells the player why there is none. */
async function request(route, fields) {
  const response = await postTo(route, fields).catch(() => null);
  if (response && response.ok) return response.json();
  notify(response ? await response.text() : "The referee has not replied. Try again.");
  return null;
}

async function post(tap) {
  const response = await postTo("tap", tap);
  if (response.status === 503) return { busy: true };
  if (response.ok) return {};
  const isVerdict = (response.headers.get("Content-Type") || "").includes("json");
  return isVerdict ? response.json() : { refusal: await response.text() };
}

/** For a tap that means something else after any step at all, such as Undo. */
const unlessChanged = (tap) => ({ ...tap, edition: state.edition });

/** For what must not happen twice because two phones had the same idea. Shots may come between. */
const once = (tap, shown = state) => ({ ...tap, since: shown.edition });

/** For what would fall on the next game, if this one ended first. */
const onceThisGame = (tap, shown = state) => ({
  ...once(tap, shown),
  game: shown.number,
  decided: shown.winner !== null,
});

function notify(message) {
  notice = message;
  renderNotice();
  clearTimeout(noticeTimer);
  if (message) noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
}

function renderNotice() {
  byId("notice").textContent = notice || (slowTaps.size ? ON_ITS_WAY : "");
}
