// Hands the secret in a transfer link to the server, which then asks before it changes anything.

const form = document.getElementById("transfer");

function send() {
  if (location.hash.length < 2) return;
  form.elements.link.value = location.hash;
  history.replaceState(null, "", location.pathname);
  form.submit();
}

addEventListener("hashchange", send);
send();
