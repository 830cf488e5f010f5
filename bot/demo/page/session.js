// Who the visitor is, where they are, and the talk with the demo's server.

import { byId } from "./dom.js";

// view is the latest that the server sent: see view.go.
export let view = null;

// described gives a command's or an option's description in the visitor's language.
export const described = (item) => item.description_localizations?.[view.locale] ?? item.description;

// events announces "view" for each new view, and "act" with an action's name as it is sent.
export const events = new EventTarget();

let stream = null;

// go shows a place as a member. What is left out stays as it is.
// The promise is kept once the page shows it.
export function go({ as = view?.me ?? "", place = view?.here ?? "" }) {
  const query = new URLSearchParams({ as, in: place });
  history.replaceState(null, "", as ? `#${query}` : location.pathname);
  stream?.close();
  stream = new EventSource(`api/view?${query}`);
  stream.onopen = () => complain("");
  stream.onerror = () => complain(gone);
  return new Promise((shown) => {
    stream.onmessage = (event) => {
      view = JSON.parse(event.data);
      events.dispatchEvent(new Event("view"));
      shown();
    };
  });
}

const gone = "The demo has stopped. Start it again, and this page will carry on.";

// request sends an action, and throws a line for the visitor if it fails.
export async function request(action, details = {}) {
  const body = JSON.stringify({ as: view.me, in: view.here, ...details });
  const response = await fetch(`api/${action}`, { method: "POST", body }).catch(() => {
    throw new Error(gone);
  });
  if (response.ok) return response.json();
  const text = (await response.text()).trim();
  throw new Error(`${text[0].toUpperCase()}${text.slice(1)}.`);
}

// act is request for something that the visitor did. On failure it tells them, and gives null.
export async function act(action, details, tell = complain) {
  complain("");
  events.dispatchEvent(new CustomEvent("act", { detail: action }));
  try {
    return await request(action, details);
  } catch (error) {
    tell(error.message);
    return null;
  }
}

export function complain(text) {
  byId("problem").textContent = text;
}

// busy marks a control for the length of its work, and ignores it meanwhile.
// Unlike disabling it, this leaves the focus where it is.
export async function busy(control, work) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  try {
    await work();
  } finally {
    control.ariaBusy = null;
  }
}
