/** A computer as Verilog, one Nand at a time, so that Verilator can be timed on the same gates. */
import { type Chip, topOf } from '../../packages/hdl/src/design/design.ts'
import { Expansion } from '../../packages/hdl/src/netlist/expansion.ts'
import { type Gate, Op } from '../../packages/hdl/src/netlist/gates.ts'

const OPERATORS: Record<number, string> = { [Op.and]: '&', [Op.or]: '|', [Op.xor]: '^' }

function expression({ op, width, value, args }: Gate): string {
  const [a, b] = args.map(({ id }) => `g${id}`)
  if (op in OPERATORS) return `${a} ${OPERATORS[op]} ${b}`
  if (op === Op.constant) return `${width}'d${value}`
  if (op === Op.slice) return `${a}[${value + width - 1}:${value}]`
  if (op === Op.join) return `{${b}, ${a}}`
  if (op === Op.read) return `memory${value}[${a}]`
  throw new Error('The computer has logic that is not made of Nands')
}

/** It puts out RAM[0], to show that the program really ran. */
export function verilogOf(chip: Chip, romFile: string): string {
  const { gates, registers, memories } = new Expansion(chip.designs, () => undefined).netlistOf(
    topOf(chip),
    false,
  )
  const rom = memories.findIndex(({ name }) => name === 'ROM32K')
  return [
    'module computer(input clock, output [15:0] cell0);',
    ...memories.map(({ size }, index) => `reg [15:0] memory${index} [0:${Math.max(size, 2) - 1}];`),
    `initial $readmemb("${romFile}", memory${rom});`,
    `assign cell0 = memory${memories.findIndex(({ name }) => name === 'RAM16K')}[0];`,
    ...gates.map((gate) =>
      gate.op === Op.source
        ? `reg [${gate.width - 1}:0] g${gate.id} = 0;`
        : `wire [${gate.width - 1}:0] g${gate.id} = ${expression(gate)};`,
    ),
    'always @(posedge clock) begin',
    ...registers.map(({ out, next }) => `g${out.id} <= g${next.id};`),
    ...memories.map(
      ({ load, address, data }, index) =>
        `if (g${load.id}) memory${index}[g${address.id}] <= g${data.id};`,
    ),
    'end',
    'endmodule',
  ].join('\n')
}

/** Runs the cycles in its argument, and prints RAM[0]. */
export const VERILATOR_MAIN = `#include <cstdio>
#include <cstdlib>
#include "Vcomputer.h"
int main(int, char** argv) {
  Vcomputer computer;
  for (long left = atol(argv[1]); left > 0; left--) {
    computer.clock = 0;
    computer.eval();
    computer.clock = 1;
    computer.eval();
  }
  printf("%d", (short) computer.cell0);
}
`
