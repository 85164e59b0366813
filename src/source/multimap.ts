/** Adds an item to the list that a map keeps for a key, which it starts if there is none. */
export function fileUnder<K, V>(lists: Map<K, V[]>, key: K, item: V): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}
