import { extensionOf, quote } from '@nandpack/core'
import { ambiguity, fold, nameOf, type Submission } from './submission.ts'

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
  // Projects 7 and 8 often have the same main file, and differ in the files that it imports.
  const codeAround = (file: string): string => {
    const start = file.slice(0, -nameOf(file).length)
    const isCode = (path: string): boolean =>
      path.startsWith(start) && extensionOf(path) === extensionOf(file)
    return JSON.stringify(submission.paths.filter(isCode).map((path) => submission.read(path)))
  }
  let folder: string | undefined
  const placed = command.replace(FILE_WORD, (word, dot = '', written: string) => {
    if (!dot && !/[./]/.test(written) && !submission.named(`${written}.java`).length) return word
    // Java is given a class, which is named after its file.
    const file = dot || /[./]/.test(written) ? written : `${written}.java`
    const inFolder = (path: string): string => path.slice(0, path.length - file.length)
    const found = submission.paths.filter(
      (path) =>
        `/${fold(path)}`.endsWith(`/${fold(file)}`) &&
        (folder === undefined || inFolder(path) === folder),
    )
    const path = found.find((one) => one === file) ?? found[0]
    if (path === undefined) return word
    const differs = (other: string): boolean => codeAround(other) !== codeAround(path)
    if (path !== file && found.length > 1 && found.some(differs))
      throw ambiguity(quote(file), found)
    folder = inFolder(path)
    return dot + path.slice(folder.length, folder.length + written.length)
  })
  return { folder: folder ?? '', command: placed }
}
