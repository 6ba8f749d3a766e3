export const MAX_PIN_WIDTH = 32
/** Chips within chips. A Computer built from Nand up has about 12 levels. */
export const MAX_DEPTH = 100
/** Built-in parts, such as Nands, once every chip is expanded. A RAM16K has 4 to 10 million. */
export const MAX_GATES = 100_000_000
/** Connections in one netlist. A memory that is used as a part has a netlist of its own. */
export const MAX_CONNECTIONS = 1_000_000
