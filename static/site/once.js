// A form with data-once ignores a second tap. Sent twice by a stranger, it would make two players.

const PATIENCE_MILLISECONDS = 8000;

let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-once]")) return;
  if (event.timeStamp - sentAt < PATIENCE_MILLISECONDS) event.preventDefault();
  else sentAt = event.timeStamp;
});

addEventListener("pageshow", () => (sentAt = -Infinity));
