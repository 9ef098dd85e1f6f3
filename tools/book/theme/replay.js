// What the book adds to each replay, in the reader's browser.

/** @type {[RegExp, string][]} The files that answer an exercise. Later steps keep some of them as they are. */
const answers = [
  [/^step01_\w+\/fetch\.cpp/, "exercise 1.1"],
  [/^step02_\w+\/fetch\.cpp/, "exercise 2.1"],
  [/^step03_\w+\/loop\.cpp/, "exercise 3.1"],
  [/^step04_\w+\/fetch\.cpp/, "exercise 4.1"],
  [/^step05_\w+\/fetch\.cpp/, "exercise 5.1"],
  [/\/(b_deadlines\/loop|poll_timeout)\.cpp/, "exercise 6.1"],
  [/^labs\/promises\/promise\.hpp/, "this lab's exercise"],
];

const [file, code] = ["#file", "#code"].map((id) => /** @type {HTMLElement} */ (document.querySelector(id)));
const warning = Object.assign(document.createElement("button"), { id: "warning", hidden: true });
/** @type {Set<string | undefined>} */
const askedFor = new Set();
const exerciseOnShow = () => answers.find(([pattern]) => pattern.test(file.textContent ?? ""))?.[1];

function hideAnswer() {
  const exercise = exerciseOnShow();
  warning.hidden = !exercise || askedFor.has(exercise);
  warning.textContent = `This code gives away the answer to ${exercise}. Show it anyway.`;
}

warning.onclick = () => {
  askedFor.add(exerciseOnShow());
  hideAnswer();
  code.focus();
};
code.before(warning);
new MutationObserver(hideAnswer).observe(file, { childList: true });

// The lesson passes on its arrow keys.
addEventListener("message", ({ data }) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key: data, bubbles: true })));

export {};
