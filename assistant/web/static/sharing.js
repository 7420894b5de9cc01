// The recap, for guests to take home. It is fetched at goodnight, so that a phone can still save
// it after the laptop has shut, and so that Share has it in hand within the tap.
"use strict";

let fetchedEdition;
let fetchedRecap;

const recapLink = () => html("a", { class: "button", href: "recap", target: "_blank" }, "Recap");

/** Until the recap has been fetched, the server names the file. */
function saveLink(label, attributes) {
  const onclick = ({ currentTarget: link }) => {
    link.href = fetchedRecap ? fetchedRecap.url : "recap";
    link.download = fetchedRecap ? fetchedRecap.file.name : "";
  };
  return html("a", { class: "button", href: "recap", download: "", onclick, ...attributes }, label);
}

const drawSharing = () => [
  saveLink("Save", { class: "button primary" }),
  primaryButton("Share", shareRecap),
  recapLink(),
];

async function fetchRecap() {
  const edition = state.table.said_goodnight ? state.edition : null;
  if (edition === fetchedEdition) return;
  if (fetchedRecap) URL.revokeObjectURL(fetchedRecap.url);
  [fetchedEdition, fetchedRecap] = [edition, null];
  const file = edition !== null && (await recapFile().catch(() => null));
  if (file && edition === fetchedEdition) fetchedRecap = { file, url: URL.createObjectURL(file) };
}

async function recapFile() {
  const response = await fetch("recap");
  const [, name] = /filename="(.*)"/.exec(response.headers.get("Content-Disposition"));
  return new File([await response.blob()], name, { type: "text/html" });
}

/** Browsers keep their share sheet from plain HTTP, which leaves a message with the results. */
function shareRecap() {
  const files = fetchedRecap && [fetchedRecap.file];
  if (!files || !navigator.canShare || !navigator.canShare({ files })) return offerMessage();
  navigator.share({ files }).catch((error) => error.name === "AbortError" || offerMessage());
}

function offerMessage() {
  const { game, champion, table } = state;
  const title = champion ? `${game.title}: ${champion} won` : game.title;
  const body = encodeURIComponent([title, ...table.wins.map(winInWords)].join("\n"));
  const link = (label, href) => html("a", { class: "button", href }, label);
  openSheet("Share", [
    group(
      "The results",
      row(
        link("Message", `sms:?&body=${body}`),
        link("Email", `mailto:?subject=${encodeURIComponent(title)}&body=${body}`),
      ),
    ),
    group(
      "The whole recap",
      saveLink("Save"),
      html("p", {}, "Then send the file from your downloads. It opens anywhere."),
    ),
  ]);
}
