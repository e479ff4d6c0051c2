/** What is wrong with a file, as the end of a sentence that names the file. */
export class Damage extends Error {}
