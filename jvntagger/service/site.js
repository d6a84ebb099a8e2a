// The site's form. It is served after the script that every page has.

const MAX_FILE_BYTES = 8_000_000;
const NO_ANSWER = "The server did not answer. Check that “jvntagger serve” is still running, then try again. Your text is kept.";
let [latest, task, files, fileName] = [0, null, null, "text"];

async function ask(body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch("view", options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!answer) throw new Error(response ? `Status ${response.status} came in place of a result. ${NO_ANSWER}` : NO_ANSWER);
  if (!response.ok) throw new Error(`The server refused the text: ${answer.detail}.`);
  return answer;
}

function show(view, className = "hint") {
  files = view.files;
  byId("result").innerHTML = view.html ?? ""; // The server has escaped the text.
  byId("status").textContent = view.count ?? "";
  byId("hints").replaceChildren(...view.hints.map((textContent) => make("p", { className, textContent })));
  byId("export").hidden = !files;
  byId("copied").textContent = "";
  prepareMarks();
}

const fail = (message) => show({ hints: [message] }, "failure");

async function run() {
  const turn = ++latest;
  const [paragraphs, confidence] = ["paragraphs", "confidence"].map((id) => byId(id).checked);
  byId("status").textContent = "Working…";
  try {
    const view = await ask({ task, text: byId("text").value, lang: byId("lang").value || null, paragraphs, confidence });
    if (turn === latest) show(view);
  } catch (error) {
    if (turn === latest) fail(error.message);
  }
}

async function openFile(file) {
  latest++;
  if (file.size > MAX_FILE_BYTES) return fail(`${file.name} is too long for this page. Give it to “jvntagger tag” or “jvntagger ner tag”.`);
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    if (text.includes("\0")) throw new TypeError("not text");
    byId("text").value = text;
  } catch {
    return fail(`${file.name} could not be read as UTF-8 text. Save it as that, or paste its words here.`);
  }
  fileName = file.name.replace(/\.[^.]*$/, "");
  show({ hints: [] });
}

// A page that is served over plain HTTP from another machine has no navigator.clipboard.
function copyText(text) {
  const put = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", put, true);
  const isDone = document.execCommand("copy");
  removeEventListener("copy", put, true);
  return isDone;
}

document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  task = event.submitter.value;
  run();
});
for (const id of ["paragraphs", "confidence", "lang"]) byId(id).addEventListener("change", () => files && run());
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await openFile(target.files[0]);
  target.value = ""; // So that the same file can be opened again.
});
byId("text").addEventListener("input", () => (fileName = "text"));
byId("format").addEventListener("change", () => (byId("copied").textContent = ""));
byId("copy").addEventListener("click", () => {
  byId("copied").textContent = copyText(files[byId("format").value]) ? "Copied" : "The browser did not allow it. Use Download.";
});
byId("download").addEventListener("click", () => {
  const format = byId("format").value;
  // Without a byte-order mark, Excel misreads a table's letters.
  const href = URL.createObjectURL(new Blob([format === "tsv" ? "\ufeff" : "", files[format]]));
  make("a", { href, download: `${fileName}.${task === "ner" ? "names" : "tags"}.${format}` }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
});
