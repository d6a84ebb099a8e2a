// Searching the index. FOLDS and CASES come from the code that groups the names.

function keys(text) {
  const letters = [...text.normalize("NFKC").toLowerCase()].map((letter) => FOLDS[letter] ?? letter);
  const words = letters.join("").normalize("NFD").replace(/\p{M}/gu, "").split(/[\s_]+/);
  return [words.join(""), words.map((word) => CASES.get(word) ?? word).join("")];
}

searchBy((typed, entries) => {
  const wanted = keys(typed);
  return entries.map((entry) => {
    entry.keys ??= keys(entry.querySelector("summary mark").firstChild.textContent);
    if (entry.keys.some((key, at) => key === wanted[at])) return 0;
    return entry.keys.some((key, at) => key.includes(wanted[at])) ? 1 : Infinity;
  });
});
