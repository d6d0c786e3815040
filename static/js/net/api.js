// Calls to the server's HTTP API, as the present player.

import { serverInfo } from "../server-info.js";
import {
  changeIdentity,
  identity,
  replaceSession,
  serverPassword,
  tokenRefused,
} from "./identity.js";

/** @import { ErrorReply, Me, SignedIn } from "../types/api.js" */

/** A refusal or a failure, with a code that `errorText` can translate. */
export class ApiError extends Error {
  /** @type {number | undefined} seconds */
  retry_after;

  /**
   * @param {string} code
   * @param {string} message
   * @param {number} [status] 0 if no answer came
   */
  constructor(code, message, status = 0) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/**
 * @typedef {object} Options
 * @property {string} [method]
 * @property {unknown} [body]
 * @property {AbortSignal} [signal]
 * @property {boolean} [text] asks for the answer unparsed
 * @property {string | null} [password] the server's
 * @property {(headers: Headers) => void} [onHeaders] hears those of the answer
 */

/**
 * @param {string} path below `api/v1/`
 * @param {Options} [options]
 * @returns {Promise<any>} null for an empty answer
 */
export async function api(path, options = {}) {
  const { method, body, signal, text, password = serverPassword(), onHeaders } = options;
  const headers = new Headers();
  const { token } = identity();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (password) headers.set("Stackfeud-Password", encodeURIComponent(password));
  if (body !== undefined) headers.set("Content-Type", "application/json");

  let response;
  let answer;
  try {
    response = await fetch(`api/v1/${path}`, {
      method: method ?? (body === undefined ? "GET" : "POST"),
      body: JSON.stringify(body),
      headers,
      signal,
      redirect: "manual",
    });
    onHeaders?.(response.headers);
    answer = await response.text();
  } catch (error) {
    throw signal?.aborted ? error : new ApiError("unreachable", String(error));
  }
  if (response.ok && identity().passing && (method || body)) changeIdentity({ type: "stayed" });
  if (response.ok) return text ? answer : JSON.parse(answer || "null");
  const error = refusal(response, answer);
  if (error.code === "signed_out" && token) tokenRefused(token);
  if (error.code === "password_required" && password === serverPassword()) {
    dispatchEvent(new Event("passwordrequired"));
  }
  throw error;
}

/**
 * Asks the server who the present token belongs to, or whom the site's proxy has signed in.
 * @param {AbortSignal} [signal]
 */
export async function checkSession(signal) {
  const asked = identity();
  if (!asked.token && !serverInfo.hasProxySignIn) return;
  /** @type {Me} */
  const me = await api("me", { signal });
  const { player, proxy_token: token } = me;
  if (token && token !== identity().token) changeIdentity({ type: "signed_in", token, player });
  // Whatever has changed meanwhile, such as the name, is newer than this answer.
  else if (asked.token && identity() === asked)
    changeIdentity({ type: "described", token: asked.token, player });
  return me;
}

/**
 * Makes a call that answers with a new token, and takes that token.
 * @param {string} path
 * @param {Options} options
 */
export function openSession(path, options) {
  /** @type {Promise<SignedIn>} */
  const request = api(path, options);
  return replaceSession(request.then((answer) => ({ type: "signed_in", ...answer })));
}

/**
 * Whether an answer that is not our server's comes from a proxy that wants the player to sign in.
 * @param {Response} response to a request that follows no redirect
 */
export function asksToSignIn({ type, status }) {
  return type === "opaqueredirect" || status === 401 || status === 403;
}

/**
 * @param {Response} response
 * @param {string} answer
 */
function refusal(response, answer) {
  const { status } = response;
  try {
    /** @type {ErrorReply} */
    const { code, message, retry_after } = JSON.parse(answer);
    if (code) return Object.assign(new ApiError(code, message, status), { retry_after });
  } catch {
    // Not our server's words: a proxy in front of it answered.
  }
  const code = asksToSignIn(response) ? "sign_in_again" : "unreachable";
  return new ApiError(code, `HTTP ${status}`, status);
}
