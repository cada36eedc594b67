interface Disposable {
  addEventListener(type: 'dispose', listener: () => void): void;
}

/**
 * What the addon holds for each geometry or texture. An entry is freed when its owner is disposed of or collected, so
 * it must not refer to its owner. As in Three.js, what was disposed of can be drawn again.
 */
export class Resources<Entry extends { free(): void }> {
  readonly #entries = new WeakMap<Disposable, Entry>();
  readonly #collected = new FinalizationRegistry<Entry>((entry) => entry.free());
  readonly #create: () => Entry;

  constructor(create: () => Entry) {
    this.#create = create;
  }

  of(owner: Disposable): Entry {
    return this.#entries.get(owner) ?? this.#add(owner);
  }

  #add(owner: Disposable): Entry {
    const entry = this.#create();
    this.#entries.set(owner, entry);
    this.#collected.register(owner, entry);
    owner.addEventListener('dispose', entry.free.bind(entry));
    return entry;
  }
}
