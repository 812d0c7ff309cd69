// The shortcut that a key press stands for, if any. Letters follow the key's place when the layout is not Latin.
function shortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !event.key) return null;
  if (event.key.length > 1) return event.key;
  return (event.key > "~" ? event.code.replace("Key", "") : event.key).toLowerCase();
}
