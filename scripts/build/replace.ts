import type { Plugin, PluginContext } from 'rolldown'

/** Gives the modules whose paths match other code than their files hold. */
export function replace(
  id: RegExp,
  code: (context: PluginContext, id: string) => string | Promise<string>,
): Plugin {
  return {
    name: 'replace-module',
    load: {
      filter: { id },
      handler(path: string): string | Promise<string> {
        return code(this, path)
      },
    },
  }
}
