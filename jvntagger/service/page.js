"use strict";

const NAMES = { PERS: "person · شخص", LOC: "place · مكان", ORG: "organisation · منظمة", MISC: "other name · اسم آخر" };
const [input, status, result, legend] = ["text", "status", "result", "legend"].map((id) => document.getElementById(id));
let latest = 0;

async function ask(path, body) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, options);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

async function tag(text) {
  const [meanings, { sentences }] = await Promise.all([ask("tags"), ask("tag", { text })]);
  return sentences.flat().map(({ start, end, tag }) => {
    const known = Object.hasOwn(meanings, tag) && meanings[tag];
    return { start, end, tag, kind: known ? known.universal : tag, meaning: known ? `${known.english} · ${known.vietnamese}` : "" };
  });
}

async function ner(text) {
  const { entities } = await ask("ner", { text });
  return entities.map(({ start, end, type }) => ({ start, end, tag: type, kind: type, meaning: NAMES[type] ?? "" }));
}

// Text only ever goes in as text nodes, so pasted markup stays text.
function marked(text, { tag, kind, meaning }) {
  const mark = Object.assign(document.createElement("mark"), { textContent: text, title: meaning });
  Object.assign(mark.dataset, { tag, kind });
  return mark;
}

function show(text, spans, isArabic) {
  const characters = Array.from(text); // Offsets count code points, and JavaScript's strings do not.
  result.replaceChildren();
  Object.assign(result, isArabic ? { dir: "rtl", lang: "ar" } : { dir: "ltr", lang: "vi" });
  let end = 0;
  for (const span of spans) {
    result.append(characters.slice(end, span.start).join(""), marked(characters.slice(span.start, span.end).join(""), span));
    end = span.end;
  }
  result.append(characters.slice(end).join(""));
  legend.replaceChildren(...Array.from(new Map(spans.map((span) => [span.tag, span])).values(), (span) => {
    const item = document.createElement("li");
    item.append(marked(span.tag, span), ` ${span.meaning}`);
    return item;
  }));
}

document.querySelector("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [turn, text, isArabic] = [++latest, input.value, event.submitter.value === "ner"];
  status.textContent = "Working…";
  try {
    const spans = await (isArabic ? ner : tag)(text);
    if (turn !== latest) return;
    show(text, spans, isArabic);
    status.textContent = `${spans.length} ${isArabic ? "name" : "word"}${spans.length === 1 ? "" : "s"}`;
  } catch (error) {
    if (turn !== latest) return;
    show("", [], isArabic);
    status.textContent = `Failed: ${error.message}`;
  }
});
