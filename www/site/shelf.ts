/** The scenes kept in the browser's storage, which all of the site's tabs share. */

/** A scene's content is under this key and its id. Format 1 kept one scene, whose id is empty. */
const CONTENT = "margin-lab";
/** Its label is apart, so that listing scenes reads none of them. */
const LABEL = "margin-lab-label";
/** An autosave that could not be opened, perhaps a later release's, is moved here instead of being overwritten. */
const UNREAD = "margin-lab-unread";
const MOST_SCENES = 20;

export interface Label {
  title: string;
  /** When it was last edited. */
  time: number;
  /** Of its points and settings, so that a tab can tell whether another has edited it since. */
  fingerprint: string;
  /** A plain visit never opens what began as a link, which may hide controls. */
  isFromLink: boolean;
  /** An example as it opens is no work to keep, once there is something newer. */
  isDisposable: boolean;
}

export interface Shelved extends Label {
  id: string;
}

const keyOf = (prefix: string, id: string): string => (id === "" ? prefix : `${prefix}:${id}`);

export class Shelf {
  /** `storage` throws where the browser forbids it. */
  constructor(private readonly storage: () => Storage) {}

  /** The latest first. */
  list(): Shelved[] {
    const ids = this.#quietly((storage) => Object.keys(storage)) ?? [];
    return ids
      .filter((key) => key === CONTENT || key.startsWith(`${CONTENT}:`))
      .map((key) => key.slice(CONTENT.length + 1))
      .map((id) => ({ id, ...this.#labelOf(id) }))
      .sort((one, other) => other.time - one.time);
  }

  find(id: string): Shelved | undefined {
    return this.list().find((scene) => scene.id === id);
  }

  content(id: string): string | null {
    return this.#quietly((storage) => storage.getItem(keyOf(CONTENT, id))) ?? null;
  }

  /** Says whether there was room. No other scene is dropped to make any. */
  put(id: string, content: string, label: Label): boolean {
    const isStored = this.#quietly((storage) => {
      storage.setItem(keyOf(CONTENT, id), content);
      storage.setItem(keyOf(LABEL, id), JSON.stringify(label));
      return true;
    });
    if (!isStored) return false;
    const isSuperseded = (other: Shelved): boolean =>
      !label.isFromLink && other.time <= label.time && (other.isDisposable || other.fingerprint === label.fingerprint);
    const others = this.list().filter((other) => other.id !== id);
    const kept = others.filter((other) => !isSuperseded(other)).slice(0, MOST_SCENES - 1);
    for (const other of others) if (!kept.includes(other)) this.remove(other.id);
    return true;
  }

  remove(id: string): void {
    this.#quietly((storage) => [CONTENT, LABEL].forEach((prefix) => storage.removeItem(keyOf(prefix, id))));
  }

  setAsideUnread(id: string): void {
    const content = this.content(id);
    this.remove(id);
    if (content) this.#quietly((storage) => storage.setItem(UNREAD, content));
  }

  /** A scene without a label counts as edited when it was first seen. */
  #labelOf(id: string): Label {
    const key = keyOf(LABEL, id);
    const stored = this.#quietly((storage) => JSON.parse(storage.getItem(key) ?? "null") as Label | null);
    if (stored) return stored;
    const label = {
      title: "An earlier scene",
      time: Date.now(),
      fingerprint: "",
      isFromLink: false,
      isDisposable: false,
    };
    this.#quietly((storage) => storage.setItem(key, JSON.stringify(label)));
    return label;
  }

  #quietly<T>(work: (storage: Storage) => T): T | undefined {
    try {
      return work(this.storage());
    } catch {
      return undefined;
    }
  }
}
