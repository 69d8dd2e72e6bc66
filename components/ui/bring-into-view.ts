/** A ref for the current tab of a bar, which on a phone may lie beyond either edge. Scrolls the bar and not the page. */
export function bringIntoView(tab: HTMLElement | null): void {
  const bar = tab?.parentElement;
  if (!tab || !bar) return;
  const [inner, outer] = [tab.getBoundingClientRect(), bar.getBoundingClientRect()];
  // In the middle, so that its neighbours show that there are more.
  bar.scrollLeft += inner.left + inner.width / 2 - (outer.left + outer.width / 2);
}
