// Talking to the box, for every page.

export const words = document.body.dataset;

class Refusal extends Error {
  constructor(text, status, needsRepair = false) {
    super(text);
    this.status = status;
    this.needsRepair = needsRepair;
  }
}

// Throws a Refusal whose message can be shown.
export async function ask(address, options = {}) {
  let response;
  try {
    response = await fetch(address, { method: "POST", ...options, headers: { "X-Form-Token": words.token } });
  } catch (error) {
    throw error.name === "AbortError" ? error : new Refusal(words.noConnection, 0);
  }
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  throw new Refusal(said.text ?? words.noConnection, response.status, said.needsRepair);
}

// True or false, or null if the box cannot be reached. After a sign-in in another tab, it takes up that visit.
export async function isSignedIn() {
  try {
    words.token = (await (await ask("/visit", { method: "GET" })).json()).token;
  } catch (error) {
    return error.status === 401 ? false : null;
  }
  for (const field of document.querySelectorAll("[name=token]")) field.value = words.token;
  document.getElementById("signed-out").hidden = true;
  document.body.classList.remove("veiled");
  return true;
}

// Brings the parts that are marked as live up to date, from the page as it now is.
export async function refresh() {
  const response = await fetch(location.pathname, { headers: { "X-Form-Token": words.token, "X-Unattended": "1" } });
  if (response.status === 205) return location.reload();
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  // Or a part with a form in it would never be found unchanged.
  const once = document.querySelector("[name=once]")?.value;
  if (once) for (const field of fresh.querySelectorAll("[name=once]")) field.value = once;
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if (next && !next.isEqualNode(part)) part.replaceWith(next);
  }
}
