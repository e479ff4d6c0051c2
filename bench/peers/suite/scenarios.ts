/** Thirty tests, as data, so that each tool plays the same. None opens a modal dialog, on which the peers hang. */

/** The app's first control of that kind. */
export type Field = 'area' | 'line' | 'number';

export type Step =
  | ['press', button: string]
  | ['menu', ...path: string[]]
  | ['fill', field: Field, text: string]
  | ['expectValue', field: Field, text: string]
  | ['expectEnabled', button: string];

export const TESTS_AN_APP = 6;

const press = (keys: string): Step[] => [...keys].map((key) => ['press', key]);
const fill = (field: Field, text: string): Step[] => [
  ['fill', field, text],
  ['expectValue', field, text],
];

/** No key comes twice in a row, since an accessibility action would lose the second. */
function calculate(count: number): Step[] {
  const number = 10 * (1 + (count % 4)) + 5 + (count % 5);
  return [
    ...press(`${number}`),
    ['expectValue', 'area', `${number}`],
    ...press('*3='),
    ['expectValue', 'area', `${number * 3}`],
  ];
}

function changeCase(count: number, upperCase: string[], back: Step[]): Step[] {
  const text = `note number ${count}`;
  return [
    ...fill('area', text),
    ['menu', 'Edit', 'Select All'],
    ['menu', ...upperCase],
    ['expectValue', 'area', text.toUpperCase()],
    ...back,
    ['expectValue', 'area', text],
  ];
}

/** The peers cannot click in GTK 4, which gives them no place on the screen, so these only set values. */
const setValues = (count: number): Step[] =>
  [count, count + 1].flatMap((each) => [...fill('line', `entry ${each}`), ...fill('number', `${10 + each}`)]);

/** The steps of each test, by the app's command. */
export const SCENARIOS: Record<string, Step[][]> = Object.fromEntries(
  Object.entries({
    galculator: calculate,
    mousepad: (count: number) =>
      changeCase(
        count,
        ['Edit', 'Convert', 'To Uppercase'],
        [
          ['menu', 'Edit', 'Select All'],
          ['menu', 'Edit', 'Convert', 'To Lowercase'],
        ],
      ),
    featherpad: (count: number) =>
      changeCase(
        count,
        ['Edit', 'To Upper Case'],
        [
          ['expectEnabled', 'Undo'],
          ['press', 'Undo'],
        ],
      ),
    'gtk3-widget-factory': setValues,
    'gtk4-widget-factory': setValues,
  }).map(([command, steps]) => [command, Array.from({ length: TESTS_AN_APP }, (_, count) => steps(count))]),
);

/** Each player says so as it goes, which gives the time for each app. */
export const STARTING = 'starting ';
