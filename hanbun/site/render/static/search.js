// Finds the rule that a question is about. Text is reduced to what its words mean, by the game's
// vocabulary, and compared with each way of asking that the game's file lists.

const MOST_RESULTS = 5;
// An entry's score adds up its likeness to the query (0 to 1), how much of the query it covers, and
// how much the query's terms belong to its rule. A rule or term comes after a question as good.
const SCORE = { sameWords: 0.5, coverage: 0.6, rule: 1.2, notAQuestion: 0.9, sameRuleAgain: 0.8 };
// What a term counts for, beside an ordinary one in a way of asking.
const WEIGHT = { pair: 0.25, inAnswer: 0.5, number: 0.6, unknown: 0.8 };
// Nothing fits if the best score is too low, or too much of the query is in words that we never use.
const FIT = { leastScore: 0.8, mostUnknown: 0.55, shareOfBest: 0.5 };

const LATIN = /[a-z]+\d*|\d+(?:st|nd|rd|th)\b/g;
const PIECES = /[a-z]+\d*|\d+|\p{sc=Han}|[\p{sc=Katakana}ー]{2,}/gu;

const plain = (text) => text.normalize("NFKC").toLowerCase().replace(/['’]/g, "");
const inHiragana = (text) => text.replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// So that "doubted" finds "doubting", and "skipped" finds "skip".
const stem = (word) =>
  word.replace(/^(.{2,}[^su])s$/, "$1").replace(/^(.{3,}?)(ing|ed|e)$/, "$1").replace(/^(.{2,})([^aeiou])\2$/, "$1$2");

// Whether a letter that is added, dropped, changed or swapped is all that parts them.
function isNear(typed, word) {
  let same = 0;
  while (same < typed.length && typed[same] === word[same]) same++;
  const swapped = typed.slice(0, same) + typed[same + 1] + typed[same] + typed.slice(same + 2);
  return swapped === word || [[1, 0], [0, 1], [1, 1]].some(([a, b]) => typed.slice(same + a) === word.slice(same + b));
}

const stemmed = (text, mend = (word) => word) =>
  plain(text).replace(/[^\p{L}\d+]+/gu, " ").replace(LATIN, (word) => stem(mend(word))).trim();

// What cards in a question say, whatever their values: "5 5 2" is much like "6 6 3".
function cardTerms(text) {
  const cards = text.match(/\b\d+\+?(?![\d枚人回番度]| ?(card|player|coin|bun))/g) ?? [];
  const repeat = /\b(\d+\+?)( | and | vs |と|対)\1(?![\d+])/.test(text);
  const signs = { "#cards": cards.length > 1, "#repeat": repeat, plus: text.includes("+") };
  return Object.keys(signs).filter((sign) => signs[sign]);
}

// Makes the function that gives the terms of a stemmed text, in order. Japanese has no spaces, so
// the longest word of the vocabulary is taken at each place. What is left counts kanji by kanji.
function reader(meanings) {
  const known = new Map();
  for (const [word, groups] of Object.entries(meanings)) {
    const key = inHiragana(stemmed(word));
    known.set(key, [...new Set([...(known.get(key) ?? []), ...groups])]);
  }
  const longest = Math.max(...[...known.keys()].map(({ length }) => length));
  return (text) => {
    const [folded, terms] = [inHiragana(text), []];
    const isEdge = (index) => !/^[a-z\d]{2}$/.test(text.slice(Math.max(index - 1, 0), index + 1));
    let read = 0;
    for (let start = 0; start < text.length; start = Math.max(start + 1, read)) {
      let end = isEdge(start) ? Math.min(text.length, start + longest) : start;
      while (end > start && !(known.has(folded.slice(start, end)) && isEdge(end))) end--;
      if (end === start) continue;
      terms.push(...(text.slice(read, start).match(PIECES) ?? []), ...known.get(folded.slice(start, end)));
      read = end;
    }
    return [...terms, ...(text.slice(read).match(PIECES) ?? []), ...cardTerms(text)];
  };
}

// Neighbours count too, in either order: "wrong doubt" is more than its two words.
const withPairs = (terms) => new Set([...terms, ...terms.slice(1).map((term, index) => [terms[index], term].sort().join(" "))]);

// Makes the function that gives a query's entries, best first, from a game's file.
export function searcher({ entries, meanings, beyond }) {
  const read = reader(meanings);
  const termsOf = (text) => withPairs(read(stemmed(text)));
  // A question that no rule settles is an entry with no rule.
  const every = [...entries, ...beyond.map((ask) => ({ asks: [ask], text: "" }))];
  const indexed = every.map((entry) => {
    const asks = entry.asks.map(termsOf);
    return { entry, asks, asked: new Set(asks.flatMap((ask) => [...ask])), told: termsOf(entry.text) };
  });
  const spellings = new Set(plain([...every.flatMap(({ asks, text }) => [...asks, text]), ...Object.keys(meanings)].join(" ")).match(LATIN));
  const stems = new Set([...spellings].map(stem));

  // For each term: how many entries have it, and how many ways of asking about each rule.
  const uses = new Map();
  for (const { entry, asks, asked, told } of indexed) {
    for (const term of new Set([...asked, ...told])) {
      if (!uses.has(term)) uses.set(term, { entries: 0, rules: new Map() });
      const use = uses.get(term);
      use.entries += asked.has(term) ? 1 : WEIGHT.inAnswer;
      use.rules.set(entry.rule, (use.rules.get(entry.rule) ?? 0) + (asks.filter((ask) => ask.has(term)).length || WEIGHT.inAnswer));
    }
  }

  // A rare term says more.
  function weight(term) {
    const rarity = Math.log(1 + indexed.length / (1 + (uses.get(term)?.entries ?? 1)));
    if (term.includes(" ")) return uses.has(term) ? rarity * WEIGHT.pair : 0;
    return rarity * (/^\d/.test(term) ? WEIGHT.number : uses.has(term) ? 1 : WEIGHT.unknown);
  }

  const weightOf = (terms, share = () => 1) => sum([...terms].map((term) => weight(term) * share(term)));

  // How much the term belongs to this rule and no other.
  function loyalty(term, rule) {
    const counts = uses.get(term)?.rules ?? new Map();
    return (counts.get(rule) ?? 0) / (1 + Math.max(0, ...counts.values()));
  }

  function score(terms, { entry, asks, asked, told }) {
    const size = weightOf(terms);
    const likeness = Math.max(...asks.map((ask) => weightOf(terms, (term) => ask.has(term)) / Math.sqrt(size * weightOf(ask)) || 0));
    const coverage = weightOf(terms, (term) => (asked.has(term) ? 1 : told.has(term) * WEIGHT.inAnswer)) / size;
    const rule = weightOf(terms, (term) => loyalty(term, entry.rule)) / size;
    const total = likeness + (likeness > 0.99) * SCORE.sameWords + SCORE.coverage * coverage + SCORE.rule * rule;
    return entry.question ? total : total * SCORE.notAQuestion;
  }

  // A word that we don't know may be mistyped, or still being typed.
  function mended(word, query) {
    if (word.length < 3 || stems.has(stem(word))) return word;
    const unfinished = plain(query).endsWith(word) && [...spellings].find((known) => known.startsWith(word));
    const near = word.length > 3 && [...spellings].find((known) => known[0] === word[0] && known.length > 4 && isNear(word, known));
    return unfinished || near || word;
  }

  return (query) => {
    const terms = withPairs(read(stemmed(query, (word) => mended(word, query))));
    if (!terms.size) return [];
    const ranked = indexed.map((each) => ({ entry: each.entry, score: score(terms, each) })).sort((a, b) => b.score - a.score);
    const [best] = ranked;
    const unknown = weightOf(terms, (term) => !uses.has(term)) / weightOf(terms);
    if (!best.entry.rule || best.score < FIT.leastScore || unknown > FIT.mostUnknown) return [];
    // Each further answer under one rule counts for less, so that another rule gets its chance.
    const shown = new Map();
    const fitting = ranked.filter(({ entry, score }) => entry.rule && score >= best.score * FIT.shareOfBest);
    const varied = fitting.map(({ entry, score }) => {
      shown.set(entry.rule, (shown.get(entry.rule) ?? -1) + 1);
      return { entry, score: score * SCORE.sameRuleAgain ** shown.get(entry.rule) };
    });
    return varied.sort((a, b) => b.score - a.score).slice(0, MOST_RESULTS).map(({ entry }) => entry);
  };
}
