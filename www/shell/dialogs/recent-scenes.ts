/** Scenes that the page around the element keeps, for Data to list. */

export interface RecentScene {
  id: string;
  title: string;
  /** When it was last edited, as from `Date.now()`. */
  time: number;
  isOnShow: boolean;
}

export interface RecentScenes {
  /** The latest first. */
  list(): RecentScene[];
  open(id: string): void;
  remove(id: string): void;
}
