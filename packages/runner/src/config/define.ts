import type { Config } from './types.js';

/** Gives a config its types. Further configs are laid over the first: `use` and `expect` by key, projects by name. */
export function defineConfig<TestOptions = object, WorkerOptions = object>(
  config: Config<NoInfer<TestOptions & WorkerOptions>>,
  ...more: Config<NoInfer<TestOptions & WorkerOptions>>[]
): Config<TestOptions & WorkerOptions> {
  return more.reduce(merge, config);
}

function merge<Options>(under: Config<Options>, over: Config<Options>): Config<Options> {
  const projects = [...(under.projects ?? [])];
  for (const project of over.projects ?? []) {
    const index = projects.findIndex(({ name }) => name === project.name);
    const same = projects[index];
    if (same) projects[index] = { ...same, ...project, use: Object.assign({}, same.use, project.use) };
    else projects.push(project);
  }
  return {
    ...under,
    ...over,
    use: Object.assign({}, under.use, over.use),
    expect: { ...under.expect, ...over.expect },
    projects: projects.length > 0 ? projects : undefined,
  };
}
