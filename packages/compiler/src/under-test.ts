/** Project 12's folders: `MathTest` is there to test the user's `Math`, and nobody else's. */
import { checksum, extensionOf, isOsFile, type Problem, stemOf } from '@nandpack/core'
import { hasExtension, isSourceFile } from './file-kinds.ts'
import { readModule } from './front-ends.ts'
import { courseClassUnderTest, noClassUnderTest } from './problems.ts'
import { haveSameCommands } from './units.ts'

type Files = Record<string, string>

/**
 * The checksums of the course's own `.vm` classes in the versions going round, without
 * comments and blanks. Students copy them into a test's folder, because the course's tools need them there.
 */
const COURSE_CLASSES: Record<string, string[]> = {
  Array: ['1hly6bb7r'],
  Keyboard: ['130cvedzd'],
  Math: ['o05hsu33i', 'lpsd202z2'],
  Memory: ['e7wio123i', 'a5kk602ss'],
  Output: ['1027olfidl'],
  Screen: ['pjru2l6ie'],
  String: ['1lxt582385'],
  Sys: ['6sbzg1s7', '1slxdhqr5'],
}

const ABOVE = '../'

function classNamedBy(testName: string): string | undefined {
  const tested = /^(\w+)(?:test|diag)$/.exec(testName.toLowerCase())?.[1]
  return Object.keys(COURSE_CLASSES).find((className) => className.toLowerCase() === tested)
}

const scriptsIn = (files: Files): string[] =>
  Object.keys(files).filter((file) => hasExtension(file, ['.tst']))

/** The OS class that a folder tests: by its name or, where it was renamed, by its only script's. */
export function classUnderTest(folderName: string, files: Files): string | undefined {
  const scripts = scriptsIn(files)
  const byScript = scripts.length === 1 ? classNamedBy(stemOf(scripts[0])) : undefined
  return classNamedBy(folderName) ?? byScript
}

const isFileOf = (className: string, file: string): boolean =>
  isSourceFile(file) && stemOf(file).toLowerCase() === className.toLowerCase()

const isCourseCopy = (className: string, file: string, files: Files): boolean =>
  isFileOf(className, file) &&
  extensionOf(file) === '.vm' &&
  COURSE_CLASSES[className]?.includes(checksum(files[file].replace(/\/\/.*|\s/g, '')))

/** The names of the files that hold the user's own version of an OS class. */
export const ownFilesOf = (className: string, files: Files): string[] =>
  Object.keys(files).filter(
    (file) => isFileOf(className, file) && !isCourseCopy(className, file, files),
  )

/**
 * Where else the class that a folder tests may lie, nearest first, as paths from that folder. The
 * course puts `MemoryDiag` inside `MemoryTest`, and so two levels below `Memory.jack`.
 */
export function placesAbove(folderName: string, parentName: string): string[] {
  const className = classNamedBy(folderName)
  if (!className) return []
  return classNamedBy(parentName) === className ? [ABOVE, ABOVE + ABOVE] : [ABOVE]
}

/** A folder's files, with the class that it tests as `../X.jack` if only a folder above has it. */
export function withClassFromAbove(
  [folderName, parentName]: [string, string],
  files: Files,
  read: (place: string, isWanted: (file: string) => boolean) => Files,
): Files {
  const className = classNamedBy(folderName)
  const isCompiled = Object.keys(files).some(isSourceFile)
  if (!className || !isCompiled || ownFilesOf(className, files).length > 0) return files
  for (const place of placesAbove(folderName, parentName)) {
    const above = read(place, (file) => isFileOf(className, file))
    const found = ownFilesOf(className, above).map((file) => [place + file, above[file]])
    if (found.length > 0) return { ...Object.fromEntries(found), ...files }
  }
  return files
}

/** The files that a program is compiled from. The user's class displaces the course's copy. */
export function namesInUse(files: Files, underTest: string | undefined): string[] {
  const names = Object.keys(files)
  if (!underTest) return names.filter((file) => !file.startsWith(ABOVE))
  if (ownFilesOf(underTest, files).length === 0) return names
  return names.filter((file) => !isCourseCopy(underTest, file, files))
}

/** Says so where one of the `linked` files is a version of the class that is not the user's. */
export function standInFor(className: string, linked: string[], files: Files): Problem | undefined {
  const file = linked.find((name) => isFileOf(className, name))
  if (file === undefined) return undefined
  if (isOsFile(file)) return noClassUnderTest(className)
  const isCopy = Object.hasOwn(files, file) && isCourseCopy(className, file, files)
  return isCopy ? courseClassUnderTest(className, file) : undefined
}

/** Project 10 has an `ArrayTest` too, which tests a parser. Unlike project 12's, it has no script. */
export const mayTestSomethingElse = (className: string, files: Files): boolean =>
  className === 'Array' && scriptsIn(files).length === 0

/** The name of the `X.jack` above, where it is not the same as the folder's own X, which ran. */
export function otherVersionAbove(
  className: string,
  files: Files,
  read: (name: string) => string | undefined,
): string | undefined {
  const [own] = ownFilesOf(className, files)
  const name = `${ABOVE}${className}.jack`
  const text = own === undefined || own.startsWith(ABOVE) ? undefined : read(name)
  if (text === undefined) return undefined
  const above = readModule(name, text)
  // The course hands out each class with empty subroutines.
  const isBegun = above.commands.some(({ op }) => op === 'return')
  return isBegun && !haveSameCommands(above, readModule(own, files[own])) ? name : undefined
}
