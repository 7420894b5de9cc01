// Keeps the page fed, through a sleeping phone, a dropped Wi-Fi or a restarted referee.
"use strict";

const RETRY_MS = 1000;
// The server sends a heartbeat every four seconds. A dead link may raise no error at all.
const LONGEST_SILENCE_MS = 13000;
const RECONNECTING = byId("offline").textContent;

let feed;
let connections = 0;
let nextAttempt;

function connectIn(delayMs) {
  clearTimeout(nextAttempt);
  nextAttempt = setTimeout(connect, delayMs);
}

function setOnline(online) {
  byId("offline").hidden = online;
  connectIn(online ? LONGEST_SILENCE_MS : RETRY_MS);
}

function connect() {
  if (feed) {
    byId("offline").hidden = false;
    feed.close();
  }
  connections += 1;
  feed = new EventSource("events");
  feed.addEventListener("heartbeat", () => setOnline(true));
  feed.addEventListener("message", (event) => {
    setOnline(true);
    render(JSON.parse(event.data));
  });
  feed.addEventListener("error", () => {
    feed.close();
    setOnline(false);
    explainLoss();
  });
  connectIn(LONGEST_SILENCE_MS);
}

/** A restarted referee that shares has a new token, which no amount of waiting will supply. */
async function explainLoss() {
  const response = await fetch("icon.svg").catch(() => null);
  const isRefused = response && response.status === 403;
  byId("offline").textContent = isRefused ? await response.text() : RECONNECTING;
}

// A phone that wakes would otherwise show the past until the silence was noticed.
document.addEventListener("visibilitychange", () => document.hidden || connect());
connect();
