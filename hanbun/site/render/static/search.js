// Finds rules among a game's hundred or so entries. Japanese has no spaces, and a dictionary splits
// ワンモア one way in a query and another in a sentence, so it is matched by pairs of characters.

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

// Whether a letter that is added, dropped or changed is all that parts them.
function isNear(typed, word) {
  let same = 0;
  while (same < typed.length && typed[same] === word[same]) same++;
  return [[1, 0], [0, 1], [1, 1]].some(([a, b]) => typed.slice(same + a) === word.slice(same + b));
}

// `synonyms` is pairs of what readers say and what the pages say, as in "tiebreak=tie bluff=cheat".
export function searcher(entries, synonyms) {
  const indexed = entries.map((entry) => ({ entry, title: indexedTerms(entry.title), text: indexedTerms(entry.text) }));
  const usualLength = indexed.reduce((sum, { text }) => sum + text.length, 0) / indexed.length;
  const pairs = synonyms.split(" ").map((pair) => pair.split("="));
  const says = (phrase, { title, text }) => `${title} ${text}`.toLowerCase().includes(phrase);

  // For each entry, the terms that match and their weight by BM25, in which a title counts threefold.
  function matches(asked, loosely) {
    const fits = (term) =>
      term === asked || (/^[a-z]/.test(asked) && (term.startsWith(asked) || (loosely && asked.length > 3 && isNear(asked, term))));
    const found = indexed.map(({ title, text }) => [title.filter(fits), text.filter(fits)]);
    const rarity = Math.log(1 + indexed.length / (found.filter((both) => both.flat().length).length || 1));
    return found.map(([title, text], id) => {
      const damping = 1.2 * (0.3 + (0.7 * indexed[id].text.length) / usualLength);
      const weight = (title.length ? 1.5 : 0) + text.length / (text.length + damping);
      return { terms: [...title, ...text], weight: weight * rarity };
    });
  }

  function ranked(phrase, loosely) {
    const words = askedWords(phrase).map((word) => ({
      // Part of a compound of kanji means something, and part of a word in kana doesn't.
      partly: loosely && /\p{sc=Han}/u.test(word),
      terms: askedTerms(word).map((term) => matches(term, loosely)),
    }));
    const results = entries.map((entry, id) => {
      const met = words.filter(({ partly, terms }) => terms[partly ? "some" : "every"]((found) => found[id].weight));
      const hits = loosely || met.length === words.length ? met.flatMap(({ terms }) => terms.map((found) => found[id])) : [];
      // The very words come first, and a rule before a table's note on it.
      const boost = met.length * (says(phrase, entry) ? 2 : 1) * (entry.link.includes("-reference.") ? 0.6 : 1);
      return { entry, terms: hits.flatMap(({ terms }) => terms), score: boost * hits.reduce((sum, { weight }) => sum + weight, 0) };
    });
    return results.filter(({ score }) => score).sort((a, b) => b.score - a.score);
  }

  return (query) => {
    let phrase = query.normalize("NFKC").toLowerCase();
    if (!entries.some((entry) => says(phrase, entry))) for (const pair of pairs) phrase = phrase.replace(...pair);
    const strictly = ranked(phrase, false);
    const found = strictly.length ? strictly : ranked(phrase, true);
    return found.slice(0, MOST_RESULTS).map(({ entry, terms }) => ({ ...entry, pieces: excerpt(entry.text, terms) }));
  };
}
