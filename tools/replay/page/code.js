// The program's lines, as the trace has quoted them.
/** @import {Code} from "./run.js" */
import { element, make, reveal } from "./dom.js";

/** @type {Code | undefined} It is not drawn again, so that the reader can scroll and select it. */
let shownCode;

/** @param {Code} code @returns {HTMLElement[]} */
function drawCode({ excerpts, from, to }) {
  return excerpts.flatMap(({ line: first, lines }, part) => {
    const margin = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
    const rows = lines.map((line, at) => {
      const [, statement, comment = ""] = /^((?:"[^"]*"|.)*?)(\/\/.*)?$/s.exec(line.slice(margin)) ?? [];
      const isLit = part === 0 && first + at >= from && first + at <= to;
      const words = make("code", "", statement, make("i", "", comment));
      return make("div", isLit ? "lit" : "", make("span", "number", `${first + at}`), words);
    });
    return part === 0 ? rows : [make("p", "note", "which calls"), ...rows];
  });
}

/** @param {string} words */
export function showNoCode(words) {
  shownCode = undefined;
  element("#file").textContent = "";
  element("#code").replaceChildren(make("p", "note", words));
}

/** @param {Code | undefined} code */
export function showCode(code) {
  if (!code?.excerpts?.length) {
    return showNoCode(`Its source is not to be had: ${code?.missing ?? "this trace has none in it"}.`);
  }
  if (code === shownCode) return;
  shownCode = code;
  const pane = element("#code");
  element("#file").textContent = code.excerpts[0].file;
  pane.replaceChildren(...drawCode(code));
  pane.scrollTo(0, 0);
  const lit = [...pane.querySelectorAll(".lit")];
  if (lit.length === 0) return;
  pane.scrollTop = lit[0].getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight * 0.45;
  reveal(pane, lit[0], lit.at(-1));
}
