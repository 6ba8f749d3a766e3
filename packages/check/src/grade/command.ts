import { quote } from '@nandpack/core'
import { ambiguity, fold, type Submission } from './submission.ts'

/** A relative path with an extension or a folder, such as `VMTranslator.py` or `./translate`. */
const FILE_WORD = /(?<=^|[\s"'])(\.\/)?(\w[\w./-]*)(?=$|[\s"';])/g

/**
 * Where in a submission a tool's command is to run, and the command with its files spelt as they are
 * there. Throws `Unusable` if its first file is in several places, and they differ.
 */
export function placeCommand(
  command: string,
  submission: Submission,
): { folder: string; command: string } {
  let folder: string | undefined
  const placed = command.replace(FILE_WORD, (word, dot = '', file: string) => {
    if (!dot && !/[./]/.test(file)) return word
    const inFolder = (path: string): string => path.slice(0, path.length - file.length)
    const found = submission.paths.filter(
      (path) =>
        `/${fold(path)}`.endsWith(`/${fold(file)}`) &&
        (folder === undefined || inFolder(path) === folder),
    )
    const path = found.find((one) => one === file) ?? found[0]
    if (path === undefined) return word
    const differs = (other: string): boolean => submission.read(other) !== submission.read(path)
    if (path !== file && found.length > 1 && found.some(differs))
      throw ambiguity(quote(file), found)
    folder = inFolder(path)
    return dot + path.slice(folder.length)
  })
  return { folder: folder ?? '', command: placed }
}
