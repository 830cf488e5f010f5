// One message: its heading, text, files and embeds.

import { controlRow } from "./controls.js";
import { avatar, byId, el, link } from "./dom.js";
import { inline, markdown, spoiler } from "./markdown.js";
import { act, go } from "./session.js";
import { format, timestamp } from "./time.js";

const flags = { private: 1 << 6, loading: 1 << 7 };

export function message(m) {
  const isPrivate = Boolean(m.flags & flags.private);
  const embeds = m.embeds ?? [];
  const embedded = embeds.flatMap((e) => [e.image?.url, e.thumbnail?.url]);
  const files = (m.attachments ?? []).filter((file) => !embedded.includes(address(file)));
  return el(isPrivate ? "article.message.private" : "article.message", { tabindex: -1 },
    m.command && el("p.used", {}, el("bdi", {}, m.invoker.name), " used ", el("span.mention", {}, `/${m.command}`)),
    avatar(m.author),
    el("header", {},
      el("bdi.author", {}, m.author.name),
      m.author.bot && el("span.tag", {}, "bot"),
      timestamp(new Date(m.time), "clock"),
      m.edits > 0 && el("span", {}, "edited")),
    el("div.body", {},
      m.flags & flags.loading ? el("p.thinking", {}, `${m.author.name} is thinking…`) : null,
      m.content ? el("div.text", {}, markdown(m.content)) : null,
      files.map(attachment),
      embeds.map((e) => embed(e, m)),
      (m.components ?? []).map((row) => controlRow(row, m.id)),
      m.thread && el("button.thread", { onclick: () => go({ place: m.id }) }, el("bdi", {}, m.thread), el("span", {}, "Open the thread ›")),
      isPrivate && el("p.only-you", {}, "Only you can see this · ", el("button.plain", { onclick: () => dismiss(m.id) }, "Dismiss"))));
}

function dismiss(id) {
  byId("scroller").focus();
  act("dismiss", { message: id });
}

const address = (file) => `attachment://${file.filename}`;

function attachment(file) {
  const href = `files/${file.id}`;
  const node = /^image\/(png|gif|jpeg|webp)$/.test(file.content_type)
    ? el("a.picture", { href, target: "_blank" }, el("img", { src: href, alt: file.description ?? file.filename }))
    : el("a.file", { href, download: file.filename, title: file.description }, el("span", {}, file.filename), el("small", {}, size(file.size)));
  return file.is_spoiler ? spoiler("div", node) : node;
}

const size = (bytes) => (bytes < 1024 ? `${bytes} bytes` : `${(bytes / 1024).toFixed(1)} KiB`);

function embed(e, m) {
  // A picture from elsewhere stays a link, since the page fetches nothing from outside.
  const picture = ({ url }) => {
    const file = m.attachments?.find((one) => address(one) === url);
    return file ? attachment(file) : link("a", url, url);
  };
  const field = (f) => el(f.inline ? "div.inline" : "div", {}, el("strong", {}, inline(f.name)), el("div.text", {}, markdown(f.value)));
  const foot = [e.footer?.text, e.timestamp && format(new Date(e.timestamp), "clock")].filter(Boolean).join(" · ");
  const node = el("div.embed", {},
    e.thumbnail && el("div.thumbnail", {}, picture(e.thumbnail)),
    e.author && el("p", {}, e.author.name),
    e.title && el("strong", {}, link("a", e.url, inline(e.title))),
    e.description && el("div.text", {}, markdown(e.description)),
    e.fields && el("div.fields", {}, e.fields.map(field)),
    e.image && picture(e.image),
    foot ? el("p.subtext", {}, foot) : null);
  if (e.color) node.style.borderLeftColor = `#${e.color.toString(16).padStart(6, "0")}`;
  return node;
}
