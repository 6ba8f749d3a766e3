/** The function that the bootstrap enters. */
export const ENTRY = 'Sys.init'
/** The function that the OS's `Sys.init` calls. */
export const MAIN = 'Main.main'
/** The function by which a game keeps its pace. */
export const WAIT = 'Sys.wait'
/** The routine that a program ends in. */
export const HALT = '$halt'

/** Stands before the file name of an OS class that we linked in. */
export const OS_PREFIX = 'os/'
export const isOsFile = (name: string): boolean => name.startsWith(OS_PREFIX)
