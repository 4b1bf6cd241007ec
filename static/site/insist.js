// Sends the same request again and again, until it is answered.

const MILLISECONDS = { firstWait: 200, longestWait: 4000, patience: 8000 };

/** As opposed to the page of a proxy, or of a hotel's network, whatever its status. */
export const isOurs = ({ headers }) => headers.has("idle-year");

/** Reads the body too, since a link can fail half way through it. Null if no whole answer of ours came. */
async function attempt(address, request, patience) {
  const control = new AbortController();
  const abort = () => control.abort();
  const timer = setTimeout(abort, patience);
  request.signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(address, { ...request, signal: control.signal });
    if (!isOurs(response)) return null;
    return { status: response.status, headers: response.headers, url: response.url, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    request.signal?.removeEventListener("abort", abort);
  }
}

function rest(milliseconds, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      removeEventListener("online", wake);
      resolve();
    };
    setTimeout(wake, milliseconds);
    addEventListener("online", wake);
    signal?.addEventListener("abort", wake);
  });
}

/** `isFinal` is given each answer, or null for none, and the number of failures before it. */
export async function insist(address, request, isFinal, patience = MILLISECONDS.patience) {
  for (let failures = 0; !request.signal?.aborted; failures++) {
    // A link that is merely very slow gets longer each time.
    const answer = await attempt(address, request, patience * Math.min(failures + 1, 3));
    if (request.signal?.aborted) break;
    if (isFinal(answer, failures)) return answer;
    await rest(Math.min(MILLISECONDS.firstWait * 2 ** failures, MILLISECONDS.longestWait), request.signal);
  }
  throw new DOMException("The request was withdrawn.", "AbortError");
}
