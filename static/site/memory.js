// What this browser remembers. Storage may be full or forbidden, and the game must go on without it.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The value is then lost when the page is left.
  }
}
