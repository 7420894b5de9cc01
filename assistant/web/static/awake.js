// Keeps the screen on: a phone's while a game is on, and any other's for the whole evening.
"use strict";

const IS_HANDHELD = matchMedia("(pointer: coarse)").matches;
// An iPad calls itself a Macintosh.
const IS_APPLE = /iPhone|iPad|Macintosh/.test(navigator.userAgent);

let wakeLock = null;
let silence;

function renderAwake() {
  const isOnNow = state && (IS_HANDHELD ? state.phase === "playing" : !state.table.said_goodnight);
  const wanted = Boolean(isOnNow) && !document.hidden;
  if ("wakeLock" in navigator) holdLock(wanted);
  else if (IS_HANDHELD) playBlank(wanted);
}

function holdLock(wanted) {
  if (wanted && !wakeLock) {
    wakeLock = navigator.wakeLock.request("screen").catch(() => (wakeLock = null));
  } else if (!wanted && wakeLock) {
    wakeLock.then((lock) => lock && lock.release());
    wakeLock = null;
  }
}

/**
 * Browsers keep the lock from plain HTTP, which is all that a phone gets, but they stay awake for
 * a video. Chromium takes a muted one, which stops nobody's music. iOS wants a sound track too.
 */
function playBlank(wanted) {
  const video = byId("awake");
  if (!wanted) return video.pause();
  if (!video.paused) return;
  const canvas = html("canvas", { width: 2, height: 2 });
  const pen = canvas.getContext("2d");
  const stream = canvas.captureStream();
  if (IS_APPLE) stream.addTrack(silentTrack());
  video.muted = !IS_APPLE;
  video.srcObject = stream;
  pen.fillRect(0, 0, 2, 2);
  video.play().catch(() => {});
}

function silentTrack() {
  // Ambient sound mixes with the phone's music, which any other kind would stop.
  if (navigator.audioSession) navigator.audioSession.type = "ambient";
  silence = silence || new (window.AudioContext || window.webkitAudioContext)();
  silence.resume();
  return silence.createMediaStreamDestination().stream.getAudioTracks()[0];
}

document.addEventListener("visibilitychange", renderAwake);
// Sound may begin only at a touch.
document.addEventListener("click", renderAwake);
