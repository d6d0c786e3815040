// What the server wrote into the page's head.

/** @param {string} name */
function meta(name) {
  return document.querySelector(`meta[name="${name}"]`)?.getAttribute("content") ?? "";
}

export const serverInfo = {
  name: meta("server-name"),
  /** A fingerprint of the client's files. */
  build: meta("build"),
  /** The language tags that have a file in `locales/`. */
  locales: meta("locales").split(","),
  hasPassword: meta("password") === "true",
  /** The site's proxy says who the player is, whatever this browser has stored. */
  hasProxySignIn: meta("proxy-sign-in") === "true",
};
