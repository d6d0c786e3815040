// Calls to the server's HTTP API, as the present player.

import { identity, serverPassword, updateIdentity } from "./identity.js";

/** A refusal or a failure, with a code that `errorText` can translate. */
export class ApiError extends Error {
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
 * @param {string} path below `api/v1/`
 * @param {{ method?: string, body?: unknown, signal?: AbortSignal, text?: boolean }} [options]
 *   `text` asks for the answer unparsed
 * @returns {Promise<any>} null for an empty answer
 */
export async function api(path, { method, body, signal, text = false } = {}) {
  const headers = new Headers();
  const { token } = identity();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const password = serverPassword();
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
    });
    answer = await response.text();
  } catch (error) {
    throw signal?.aborted ? error : new ApiError("unreachable", String(error));
  }
  if (response.ok) return text ? answer : JSON.parse(answer || "null");
  const error = refusal(response.status, answer);
  if (error.code === "signed_out") updateIdentity({ token: undefined, id: undefined });
  if (error.code === "password_required") dispatchEvent(new Event("passwordrequired"));
  throw error;
}

/**
 * @param {number} status
 * @param {string} answer
 */
function refusal(status, answer) {
  try {
    const { code, message } = JSON.parse(answer);
    return new ApiError(code, message, status);
  } catch {
    // Not our server's words: a proxy in front of it answered.
    return new ApiError("unreachable", `HTTP ${status}`, status);
  }
}
