// A passing message, which screen readers announce too.

const element = document.getElementById("toast");

/** Gives a function that hides the message, unless another has taken its place. */
export function toast(text, { stays = false } = {}) {
  const message = document.createTextNode(text);
  const hide = () => message.remove();
  element.replaceChildren(message);
  if (!stays) setTimeout(hide, 4000);
  return hide;
}
