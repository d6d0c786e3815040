// JSON values that the browser keeps for us. Where storage is blocked or full, they last as long
// as the page.

/** Two servers may share an origin under different base paths. */
const prefix = `stackfeud:${new URL(document.baseURI).pathname}:`;

class Shelf {
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();
  #open;

  /** @param {() => Storage} open may throw */
  constructor(open) {
    this.#open = open;
  }

  /**
   * @param {string} key
   * @returns {any} null if there is none
   */
  get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    try {
      return JSON.parse(this.#open().getItem(prefix + key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value null removes the entry
   */
  set(key, value) {
    try {
      if (value === null) this.#open().removeItem(prefix + key);
      else this.#open().setItem(prefix + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }
}

/** Shared by all tabs, and kept between visits. */
export const browserStorage = new Shelf(() => localStorage);

/** This tab's alone; survives a reload. */
export const tabStorage = new Shelf(() => sessionStorage);
