// The keyboard, where mdBook's pages fall short.

/** Lets Tab reach an element that only knows clicks, and Enter or Space press it. @param {HTMLElement} control */
function makeButton(control) {
  Object.assign(control, { role: "button", tabIndex: 0 });
  control.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    control.click();
  });
}

const contentsToggle = /** @type {HTMLElement} */ (document.querySelector("#mdbook-sidebar-toggle"));
makeButton(contentsToggle);
// The contents come before their button, so Tab would lead away from them.
contentsToggle.addEventListener("keydown", ({ key }) => {
  const isOpened = (key === "Enter" || key === " ") && contentsToggle.ariaExpanded === "true";
  const entry = document.querySelector(".chapter .active") ?? document.querySelector(".chapter a");
  if (isOpened) /** @type {HTMLElement} */ (entry).focus();
});

for (const toggle of document.querySelectorAll(".chapter-fold-toggle")) {
  const showState = () => (toggle.ariaExpanded = `${toggle.closest("li")?.classList.contains("expanded")}`);
  toggle.ariaLabel = `The pages under ${toggle.previousElementSibling?.textContent}`;
  makeButton(/** @type {HTMLElement} */ (toggle));
  toggle.addEventListener("click", showState);
  showState();
}

// mdBook would turn the page. These keys scroll what has the focus, or else step a replay that is in view.
addEventListener("keydown", (event) => {
  if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
  event.stopPropagation();
  if (event.altKey || event.metaKey || document.activeElement?.matches("input, code, .table-wrapper, .figure")) return;
  for (const frame of document.querySelectorAll("iframe")) {
    const { top, bottom } = frame.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) frame.contentWindow?.postMessage(event.key, "*");
  }
}, { capture: true });
