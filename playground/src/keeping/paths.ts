/** The path that `name` leads to from `folder`. Undefined if it leads out of the top. */
export function resolvePath(folder: string, name: string): string | undefined {
  const names: string[] = []
  for (const step of `${folder}/${name}`.split('/')) {
    if (step === '..' && names.pop() === undefined) return undefined
    if (!['', '.', '..'].includes(step)) names.push(step)
  }
  return names.join('/')
}

export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0))
