// The HTTP client of Kenlet's pages: it adds the token and a timeout, and converts failures to readable messages.

const TOKEN_KEY = "kenlet-token";

export class RequestError extends Error {
  // `status` is the HTTP status, or 0 if there was no response. `isDisconnect` distinguishes a network error from a timeout.
  constructor(message, status = 0, isDisconnect = false) {
    super(message);
    Object.assign(this, { status, isDisconnect });
  }
}

// Stores `token` until the tab is closed. It survives a reload.
export function setToken(token) {
  sessionStorage.setItem(TOKEN_KEY, token.trim());
}

// Sends a request to `path`. Resolves to the parsed JSON response, or to a Blob for any other content type.
// Rejects with a RequestError, or with the reason of `signal` if that aborts the request.
// `timeoutSeconds` limits inactivity: any progress of the transfer restarts it, so a slow upload can finish.
// `onUploadProgress` receives the fraction of `body` that has been sent.
export async function sendRequest(path, { method = "GET", body, timeoutSeconds = 30, signal, onUploadProgress } = {}) {
  signal?.throwIfAborted();
  const token = sessionStorage.getItem(TOKEN_KEY);
  const request = new XMLHttpRequest(); // fetch does not report upload progress
  request.open(method, path);
  request.responseType = "blob";
  // A header has one byte per character, and the server expects UTF-8.
  if (token) request.setRequestHeader("Authorization", `Bearer ${String.fromCharCode(...new TextEncoder().encode(token))}`);

  let timer;
  try {
    await new Promise((resolve, reject) => {
      let isUploading = body !== undefined;
      const restartTimeout = () => {
        clearTimeout(timer);
        timer = setTimeout(() => {
          const cause = isUploading ? "The upload made no progress for" : "The server did not respond within";
          reject(new RequestError(`${cause} ${timeoutSeconds} seconds.`));
        }, 1000 * timeoutSeconds);
      };
      request.upload.onprogress = ({ loaded, total }) => {
        isUploading = loaded < total;
        restartTimeout();
        onUploadProgress?.(loaded / total);
      };
      request.onprogress = restartTimeout;
      request.onload = resolve;
      request.onerror = () => reject(new RequestError("The server cannot be reached. Is it still running?", 0, true));
      signal?.addEventListener("abort", () => reject(signal.reason), { once: true });
      restartTimeout();
      request.send(body);
    });
  } catch (error) {
    request.abort();
    throw error;
  } finally {
    clearTimeout(timer);
  }

  const { status, response } = request;
  if (status === 401) throw new RequestError(token ? "The token is wrong." : "This server requires a token.", status);
  const content = response?.type.includes("json") ? JSON.parse(await response.text()) : response;
  if (status >= 400) throw new RequestError(content?.error ?? `The server responded with status ${status}.`, status);
  return content;
}
