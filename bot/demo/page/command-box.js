// The box for messages and commands. It knows only the commands that the bot registered.

import { byId, el } from "./dom.js";
import { interact } from "./form.js";
import { optionField } from "./options.js";
import { act, busy, complain, described, view } from "./session.js";
import { closeSuggestions, steerSuggestions, suggest } from "./suggestions.js";

const [box, line, panel] = ["box", "line", "command"].map(byId);

let chosen = null; // { name, fields }, while a command's options are shown
let owner = "";

// commands lists what can be run, with subcommands spelled out.
function commands(list = view.commands, prefix = "") {
  const nests = (option) => option.type <= 2;
  return list.flatMap(({ name, options = [], ...command }) =>
    options.some(nests) ? commands(options, `${prefix}${name} `) : { name: prefix + name, description: described(command), options });
}

export function drawBox() {
  const me = view.people.find((person) => person.id === view.me);
  line.placeholder = view.commands.length ? `Type / for commands, as ${me.name}` : `${me.name} can only tap Play here`;
  if (owner !== view.me) clear();
  owner = view.me;
}

// startCommand shows a command's options.
export function startCommand(name, typed = "") {
  const command = commands().find((one) => one.name === name);
  const fields = command.options.map((option) => optionField(option, name));
  chosen = { name, fields };
  const cancel = el("button.chosen", { type: "button", "aria-label": `Cancel /${name}`, onclick: cancelCommand }, `/${name}`, el("span", {}, "×"));
  const about = el("p.about-option", {}, command.description);
  panel.replaceChildren(about, cancel, ...fields.map((field) => field.node));
  closeSuggestions();
  line.hidden = true;
  panel.hidden = false;
  for (const field of fields) {
    const { input } = field;
    input.addEventListener("focus", () => (about.textContent = input.title));
    input.addEventListener("input", () => spread(fields, field, input.value));
  }
  if (!fields.length) return box.lastElementChild.focus();
  fields[0].fill(typed);
  fields[0].input.focus();
  spread(fields, fields[0], typed);
}

// spread moves what follows an option's name to that option's field, so that
// "moves: B 1:8 preview: true" can be typed or pasted as it is written.
function spread(fields, from, typed) {
  const [own, ...named] = typed.split(new RegExp(`(?:^| )(${fields.map((field) => field.name).join("|")}):`));
  if (named.length) from.fill(own);
  for (let i = 0; i < named.length; i += 2) {
    const field = fields.find(({ name }) => name === named[i]);
    field.fill(named[i + 1]);
    field.input.blur(); // so that it suggests afresh, even if it had the focus
    field.input.focus();
  }
}

function clear() {
  chosen = null;
  line.value = "";
  line.hidden = false;
  panel.hidden = true;
  panel.replaceChildren();
}

function cancelCommand() {
  clear();
  line.focus();
}

function complete() {
  if (!line.value.startsWith("/")) return closeSuggestions();
  const typed = line.value.slice(1);
  const lower = typed.toLowerCase();
  const whole = commands().find(({ name }) => lower.startsWith(`${name} `));
  if (whole) return startCommand(whole.name, typed.slice(whole.name.length + 1));
  const matches = commands().filter(({ name }) => name.includes(lower));
  matches.sort((a, b) => b.name.startsWith(lower) - a.name.startsWith(lower));
  suggest(line, matches.map(({ name, description, options }) => ({
    name: `/${name}`,
    description,
    take(key) {
      startCommand(name);
      // Enter runs a command that is typed in full and needs nothing more.
      if (key === "Enter" && name === lower && !options.some((option) => option.required)) box.requestSubmit();
    },
  })));
}

async function send() {
  if (chosen) return sendCommand(chosen);
  const text = line.value.trim();
  if (!text) return;
  if (!text.startsWith("/")) {
    if (await act("say", { text })) line.value = "";
  } else if (commands().some(({ name }) => `/${name}` === text)) {
    startCommand(text.slice(1));
    if (box.reportValidity()) await sendCommand(chosen);
  } else {
    complain("You have no such command here. Type / for the list; Admin has more.");
  }
}

async function sendCommand(command) {
  const options = [];
  for (const { name, read } of command.fields) {
    const option = await read();
    if (option) options.push({ name, ...option });
  }
  const outcome = await interact("command", { command: command.name, options });
  if (outcome && chosen === command) cancelCommand();
}

line.addEventListener("input", complete);
box.addEventListener("submit", (event) => {
  event.preventDefault();
  closeSuggestions();
  busy(box, () => send().catch((error) => complain(error.message)));
});
box.addEventListener("keydown", (event) => {
  if (steerSuggestions(event) || !chosen) return;
  const { key, target } = event;
  if (key === "Escape" || (key === "Backspace" && target === chosen.fields[0]?.input && !target.value)) {
    event.preventDefault();
    cancelCommand();
  } else if (key === "Enter" && target.files?.length) {
    event.preventDefault();
    box.requestSubmit();
  }
});

// A slash from anywhere starts a command.
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (key === "/" && !ctrlKey && !metaKey && !target.closest("input, textarea, dialog")) cancelCommand();
});
