import { drawChannel } from "./channel.js";
import { drawBox, startCommand } from "./command-box.js";
import { byId } from "./dom.js";
import { drawClock, drawFrame } from "./frame.js";
import { act, busy, events, go, view } from "./session.js";

for (const draw of [drawFrame, drawChannel, drawBox]) events.addEventListener("view", draw);

const wanted = new URLSearchParams(location.hash.slice(1));
await go({ as: wanted.get("as") ?? "", place: wanted.get("in") ?? "" });
setInterval(drawClock, 5000);

// A jump can be over between the two taps of a double tap, so its button stays busy a little longer.
const doubleTap = 500;

for (const jump of ["next-day", "last-hour"]) {
  byId(jump).addEventListener("click", () => busy(byId(jump), () => Promise.all([act(jump), new Promise((over) => setTimeout(over, doubleTap))])));
}

byId("language").addEventListener("change", ({ target }) => act("language", { text: target.value }));

byId("upload").addEventListener("click", async () => {
  await go({ as: view.people.find((person) => person.admin).id, place: view.places[0].id });
  startCommand("drive-admin load");
});
