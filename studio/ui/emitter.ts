/** One kind of news, and those who want it. */
export class Emitter<News = void> {
  readonly #listeners: ((news: News) => void)[] = [];

  on(listener: (news: News) => void): void {
    this.#listeners.push(listener);
  }

  emit(news: News): void {
    for (const listener of this.#listeners) listener(news);
  }
}
