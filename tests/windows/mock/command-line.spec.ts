import { testCommandLine } from '../command-line.ts';

testCommandLine();
