import { expose } from 'comlink'
import { Analyst } from './analyst.ts'
import { LanguageHost } from './language-host.ts'
import { MachineHost } from './machine-host.ts'

expose({ machine: new MachineHost(), analyst: new Analyst(), language: new LanguageHost() })
