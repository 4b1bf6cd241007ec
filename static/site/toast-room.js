// Tells the style sheets how much of the screen the toast takes, when it has a strip of its own at the bottom.

let told = 0;

new ResizeObserver(([{ target }]) => {
  const height = getComputedStyle(target).position === "sticky" ? target.offsetHeight : 0;
  if (height === told) return; // Telling them restyles the whole page.
  told = height;
  // In the next frame, since the room that is made may resize the toast again.
  requestAnimationFrame(() => document.documentElement.style.setProperty("--toast-h", `${height}px`));
}).observe(document.getElementById("toast"));
