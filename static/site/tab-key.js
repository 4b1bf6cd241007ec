// Tab goes round an open menu or sheet. Browsers see to that only in a modal dialog.

const CONTROLS = "a[href], button, input, select, textarea, summary";
const SKIPPED = ':disabled, [type="radio"]:not(:checked), details:not([open]) > :not(summary)';

const shown = (within, selector) => [...within.querySelectorAll(selector)].filter((element) => element.offsetWidth);

addEventListener("keydown", (event) => {
  const sheet = event.key === "Tab" && shown(document, "[popover]").at(-1);
  if (!sheet) return;
  const stops = shown(sheet, CONTROLS).filter((control) => !control.closest(SKIPPED));
  if (event.shiftKey) stops.reverse();
  stops[(stops.indexOf(document.activeElement) + 1) % stops.length].focus();
  event.preventDefault();
});
