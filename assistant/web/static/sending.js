// Sends taps, as docs/taps.md describes them. The referee's next snapshot shows what came of each.
"use strict";

const NOTICE_MS = 6000;
const SLOW_MS = 800;
const MOST_UNANSWERED = 4;
const LONGEST_ATTEMPT_MS = 6000;
const BETWEEN_ATTEMPTS_MS = 500;
const BUSY = 503;
const ON_ITS_WAY = "That tap is on its way…";
const PAGE_ID = crypto.getRandomValues(new Uint32Array(2)).join("-");

const slowTaps = new Set();
let tapCount = 0;
let notice = "";
let noticeTimer;

/**
 * `shown` is the view that the player was looking at. `onCorrection(verdict)` takes a refusal that
 * offers a correction. It gives true if the tap was applied.
 */
async function send(tap, { shown = state, onCorrection = offerCorrection } = {}) {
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
  return verdict.mend ? onCorrection(verdict) : notify(verdict.refusal);
}

/** It is sent again, under the same id, for as long as the referee says that it is busy. */
async function verdictOn(tap) {
  let unanswered = 0;
  while (unanswered < MOST_UNANSWERED) {
    const reply = await post("tap", tap);
    if (reply && reply.ok) return {};
    if (reply && reply.status !== BUSY) return reply.json || { refusal: reply.text };
    unanswered = reply ? 0 : unanswered + 1;
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_ATTEMPTS_MS));
  }
  return null;
}

/** For what is no tap. It gives what was asked for, or tells the player why it cannot. */
async function request(route, fields) {
  const reply = await post(route, fields);
  if (reply && reply.ok) return reply.json;
  notify(reply ? reply.text : "The referee has not replied. Try again.");
  return null;
}

/** Null if no whole reply came in time. */
async function post(route, fields) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), LONGEST_ATTEMPT_MS);
  const [headers, body] = [{ "Content-Type": "application/json" }, JSON.stringify(fields)];
  try {
    const response = await fetch(route, { method: "POST", headers, body, signal: patience.signal });
    const [{ ok, status }, text] = [response, await response.text()];
    const isJson = (response.headers.get("Content-Type") || "").includes("json");
    return { ok, status, text, json: isJson && JSON.parse(text) };
  } catch (error) {
    return null;
  }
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
