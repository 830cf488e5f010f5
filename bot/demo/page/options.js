// The field for each kind of command option. A field is { name, node, input, fill, read },
// and read gives what act.go calls an option, or null if the field is empty.

import { el } from "./dom.js";
import { described, request, view } from "./session.js";
import { suggest } from "./suggestions.js";

const kinds = { integer: 4, boolean: 5, user: 6, channel: 7, role: 8, mentionable: 9, number: 10, attachment: 11 };
const mostUpload = 10 << 20;

export function optionField(option, command) {
  const field = option.type === kinds.attachment ? fileField() : textField(option, command);
  Object.assign(field.input, { name: option.name, required: Boolean(option.required), title: described(option) });
  return { ...field, name: option.name, node: el("label.option", {}, el("span", {}, option.name), field.input) };
}

function choicesOf(option) {
  const named = (list) => list.map(({ id, name }) => ({ name, value: id }));
  const people = view.people.filter((person) => person.playable);
  switch (option.type) {
    case kinds.boolean: return [{ name: "True", value: "true" }, { name: "False", value: "false" }];
    case kinds.user: return named(people);
    case kinds.role: return named(view.roles);
    case kinds.mentionable: return named([...people, ...view.roles]);
    case kinds.channel: return named(view.places.filter((place) => place.kind === "channel"));
    default: return option.choices;
  }
}

function fileField() {
  const input = el("input", { type: "file" });
  const read = async () => {
    const [file] = input.files;
    if (!file) return null;
    if (file.size > mostUpload) throw new Error("That file is over 10 MiB, the most that can be attached.");
    return { value: file.name, file: await base64(file) };
  };
  return { input, fill() {}, read };
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("That file cannot be read. Choose it again."));
    reader.readAsDataURL(new Blob([file]));
  });
}

function textField(option, command) {
  const numeric = option.type === kinds.integer || option.type === kinds.number;
  const input = el("input", { inputmode: numeric && "numeric", size: numeric ? 4 : 16, spellcheck: "false", autocapitalize: "none" });
  const fixed = choicesOf(option);
  let choices = fixed ?? []; // each shows its name and sends its value
  const bare = (text) => text.trim().replace(/^[@#]/, "").toLowerCase();
  const named = () => choices.find(({ name, value }) => bare(name) === bare(input.value) || value === input.value.trim());

  const offer = async () => {
    const typed = input.value;
    const found = fixed?.filter(({ name }) => bare(name).includes(bare(typed))) ?? (await askBot(command, option.name, typed.trim()));
    if (input.value !== typed || document.activeElement !== input) return;
    choices = fixed ?? [...found, ...choices];
    suggest(input, named() ? [] : found.map(({ name }) => ({ name, take: () => (input.value = name) })));
  };
  if (fixed || option.autocomplete) {
    Object.assign(input, { role: "combobox", ariaExpanded: "false" });
    input.setAttribute("aria-controls", "suggestions");
    for (const event of ["input", "focus", "click"]) input.addEventListener(event, offer);
  }

  const read = () => {
    const value = input.value.trim();
    if (!value) return null;
    if (fixed && !named()) throw new Error(`For ${option.name}, pick one of: ${fixed.map(({ name }) => name).join(", ")}.`);
    return { value: String(named()?.value ?? value) };
  };
  return { input, fill: (text) => (input.value = text.trim()), read };
}

async function askBot(command, name, value) {
  const outcome = await request("suggest", { command, focus: { name, value } }).catch(() => null);
  return outcome?.choices ?? [];
}
