// The offline page stands at the address that was asked for, so reloading it goes there.

addEventListener("online", () => location.reload());

document.querySelector("a").addEventListener("click", (event) => {
  event.preventDefault();
  location.reload();
});
