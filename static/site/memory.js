// What this browser remembers. Storage may be full or forbidden, and the game must go on without it.

export function recall(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(key)) ?? {};
  } catch {
    return {};
  }
}

export function remember(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // The value is then lost when the page is left.
  }
}
