// Tells the server this browser's time zone, and reloads a page that was drawn for another zone.

const ZONE = "idle_year_zone";
const ASKED = "idle_year_asked"; // The address that redirected here, if the redirect depended on the zone.

const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];
const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";

function setCookie(name, value, seconds, path) {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `${name}=${value}; Max-Age=${seconds}; Path=${path}; SameSite=Lax${secure}`;
}

function tellZone() {
  if (ownZone() !== "UTC" || cookie(ZONE)) setCookie(ZONE, ownZone(), 400 * 24 * 60 * 60, "/");
}

/** That moment in that zone, as a "date" alone, or for "clock" with its time too. */
function reading(goesBy, moment, timeZone) {
  try {
    return goesBy === "date" ? moment.toLocaleDateString("en", { timeZone }) : moment.toLocaleString("en", { timeZone });
  } catch {
    return reading(goesBy, moment, "UTC");
  }
}

const [told, asked, now] = [cookie(ZONE), cookie(ASKED), new Date()];

tellZone();
if (asked) setCookie(ASKED, "", 0, location.pathname);
document.addEventListener("visibilitychange", tellZone); // A tab may be taken on a flight.

// Asking again is no use if cookies are refused, or are forgotten with each page, as a crawler's are.
const isForgotten = !told && performance.getEntriesByType("navigation")[0]?.type === "reload";
const isHeard = (cookie(ZONE) ?? "UTC") === ownZone() && !isForgotten;

function reloadIfDrawnForAnotherZone() {
  const goesBy = document.getElementById("goes-by")?.value;
  if (!goesBy || !isHeard || reading(goesBy, now, told ?? "UTC") === reading(goesBy, now, ownZone())) return;
  if (asked) history.replaceState(null, "", decodeURIComponent(asked));
  location.reload();
}

if (document.readyState === "loading") document.addEventListener("readystatechange", reloadIfDrawnForAnotherZone, { once: true });
else reloadIfDrawnForAnotherZone();
