// A passing message, which screen readers announce too.

const MILLISECONDS = { atLeast: 4000, perCharacter: 90 };

const element = document.getElementById("toast");

/** Gives a function that hides the message. One that `stays` is about a wait, and never covers news. */
export function toast(text, { stays = false } = {}) {
  const message = document.createElement("div");
  const hide = () => message.remove();
  message.textContent = text;
  message.className = stays ? "wait" : "news";
  element.querySelector(`.${message.className}`)?.remove();
  element.append(message);
  if (!stays) setTimeout(hide, Math.max(MILLISECONDS.atLeast, text.length * MILLISECONDS.perCharacter));
  return hide;
}
