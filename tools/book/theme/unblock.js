// What the book adds to mdBook's pages, in the reader's browser.

if (location.pathname.match(/\/print(\.html)?$/)) {
  // On paper nothing can be asked for.
  addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((answer) => (answer.open = true)));
} else {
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

// A hint, a source file or a diff is no chapter, so no page comes before or after it.
if (document.querySelector(".annex")) {
  document.querySelectorAll(".nav-wrapper, .nav-wide-wrapper").forEach((arrows) => arrows.remove());
}

for (const figure of document.querySelectorAll(".figure")) {
  figure.addEventListener("click", () => figure.classList.toggle("whole"));
}

// On a phone, a table that is too wide becomes a list, in which each cell says what its column is.
const tables = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    target.classList.remove("stacked");
    target.classList.toggle("stacked", target.scrollWidth > target.clientWidth);
  }
});
for (const wrapper of document.querySelectorAll(".table-wrapper")) {
  const headings = wrapper.querySelectorAll("th");
  for (const cell of wrapper.querySelectorAll("td")) cell.dataset.column = headings[cell.cellIndex].textContent ?? "";
  tables.observe(wrapper);
}
