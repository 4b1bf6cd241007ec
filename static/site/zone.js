// Tells the server this browser's time zone, so that the daily deal follows the player's own day.

const COOKIE = "idle_year_zone";
const DATED_PAGES = /^\/(daily(\/|$)|league\/|clubs(\/|$)|$)/;
const DAYS_DEAL = /^(\/daily\/[\w-]+)\/[\d-]+$/;

const named = () => document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`)?.[1];

function dateIn(timeZone) {
  try {
    return new Date().toLocaleDateString("en", { timeZone });
  } catch {
    return dateIn("UTC");
  }
}

function showOwnDay() {
  const ledHere = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
  const undated = location.pathname.match(DAYS_DEAL)?.[1];
  if (ledHere && undated) location.replace(undated);
  else if (DATED_PAGES.test(location.pathname)) location.reload();
}

const before = named() ?? "UTC";
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";

if (zone !== "UTC" || before !== "UTC") {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `${COOKIE}=${zone}; Max-Age=${400 * 24 * 60 * 60}; Path=/; SameSite=Lax${secure}`;
}

// This page was made for another date. If cookies are refused, asking again would not help.
if ((named() ?? "UTC") === zone && dateIn(before) !== dateIn(zone)) showOwnDay();
