import { availableParallelism } from 'node:os';
import path from 'node:path';
import type { Config, ConfigSource, FullConfig, FullProject, Project, ReporterDescription } from './types.js';

const TEST_TIMEOUT = 30_000;
const TEST_FILES = '**/*.@(spec|test).?(c|m)[jt]s?(x)';

/** Fills in the defaults. The command line wins over a project, and a project over the config. */
export function resolveConfig(given: Config, source: ConfigSource): FullConfig {
  const config = layer(given, source.overrides);
  const locate = (file: string): string => path.resolve(source.configDir, file);
  const { reporter = 'list', projects = [{}] } = config;
  const reporters: readonly ReporterDescription[] = typeof reporter === 'string' ? [[reporter]] : reporter;
  return {
    configFile: source.file,
    configDir: source.configDir,
    rootDir: locate(config.testDir ?? '.'),
    projects: projects.map((project) => resolveProject(layer<Project>(given, project, source.overrides), locate)),
    workers: countWorkers(config.workers ?? '50%'),
    reporter: reporters.map((each) => resolveReporter(each, locate)),
    forbidOnly: config.forbidOnly ?? false,
    failOnFlakyTests: config.failOnFlakyTests ?? false,
    maxFailures: config.maxFailures ?? 0,
    globalTimeout: config.globalTimeout ?? 0,
    shard: config.shard ?? null,
    updateSnapshots: config.updateSnapshots ?? 'default',
    quiet: config.quiet ?? false,
    globalSetup: [config.globalSetup ?? []].flat().map(locate),
    globalTeardown: [config.globalTeardown ?? []].flat().map(locate),
  };
}

function resolveReporter(reporter: ReporterDescription, locate: (file: string) => string): ReporterDescription {
  if (reporter.length === 1 || !reporter[1]) return reporter;
  if (reporter[0] === 'html') {
    const { outputFolder } = reporter[1];
    return ['html', { ...reporter[1], outputFolder: outputFolder && locate(outputFolder) }];
  }
  const { outputFile } = reporter[1];
  return [reporter[0], { outputFile: outputFile && locate(outputFile) }];
}

function resolveProject(project: Project, locate: (file: string) => string): FullProject {
  const testDir = locate(project.testDir ?? '.');
  return {
    name: project.name ?? '',
    testDir,
    testMatch: [project.testMatch ?? TEST_FILES].flat(),
    testIgnore: [project.testIgnore ?? []].flat(),
    grep: [project.grep ?? []].flat(),
    grepInvert: [project.grepInvert ?? []].flat(),
    timeout: project.timeout ?? TEST_TIMEOUT,
    expect: project.expect ?? {},
    use: project.use ?? {},
    retries: project.retries ?? 0,
    repeatEach: project.repeatEach ?? 1,
    fullyParallel: project.fullyParallel ?? false,
    outputDir: locate(project.outputDir ?? 'test-results'),
    snapshotDir: locate(project.snapshotDir ?? testDir),
    snapshotPathTemplate: project.snapshotPathTemplate,
    ignoreSnapshots: project.ignoreSnapshots ?? false,
  };
}

/** Later layers win wherever they say something. Only `use` is merged by key. */
function layer<T extends Project>(...layers: T[]): T {
  const merge = (objects: object[]): object =>
    Object.fromEntries(objects.flatMap(Object.entries).filter(([, value]) => value !== undefined));
  return { ...merge(layers), use: merge(layers.map(({ use = {} }) => use)) } as T;
}

function countWorkers(workers: number | string): number {
  if (!String(workers).endsWith('%')) return Number(workers);
  return Math.max(1, Math.floor((availableParallelism() * Number.parseInt(String(workers), 10)) / 100));
}
