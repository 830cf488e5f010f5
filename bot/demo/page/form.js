// The forms that the bot opens.

import { el } from "./dom.js";
import { act, busy } from "./session.js";

const severalLines = 2;

// interact sends an interaction, and opens the form if that is the bot's answer.
export async function interact(action, details) {
  const outcome = await act(action, details);
  if (outcome?.form) open(outcome.form);
  return outcome;
}

function open(form) {
  const problem = el("p.problem", { role: "alert" });
  const submit = el("button.button.primary", {}, "Submit");
  const onsubmit = (event) => {
    event.preventDefault();
    const inputs = Object.fromEntries(new FormData(event.target));
    busy(submit, async () => {
      if (await act("submit", { form, inputs }, (text) => (problem.textContent = text))) dialog.close();
    });
  };
  const dialog = el("dialog", { "aria-label": form.title, onclose: () => dialog.remove() },
    el("form", { onsubmit, autocomplete: "off" },
      el("h2", {}, form.title),
      form.inputs.map(field),
      problem,
      el("footer", {}, el("button.button", { type: "button", onclick: () => dialog.close() }, "Cancel"), submit)));
  document.body.append(dialog);
  dialog.showModal();
}

function field(input) {
  const required = input.required ?? true;
  const node = el(input.style === severalLines ? "textarea" : "input", {
    name: input.custom_id, placeholder: input.placeholder, required, spellcheck: "false",
    minlength: input.min_length, maxlength: input.max_length ?? 4000,
  });
  node.value = input.value ?? "";
  return el("label", {}, el("span", {}, input.label, !required && el("small", {}, " optional")), node);
}
