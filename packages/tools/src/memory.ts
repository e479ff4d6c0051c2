/** What is kept between commands: refs and checkpoints, as plain JSON by name. */
export interface Memory {
  readonly isOnDisk?: true;
  has(name: string): boolean;
  get<T>(name: string): T | undefined;
  set(name: string, value: unknown): void;
  delete(name: string): void;
}

/** Gives each agent a memory of its own. */
export type Memories = (agentId: string) => Memory;

/** Past this many, the agent that has been silent longest is forgotten. */
const MOST_AGENTS = 100;

/** For a process that outlives its commands. */
export function heldMemories(): Memories {
  const agents = new Map<string, Map<string, unknown>>();
  return (agentId) => {
    const values = agents.get(agentId) ?? new Map<string, unknown>();
    agents.delete(agentId);
    agents.set(agentId, values);
    for (const oldest of [...agents.keys()].slice(0, -MOST_AGENTS)) agents.delete(oldest);
    return {
      has: (name) => values.has(name),
      get: <T>(name: string) => values.get(name) as T | undefined,
      set: (name, value) => void values.set(name, value),
      delete: (name) => void values.delete(name),
    };
  };
}
