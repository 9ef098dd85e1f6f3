// mdBook's index parts words only at spaces and hyphens, so that `exchange.take_outgoing()` is one word.
// This makes the index again from its own texts, when the reader first searches.
const { elasticlunr: lunr } = /** @type {any} */ (window);

/** "Back-pressure" is also "backpressure". @param {string} text @returns {string[]} */
lunr.tokenizer = (text) => (text.toLowerCase().match(/\w+(?:(?:-|(?<=\d)\.(?=\d))\w+)*/g) ?? []).flatMap((word) =>
  word.includes("-") ? [word.replaceAll("-", ""), ...word.split("-")] : word);

/** @param {{fields: string[], documentStore: {docs: object}}} saved */
lunr.Index.load = ({ fields, documentStore }) => {
  const index = lunr();
  for (const field of fields) index.addField(field);
  for (const section of Object.values(documentStore.docs)) index.addDoc(section);
  return index;
};
