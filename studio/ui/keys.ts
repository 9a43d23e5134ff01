/** Whether this is Ctrl or ⌘ with a letter, whatever Shift and Caps Lock make of it. */
export function isCommand(event: KeyboardEvent, letter: string): boolean {
  // Ctrl with Alt is how some keyboards type accents.
  return (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase() === letter;
}
