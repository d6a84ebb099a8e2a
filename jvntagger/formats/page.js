// What every page does: it explains its marks, copies them with their labels, and searches its entries.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const MARKS = ".text mark";
const meaning = document.body.appendChild(make("div", { id: "meaning", role: "status", dir: "ltr" }));

// Keep the key to the types that occur, and let Tab reach the first mark.
function prepareMarks() {
  const marks = all(MARKS);
  const used = new Set(marks.map((mark) => mark.dataset.type));
  for (const sign of all("#key mark")) sign.parentNode.hidden = !used.has(sign.dataset.type);
  marks[0]?.setAttribute("tabindex", 0);
  meaning.replaceChildren();
}

function explanation(mark) {
  const sign = all("#key mark").find((sign) => sign.dataset.type === mark.dataset.type);
  const label = mark.querySelector("small")?.textContent.trim() ?? mark.dataset.type;
  return [mark.dataset.name ?? mark.firstChild.textContent, label, sign?.nextElementSibling.textContent].filter(Boolean);
}

function choose(mark) {
  for (const other of all(`${MARKS}[tabindex]`)) if (other !== mark) other.removeAttribute("tabindex");
  mark.tabIndex = 0;
  mark.focus();
}

function onMarks(type, act) {
  addEventListener(type, (event) => {
    const mark = event.target.closest?.(MARKS);
    if (mark) act(mark, event);
  });
}

onMarks("click", (mark) => getSelection().isCollapsed && choose(mark));
onMarks("mouseover", (mark) => (mark.title = explanation(mark).join(" · ")));
onMarks("focusout", () => meaning.replaceChildren());
onMarks("focusin", (mark) => {
  const parts = explanation(mark).flatMap((textContent) => [" · ", make("bdi", { textContent })]);
  meaning.replaceChildren(...parts.slice(1));
});
onMarks("keydown", (mark, event) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (!step || event.altKey || event.metaKey || event.shiftKey) return;
  const marks = all(MARKS).filter((other) => !other.closest("[hidden], details:not([open])"));
  const isBackwards = getComputedStyle(mark).direction === "rtl";
  choose(marks[marks.indexOf(mark) + (isBackwards ? -step : step)] ?? mark);
  event.preventDefault();
});

// Copy as the commands print: Hà_Nội/Np for a word with its tag, and [Hà Nội LOC] for a name.
addEventListener("copy", (event) => {
  if (getSelection().isCollapsed || document.activeElement.matches("input, textarea")) return;
  const range = getSelection().getRangeAt(0);
  const blocks = all("[data-line], h2, .failure").filter((block) => range.intersectsNode(block));
  if (!blocks.some((block) => block.dataset.line)) return;
  const lines = blocks.map((block) => [...block.childNodes].map((node) => copied(node, range)).join(""));
  event.clipboardData.setData("text/plain", lines.join("\n").trim());
  event.preventDefault();
});

function copied(node, range) {
  const words = node.firstChild ?? node;
  if (!range.intersectsNode(words)) return "";
  const start = words === range.startContainer ? range.startOffset : 0;
  const text = words.data.slice(start, words === range.endContainer ? range.endOffset : undefined);
  if (node.nodeName !== "MARK" || !text) return text;
  const label = node.lastChild.textContent;
  if (!node.dataset.kind) return `[${text}${label}]`;
  const gap = node.previousSibling?.nodeName === "MARK" ? " " : "";
  return gap + text.replace(/\s+/g, "_") + label.replaceAll(" ", "/");
}

// Show the entries that match what is typed, best first. `ranks` gives each a number from 0 up, or Infinity.
function searchBy(ranks) {
  const [box, count, list] = [document.querySelector("search input"), byId("count"), byId("entries")];
  const entries = [...list.children];
  function show() {
    const rank = ranks(box.value, entries);
    const order = [...entries.keys()].filter((at) => rank[at] < Infinity).sort((a, b) => rank[a] - rank[b]);
    list.replaceChildren(...order.map((at) => entries[at]));
    const number = order.length.toLocaleString(document.documentElement.lang);
    count.value = order.length ? count.dataset.found.replace("#", number) : count.dataset.none;
  }
  box.addEventListener("input", () => {
    show();
    list.style.minHeight = "100vh"; // So that its start can always be brought to the top.
    scrollBy(0, list.getBoundingClientRect().top - byId("bar").offsetHeight);
  });
  show();
}

prepareMarks();
// A file that failed is also named at the top, since it may be far down.
if (all("h2").length > 1) byId("bar")?.before(...all(".failure").map((one) => one.cloneNode(true)));
