/** What a repaint must not disturb: the keyboard's focus, and the plot's place under a pointer. */

export function repaintSteadily(root: ShadowRoot | null, isPointerDown: boolean, repaint: () => void): void {
  const strip = root?.querySelector<HTMLElement>(".messages");
  // A long notice may need more room than the strip keeps for it. It gets that once the pointer is up.
  if (strip && isPointerDown !== (strip.style.height !== "")) {
    strip.style.height = isPointerDown ? getComputedStyle(strip).height : "";
  }
  const focused = root?.activeElement as HTMLElement | null | undefined;
  repaint();
  if (!root || !focused || root.activeElement) return;
  // The control was moved, or is gone, which would send the keyboard back to the top of the host page.
  const heir = ["dialog[open] .close", ".lesson", ".plot canvas"].map((one) => root.querySelector<HTMLElement>(one));
  (focused.isConnected ? focused : heir.find(Boolean))?.focus({ preventScroll: true });
}
