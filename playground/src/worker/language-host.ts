import type { PageService } from './language.ts'

export type Question = {
  [Name in keyof PageService]: PageService[Name] extends (...given: never[]) => unknown
    ? Name
    : never
}[keyof PageService]

/** Loads the services at the first question, so that the workers that build and run never do. */
export class LanguageHost {
  #service?: Promise<PageService>

  async answer(question: Question, given: unknown[]): Promise<unknown> {
    this.#service ??= import('./language.ts').then(({ PageService }) => new PageService())
    const service = await this.#service
    return Reflect.apply(service[question], service, given)
  }
}
