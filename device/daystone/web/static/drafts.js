// Recordings that the box does not have yet. They are stored as they are made, under a key that only a
// signed-in page is given, so a closed tab loses nothing and a borrowed phone gives nothing away.

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function openDrafts(base64Key) {
  const raw = Uint8Array.from(atob(base64Key), (character) => character.charCodeAt(0));
  const key = await crypto.subtle.importKey("raw", raw, "AES-GCM", false, ["encrypt", "decrypt"]);
  const opening = indexedDB.open("daystone", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("pieces", { keyPath: ["id", "number"] });
  const database = await done(opening);
  const pieces = (mode) => database.transaction("pieces", mode).objectStore("pieces");
  const ofTake = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);

  return {
    async add(take, number, blob) {
      const iv = crypto.getRandomValues(new Uint8Array(12));
      const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, await blob.arrayBuffer());
      await done(pieces("readwrite").put({ id: take.id, number, began: take.began, ended: Date.now(), iv, sealed }));
    },
    async ids() {
      return [...new Set((await done(pieces().getAllKeys())).map(([id]) => id))];
    },
    // Throws for another diary's recording, which then stays as it is.
    async read(id) {
      const stored = await done(pieces().getAll(ofTake(id)));
      const parts = await Promise.all(stored.map(({ iv, sealed }) => crypto.subtle.decrypt({ name: "AES-GCM", iv }, key, sealed)));
      return { id, began: stored[0].began, ended: stored.at(-1).ended, parts, isStored: true };
    },
    remove: (id) => done(pieces("readwrite").delete(ofTake(id))),
  };
}
