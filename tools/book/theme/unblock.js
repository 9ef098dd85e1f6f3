// What the book adds to mdBook's pages, in the reader's browser.

// Another book at the same address may have stored a theme that this one lacks.
document.documentElement.classList.remove("rust", "coal", "ayu");

// On paper nothing can be asked for. A page of hints is printed as far as it has been opened.
addEventListener("beforeprint", () => {
  const folded = location.pathname.includes("/spoilers/") ? [] : [...document.querySelectorAll("details:not([open])")];
  const toggle = () => folded.forEach((fold) => fold.toggleAttribute("open"));
  toggle();
  addEventListener("afterprint", toggle, { once: true });
});

if (!location.pathname.match(/\/print(\.html)?$/)) {
  for (const replay of document.querySelectorAll(".replay")) {
    const frame = Object.assign(document.createElement("iframe"), { title: "A replay of a real run" });
    // A replay measures itself as it loads, which it cannot do inside a folded answer.
    const load = () => (frame.src ||= replay.querySelector("a")?.href ?? "");
    const answer = replay.closest("details");
    if (answer) answer.addEventListener("toggle", load);
    else load();
    replay.append(frame);
  }
}

for (const figure of document.querySelectorAll(".figure")) {
  figure.addEventListener("click", () => figure.classList.toggle("whole"));
}

// On a phone, a table that is too wide becomes a list, in which each cell says what its column is.
// A table of figures is there for comparing, so it stays a table, and slides.
const tables = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    target.classList.remove("stacked");
    target.classList.toggle("stacked", target.scrollWidth > target.clientWidth);
  }
});
for (const wrapper of document.querySelectorAll(".table-wrapper")) {
  const cells = [...wrapper.querySelectorAll("td:not(:first-child):not(:empty)")];
  const figures = cells.filter((cell) => /^\d.{0,11}$/.test(cell.textContent ?? ""));
  if (figures.length > cells.length / 2) {
    wrapper.classList.add("figures");
    continue;
  }
  const headings = wrapper.querySelectorAll("th");
  for (const cell of wrapper.querySelectorAll("td")) cell.dataset.column = headings[cell.cellIndex].textContent ?? "";
  tables.observe(wrapper);
}
