// Finds rules with MiniSearch. Japanese has no spaces, and a dictionary splits ワンモア one way in a
// query and another in a sentence, so it is indexed by pairs of characters.

const MOST_RESULTS = 8;
const EXCERPT = { before: 40, length: 150 };
const RUNS = /\p{sc=Han}+|[\p{sc=Katakana}ー]+|[\p{sc=Hiragana}ー]+|[\p{sc=Latin}\d]+/gu;
const SMALL_WORDS = new Set("a an and are can do does happens how i if in is it my of the to what when who".split(" "));

const runsIn = (text) => text.normalize("NFKC").toLowerCase().match(RUNS) ?? [];
const isLatin = (run) => /^[\p{sc=Latin}\d]/u.test(run);
const isHiragana = (run) => /^\p{sc=Hiragana}/u.test(run);
const inKatakana = (text) => text.replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
const pairsIn = (run) => [...run].slice(1).map((second, index) => [...run][index] + second);

function indexedTerms(text) {
  return runsIn(text).flatMap((run) => (isLatin(run) ? run : [...pairsIn(run), ...run].map(inKatakana)));
}

// Endings and particles are dropped, so that 疑う finds 疑い, and "doubted" finds "doubting".
function askedWords(query) {
  const runs = runsIn(query);
  const weighty = runs.filter((run) => !isHiragana(run) && !SMALL_WORDS.has(run));
  return weighty.length ? weighty : runs;
}

function askedTerms(word) {
  if (isLatin(word)) return [word.replace(/^(.{3,}?)(ing|ed|es|s|e)$/, "$1").replace(/(.{2})(.)\2$/, "$1$2")];
  return (word.length > 1 ? pairsIn(word) : [word]).map(inKatakana);
}

// The text around its first match, in pieces of which every second one is a match.
function excerpt(text, terms) {
  const spellings = terms.map((term) => (isLatin(term) ? `\\b${term}` : term));
  const pattern = new RegExp(`(?=(${spellings.join("|")}))`, "giu");
  const marked = new Array(text.length).fill(false);
  for (const match of inKatakana(text).matchAll(pattern)) marked.fill(true, match.index, match.index + match[1].length);
  const skipped = Math.max(0, Math.min(marked.indexOf(true) - EXCERPT.before, text.length - EXCERPT.length));
  const start = skipped && Math.max(text.lastIndexOf(" ", skipped) + 1, skipped - 12);
  const end = Math.min(text.length, start + EXCERPT.length);
  const pieces = [start ? "…" : ""];
  for (let index = start; index < end; index++) {
    if (marked[index] !== (pieces.length % 2 === 0)) pieces.push("");
    pieces[pieces.length - 1] += text[index];
  }
  if (end < text.length) pieces.push(...(pieces.length % 2 ? ["", "…"] : ["…"]));
  return pieces;
}

// `synonyms` is pairs of what readers say and what the pages say, as in "tiebreak=tie bluff=cheat".
export function searcher(MiniSearch, entries, synonyms) {
  const index = new MiniSearch({ fields: ["title", "text"], tokenize: indexedTerms });
  index.addAll(entries.map((entry, id) => ({ ...entry, id })));
  const pairs = synonyms.split(" ").map((pair) => pair.split("="));
  const says = (phrase, { title, text }) => `${title} ${text}`.toLowerCase().includes(phrase);

  return (query) => {
    let phrase = query.normalize("NFKC").toLowerCase();
    if (!entries.some((entry) => says(phrase, entry))) for (const pair of pairs) phrase = phrase.replace(...pair);
    const options = {
      tokenize: askedTerms,
      prefix: (term) => /^[a-z]/.test(term),
      boost: { title: 3 },
      // The very words come first, and a rule before a table's note on it.
      boostDocument: (id) => (says(phrase, entries[id]) ? 2 : 1) * (entries[id].link.includes("-reference.") ? 0.6 : 1),
    };
    const words = askedWords(phrase);
    const every = index.search({ combineWith: "AND", queries: words }, { ...options, combineWith: "AND" });
    // Part of a compound of kanji means something, and part of a word in kana doesn't.
    const each = words.map((word) => ({ combineWith: /\p{sc=Han}/u.test(word) ? "OR" : "AND", queries: askedTerms(word) }));
    const loosely = { ...options, tokenize: (term) => [term], fuzzy: (term) => (term.length > 3 ? 0.25 : false) };
    const found = every.length ? every : index.search({ combineWith: "OR", queries: each }, loosely);
    return found.slice(0, MOST_RESULTS).map(({ id, terms }) => ({ ...entries[id], pieces: excerpt(entries[id].text, terms) }));
  };
}
