// Searching the lexicon: by a verb's infinitive, by one of its forms, or by the name of a frame.
// FOLDS comes from the code that folds the verbs.

const FUTURE = "ن?خواه(?:م|ی|د|یم|ید|ند)";
const MARKERS = new RegExp(`^(?:${FUTURE}|ن?می|[نبم])?$`);
const PAST_ENDINGS = /^(?:م|ی|یم|ید|ند|ن|ه(?:ام|ای|است|ایم|اید|اند|(?:ن?می|[نب])?(?:بود|باش|شد|شو).{0,4})?)?$/;
const PRESENT_ENDINGS = /^(?:ی?(?:م|ی|د|یم|ید|ند)|ه|ین|ن)?$/;
const [INFINITIVE, FORM, LAST_WORD, WORD_START, FRAME, INSIDE] = [0, 1, 2, 3, 4, 5];

const folded = (text) => [...text.normalize("NFKC").toLowerCase()].map((letter) => FOLDS[letter] ?? letter).join("");
const wordsOf = (text) => text.split(/[\s+«»]+/).map(folded).filter(Boolean);

function hasStem(form, stem, endings) {
  // After a marker, a first alef takes a yeh before it or gives way to one: نیامد, بیفتد.
  const spellings = stem.startsWith("ا") ? [stem, `ی${stem}`, `ی${stem.slice(1)}`] : [stem];
  return spellings.some((spelling) => {
    for (let at = form.indexOf(spelling); at >= 0; at = form.indexOf(spelling, at + 1)) {
      if (MARKERS.test(form.slice(0, at)) && endings.test(form.slice(at + spelling.length))) return true;
    }
    return false;
  });
}

const isFormOf = (form, past, present) =>
  (past && hasStem(form, past, PAST_ENDINGS)) || hasStem(form, present, PRESENT_ENDINGS);

function rankOfVerb(query, { words, lead, past, present, notation }) {
  if (query === words.join("") || query === notation) return INFINITIVE;
  if (query.startsWith(lead) && isFormOf(query.slice(lead.length), past, present)) return FORM;
  if (isFormOf(query, past, present)) return LAST_WORD;
  if (words.some((_, at) => words.slice(at).join("").startsWith(query)) || notation.startsWith(query)) return WORD_START;
  return words.join("").includes(query) ? INSIDE : Infinity;
}

// Each word that is typed is one of the frame's, in any order. The last may be unfinished, unless it is a preposition.
function isFrame(wanted, frame) {
  frame.words ??= wordsOf(frame.dataset.names);
  return wanted.every(
    (word, at) => frame.words.includes(word) || (at === wanted.length - 1 && word.length > 2 && frame.words.some((own) => own.startsWith(word))),
  );
}

searchBy((typed, entries) => {
  const [query, wanted] = [folded(typed), wordsOf(typed)];
  const ranks = entries.map((entry) => {
    entry.verbs ??= JSON.parse(entry.dataset.verbs);
    const frames = all(".frame", entry);
    const rank = query ? Math.min(...entry.verbs.map((verb) => rankOfVerb(query, verb))) : INFINITIVE;
    const shown = rank > FRAME && wanted.length ? frames.filter((frame) => isFrame(wanted, frame)) : [];
    for (const frame of frames) frame.hidden = shown.length > 0 && !shown.includes(frame);
    return shown.length ? FRAME : rank;
  });
  // گرفتن is no answer to رفتن, so the inside of a word counts only if nothing else does.
  return ranks.some((rank) => rank < INSIDE) ? ranks.map((rank) => (rank < INSIDE ? rank : Infinity)) : ranks;
});
