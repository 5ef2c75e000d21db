/** A frame that is as tall as its content runs off a phone's screen, and a dialog in the middle of it would too. */

/** With less of the frame in sight than this, the dialog reaches below the screen rather than shrink. */
const LEAST_HEIGHT = 320;

/** The part of this window that is on screen. It works across origins. */
function partInSight(): Promise<DOMRectReadOnly> {
  const cover = document.documentElement.appendChild(document.createElement("div"));
  cover.style.cssText = "position: fixed; inset: 0; visibility: hidden";
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(([{ intersectionRect }]) => {
      observer.disconnect();
      cover.remove();
      resolve(intersectionRect);
    });
    observer.observe(cover);
  });
}

/** `isWanted` is asked again after the wait. */
export async function showInSight(dialog: HTMLDialogElement, isWanted: () => boolean): Promise<void> {
  if (parent !== window) {
    const seen = await partInSight();
    const height = Math.min(innerHeight, Math.max(LEAST_HEIGHT, seen.height));
    const top = Math.min(seen.top, innerHeight - height);
    dialog.style.setProperty("--above", `${top}px`);
    dialog.style.setProperty("--below", `${innerHeight - top - height}px`);
  }
  if (isWanted() && dialog.isConnected && !dialog.open) dialog.showModal();
}
