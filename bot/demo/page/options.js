// The field for each kind of command option. A field is { name, node, input, fill, read },
// and read gives what act.go calls an option, or null if the field is empty.

import { el } from "./dom.js";
import { request, view } from "./session.js";
import { suggest } from "./suggestions.js";

const kinds = { integer: 4, boolean: 5, user: 6, channel: 7, role: 8, mentionable: 9, number: 10, attachment: 11 };
const mostUpload = 10 << 20;

export function optionField(option, command) {
  const choices = choicesOf(option);
  const field = choices ? choiceField(choices) : option.type === kinds.attachment ? fileField() : textField(option, command);
  Object.assign(field.input, { name: option.name, required: Boolean(option.required), title: option.description });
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

function choiceField(choices) {
  const input = el("select", {}, el("option", { value: "" }, "–"), choices.map(({ name, value }) => el("option", { value }, name)));
  const fill = (text) => {
    const bare = (name) => name.replace(/^[@#]/, "").toLowerCase();
    input.value = choices.find(({ name }) => bare(name) === bare(text))?.value ?? "";
  };
  return { input, fill, read: () => (input.value ? { value: input.value } : null) };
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
  const input = el("input", { inputmode: numeric && "numeric", size: numeric && 4, spellcheck: "false", autocapitalize: "none" });
  let taken = null; // a suggestion, which shows its name and sends its value
  if (option.autocomplete) {
    Object.assign(input, { role: "combobox", ariaExpanded: "false" });
    input.setAttribute("aria-controls", "suggestions");
    const ask = async () => {
      const typed = input.value;
      const { choices = [] } = await request("suggest", { command, focus: { name: option.name, value: typed } }).catch(() => ({}));
      if (input.value !== typed || document.activeElement !== input) return;
      suggest(input, choices.map((choice) => ({ name: choice.name, take: () => ([taken, input.value] = [choice, choice.name]) })));
    };
    input.addEventListener("input", ask);
    input.addEventListener("click", ask);
    if (option.required) input.addEventListener("focus", ask);
  }
  const read = () => {
    if (taken?.name === input.value) return { value: String(taken.value) };
    // Out of habit, people type the option's name too.
    const value = input.value.trim().replace(new RegExp(`^${option.name}: *`), "");
    return value ? { value } : null;
  };
  return { input, fill: (text) => (input.value = text), read };
}
