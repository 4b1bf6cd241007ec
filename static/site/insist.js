// Sends the same request again and again, until it is answered.

const MILLISECONDS = { firstWait: 200, longestWait: 4000, patience: 8000 };

/** Whether our server sent the answer, and not a proxy or a hotel's network. */
export const isOurs = ({ headers }) => headers.has("idle-year");

/** Reads the body too, since a connection can fail half way through it. Null if no whole answer of ours came. */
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
    // Each try waits longer, in case the connection is merely very slow.
    const answer = await attempt(address, request, patience * Math.min(failures + 1, 3));
    if (request.signal?.aborted) break;
    if (isFinal(answer, failures)) return answer;
    await rest(Math.min(MILLISECONDS.firstWait * 2 ** failures, MILLISECONDS.longestWait), request.signal);
  }
  throw new DOMException("The request was withdrawn.", "AbortError");
}
