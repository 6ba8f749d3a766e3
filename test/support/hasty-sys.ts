/** A `Sys` whose `wait` is far too quick, as the course's is. */
export const hastySys = (passes: number): string => `class Sys {
  function void init() { do Main.main(); while (true) {} return; }
  function void wait(int ms) {
    var int i;
    while (ms > 0) { let i = ${passes}; while (i > 0) { let i = i - 1; } let ms = ms - 1; }
    return;
  }
}`
