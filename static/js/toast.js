// A passing message, which screen readers announce too.

const element = document.getElementById("toast");
let timer;

export function toast(text, { stays = false } = {}) {
  clearTimeout(timer);
  element.textContent = text;
  if (!stays) timer = setTimeout(() => element.replaceChildren(), 4000);
}
