/**
 * Keeps one tab's work. An edit goes on the shelf, in place of the scene that it was made from unless another tab has
 * edited that since. Looking replaces no edit.
 */
import { parseJson } from "../text/reading.js";
import { type Holder, type Taken, show, take } from "./content.js";
import type { Shelf } from "./shelf.js";

/** How the page looks before anything was edited, which a reload keeps too. */
const UNEDITED = "unedited";

/** What one entry of the tab's history shows: a scene on the shelf, or a link that has only been looked at. */
export type Place = { id: string } | { linked: string } | null;

export interface Tab {
  remember(place: Place): void;
  /** Whether there is work that the shelf had no room for. */
  setUnsaved(isUnsaved: boolean): void;
}

/** What is on show, as it was opened or last saved. */
interface Basis extends Pick<Taken, "json" | "essence"> {
  /** Its scene on the shelf, and the fingerprint that this tab last saw there. */
  shelved: { id: string; fingerprint: string } | null;
  isFromLink: boolean;
  /** When it was last edited. */
  time: number;
}

const newId = (): string => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

export class Autosave {
  #basis: Basis;
  #place: Place = null;
  /** Counts the replacing itself. */
  #editsSinceReplaced = Infinity;
  /** Work that was left while the shelf had no room for it, by id, so that Back still finds it. */
  readonly #unsaved = new Map<string, string>();

  constructor(
    private readonly lab: Holder,
    private readonly shelf: Shelf,
    private readonly tab: Tab,
  ) {
    this.#basis = { ...take(lab), shelved: null, isFromLink: false, time: 0 };
  }

  get place(): Place {
    return this.#place;
  }

  /** The id of the scene on show, if it is on the shelf. */
  get id(): string | undefined {
    return this.#basis.shelved?.id;
  }

  has(id: string): boolean {
    return this.#unsaved.has(id) || this.shelf.content(id) !== null;
  }

  /** Shows a kept scene. `adapt` may change its state first. Throws if it cannot be opened. */
  open(id: string, adapt = (state: object): object => state): void {
    const [label, unsaved] = [this.shelf.find(id), this.#unsaved.get(id)];
    const content = parseJson(unsaved ?? this.shelf.content(id) ?? "null", "It") as Partial<Holder> | null;
    show(this.lab, content?.state ? { ...content, state: adapt(content.state) } : content);
    const shelved = { id, fingerprint: label?.fingerprint ?? "" };
    const { isFromLink = false, time = 0 } = label ?? {};
    this.#begin({ shelved: id === UNEDITED ? null : shelved, isFromLink, time });
    if (unsaved) this.#basis = { ...this.#basis, json: "", essence: "" };
  }

  /** Shows what is on no shelf. Throws if it cannot be opened. */
  openLoose(content: unknown, isFromLink: boolean): void {
    show(this.lab, content);
    this.#begin({ shelved: null, isFromLink, time: 0 });
  }

  /** Makes the shelved scene on show this tab's own, as an edit does. */
  adopt(): void {
    if (this.id !== undefined) this.#remember({ id: this.id });
  }

  /** The scene on show is about to be replaced: it stays on the shelf, and the next gets a place of its own. */
  turnPage(): void {
    this.save();
    // Undo still has it, and Back never had.
    if (this.id !== undefined) this.#unsaved.delete(this.id);
    this.#basis = { ...this.#basis, shelved: null };
    this.#editsSinceReplaced = 0;
  }

  /** Saving waits, but the tab's history must name the scene at once: Back may come first. */
  noteEdit(): void {
    this.#editsSinceReplaced++;
    this.#basis = { ...this.#basis, essence: "" };
    if (this.#isOwn) return;
    const shelved = this.#shelvedForEdit();
    this.#basis = { ...this.#basis, shelved };
    this.#remember({ id: shelved.id });
  }

  save(): void {
    const taken = take(this.lab);
    if (taken.essence !== this.#basis.essence) return this.#saveEdit(taken, Date.now());
    // Another tab has edited this one's work, and both versions are kept.
    if (this.#isOwn && !this.#isAlone) return this.#saveEdit(taken, this.#basis.time);
    if (this.id !== undefined) this.#unsaved.delete(this.id);
    this.tab.setUnsaved(false);
    if (taken.json !== this.#basis.json) this.#saveLook(taken);
  }

  #begin(source: Pick<Basis, "shelved" | "isFromLink" | "time">): void {
    this.#basis = { ...take(this.lab), ...source };
    this.#place = null;
    this.#editsSinceReplaced = Infinity;
    this.tab.setUnsaved(false);
  }

  #remember(place: Place): void {
    this.#place = place;
    this.tab.remember(place);
  }

  /** Whether the tab's history names the scene on show. A tab that only looks has no claim on it. */
  get #isOwn(): boolean {
    return this.#place !== null && "id" in this.#place && this.#place.id === this.id;
  }

  /** Whether no other tab has edited the shelved scene since this one saw it. */
  get #isAlone(): boolean {
    const { shelved } = this.#basis;
    return shelved !== null && (this.shelf.find(shelved.id)?.fingerprint ?? "") === shelved.fingerprint;
  }

  #shelvedForEdit(): NonNullable<Basis["shelved"]> {
    return (this.#isAlone && this.#basis.shelved) || { id: newId(), fingerprint: "" };
  }

  #saveEdit({ json, essence, fingerprint, title, isExample }: Taken, time: number): void {
    const { isFromLink } = this.#basis;
    const shelved = this.#shelvedForEdit();
    const { id } = shelved;
    const isDisposable = isExample && this.#editsSinceReplaced <= 1;
    const isStored = this.shelf.put(id, json, { title, time, fingerprint, isFromLink, isDisposable });
    if (isStored) this.#unsaved.delete(id);
    else this.#unsaved.set(id, json);
    this.#basis = isStored
      ? { json, essence, isFromLink, time, shelved: { id, fingerprint } }
      : { ...this.#basis, shelved };
    this.#remember({ id });
    this.tab.setUnsaved(!isStored);
  }

  #saveLook({ json, fingerprint, title }: Taken): void {
    const { shelved, isFromLink } = this.#basis;
    this.#basis = { ...this.#basis, json };
    const label = shelved && this.#isAlone && this.shelf.find(shelved.id);
    if (label) this.shelf.put(label.id, json, label);
    else if (isFromLink) this.#remember({ linked: json });
    else if (!shelved) this.shelf.put(UNEDITED, json, { title, time: 0, fingerprint, isFromLink, isDisposable: true });
  }
}
