const PAGE = 128;

/**
 * A map that is cheap to copy. Copies share its pages until they change them, as a file with thousands of names would
 * otherwise copy them all at every `if`.
 */
export class ForkingMap<K, V> {
  /** The pages that no other copy holds. */
  private readonly own = new Set<number>();

  constructor(
    private readonly pages = new Map<number, Map<K, V>>(),
    /** Each key's page, the same in every copy. */
    private readonly places = new Map<K, number>(),
  ) {}

  fork(): ForkingMap<K, V> {
    this.own.clear();
    return new ForkingMap(new Map(this.pages), this.places);
  }

  get(key: K): V | undefined {
    return this.pages.get(this.places.get(key) ?? -1)?.get(key);
  }

  has(key: K): boolean {
    return this.get(key) !== undefined;
  }

  set(key: K, value: V): void {
    if (!this.places.has(key)) this.places.set(key, Math.floor(this.places.size / PAGE));
    this.owned(this.places.get(key)!).set(key, value);
  }

  delete(key: K): void {
    if (!this.has(key)) return;
    const place = this.places.get(key)!;
    const page = this.owned(place);
    page.delete(key);
    if (page.size > 0) return;
    this.pages.delete(place);
    this.own.delete(place);
  }

  values(): V[] {
    return [...this.pages.values()].flatMap((page) => [...page.values()]);
  }

  /** The entries that another copy of the same map lacks, or has another value for. */
  unlike(other: ForkingMap<K, V>): [K, V][] {
    const found: [K, V][] = [];
    for (const [place, page] of this.pages) {
      const theirs = other.pages.get(place);
      if (theirs !== page) for (const entry of page) if (theirs?.get(entry[0]) !== entry[1]) found.push(entry);
    }
    return found;
  }

  private owned(place: number): Map<K, V> {
    if (!this.own.has(place)) this.pages.set(place, new Map(this.pages.get(place)));
    this.own.add(place);
    return this.pages.get(place)!;
  }
}
